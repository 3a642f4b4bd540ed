import { useState } from "react";
import type { Link as Page } from "../api/types";
import { Link } from "../markdown/links";
import { text } from "../text";
import { plainly, siteOf } from "./wording";
import "./tools.css";

const LISTED_FIRST = 3;

/** A stranger wrote the title, so the site always stands beside it. */
export function PageLinks({ label, pages }: { label: string; pages: Page[] }) {
  return (
    <ul className="page-links" aria-label={label}>
      {pages.map(({ title, url }, index) => (
        <li key={index}>
          <Link address={url}>
            <bdi className="truncate">{plainly(title) || url}</bdi>
            <bdi className="muted">{siteOf(url)}</bdi>
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** Under a reply. Not all of them were read, and nobody knows which the model drew on. */
export function Sources({ pages }: { pages: Page[] }) {
  const [showsAll, setShowsAll] = useState(false);
  if (pages.length === 0) return null;
  const words = text.chat.tools.sources;
  return (
    <div className="sources">
      <p className="muted">{words.label}</p>
      <PageLinks label={words.label} pages={showsAll ? pages : pages.slice(0, LISTED_FIRST)} />
      {pages.length > LISTED_FIRST && (
        <button type="button" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? words.showFewer : words.showMore(pages.length - LISTED_FIRST)}
        </button>
      )}
    </div>
  );
}
