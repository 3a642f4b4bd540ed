import { useEffect, useState } from "react";
import { call, failureOf } from "../api/client";
import type { Failure, SearchHit, SessionId } from "../api/types";

const TYPING_PAUSE_MS = 120;

type Found = { query: string; session: SessionId | null; pages: SearchHit[][]; failure?: Failure };

/** The last hits stay on show while the next are fetched, so that the list does not flicker. */
export function useSearch(query: string, session: SessionId | null) {
  const [found, setFound] = useState<Found>({ query: "", session, pages: [] });
  /** What was on show when more was asked for. */
  const [extended, setExtended] = useState<Found | null>(null);
  const settled = found.query === query && found.session === session;
  const earlier = settled && extended === found ? found.pages : null;

  useEffect(() => {
    if (settled && !earlier) return;
    if (!query) return setFound({ query, session, pages: [] });
    let wanted = true;
    const pages = earlier ?? [];
    const search = () =>
      call("search", { query, session, page: pages.length }).then(
        (hits) => wanted && setFound({ query, session, pages: [...pages, hits] }),
        (error) => wanted && setFound({ query, session, pages, failure: failureOf(error) }),
      );
    const timer = setTimeout(search, earlier ? 0 : TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [query, session, settled, earlier]);

  // One of the longest messages can be on several pages.
  const hits = new Map<number, SearchHit>();
  for (const hit of found.pages.flat()) if (!hits.has(hit.entry)) hits.set(hit.entry, hit);
  const moreFollow = found.pages.at(-1)?.[0]?.more_follow ?? false;
  function fetchMore() {
    if (settled && moreFollow) setExtended(found);
  }
  return { hits: [...hits.values()], failure: found.failure, settled, moreFollow, fetchMore };
}
