import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { call, failureOf } from "../api/client";
import type { Failure, Recalled, SessionView } from "../api/types";
import { useObserved } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import { draftOf, outgoing } from "../composer/drafts";

const PAUSE_MS = 350;

type Answer = { question: object; items?: Recalled[]; failure?: Failure };

/** What the draft would recall, asked once the typing pauses. It is `stale` from the moment that anything changes. */
export function useDraftRecall(view: SessionView) {
  const chat = useChat();
  const store = draftOf(chat.session);
  const draft = useSyncExternalStore(store.subscribe, store.get);
  // A change of the settings shows as a new admission.
  const entrance = useObserved(chat.entrance);
  const question = useMemo(() => ({ draft, view, entrance }), [draft, view, entrance]);
  const isBlank = draft.text.trim() === "" && draft.attachments.length + draft.wishes.wanted.length === 0;
  const [answer, setAnswer] = useState<Answer>();

  useEffect(() => {
    if (isBlank) return setAnswer(undefined);
    let wanted = true;
    const ask = () =>
      call("recall_for_draft", outgoing(chat.session, question.draft)).then(
        (items) => wanted && setAnswer({ question, items }),
        (error) => wanted && setAnswer({ question, failure: failureOf(error) }),
      );
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [chat, question, isBlank]);

  const stale = !isBlank && answer?.question !== question;
  return { isBlank, stale, items: (!isBlank && answer?.items) || [], failure: answer?.failure };
}
