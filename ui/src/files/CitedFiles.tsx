import type { TimelineEntry } from "../api/types";
import { text } from "../text";
import { openFile } from "./openFile";
import "./files.css";

const words = text.chat.files;

/** Under a reply: the pages that it was reminded of, each one click away. */
export function CitedFiles({ reply }: { reply: TimelineEntry }) {
  if (reply.cited_files.length === 0) return null;
  return (
    <p className="cited-files">
      <span className="muted">{words.lookedUp}</span>
      {reply.cited_files.map(({ session, id, name, page, spot }) => (
        <button
          key={`${id} ${page?.number}`}
          type="button"
          className="text-link"
          dir={page ? undefined : "auto"}
          onClick={() => openFile.set({ session, id, name, spot })}
        >
          {words.place(name, page)}
        </button>
      ))}
    </p>
  );
}
