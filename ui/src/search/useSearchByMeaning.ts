import { useEffect, useState } from "react";
import { call, failureOf } from "../api/client";
import type { Failure, SearchHit, SessionId } from "../api/types";
import { percentRead, useMeaning } from "../meaning/useMeaning";
import { text } from "../text";
import { wordFailure } from "../text/failures";

/** Longer than for words: half a word has no meaning, and each try keeps the processor busy. */
const TYPING_PAUSE_MS = 400;

type Found = { query: string; session: SessionId | null; hits: SearchHit[]; failure?: Failure };

/** A request of its own, so that exact hits never wait. `remark` says what was not searched. */
export function useSearchByMeaning(query: string, session: SessionId | null) {
  const passages = useMeaning(session).view?.passages;
  const [found, setFound] = useState<Found>();
  const asks = query !== "" && Boolean(passages);

  useEffect(() => {
    if (!asks) return;
    let wanted = true;
    const search = () =>
      call("search_by_meaning", { query, session }).then(
        (hits) => wanted && setFound({ query, session, hits }),
        (error) => wanted && setFound({ query, session, hits: [], failure: failureOf(error) }),
      );
    const timer = setTimeout(search, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asks, query, session]);

  if (!asks || !passages) return { hits: [], settled: true };
  if (found?.query !== query || found.session !== session) return { hits: [], settled: false };
  const words = text.meaning.search;
  if (found.failure) return { hits: [], settled: true, remark: words.failed(wordFailure(found.failure)) };
  const remark = passages.done < passages.total ? words.partial(percentRead(passages)) : undefined;
  return { hits: found.hits, settled: true, remark };
}
