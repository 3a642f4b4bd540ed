import { useEffect, useEffectEvent, useState } from "react";
import { useEngineEvent } from "../api/client";
import type { Suggestion } from "../api/types";
import { useReply } from "../api/useReply";

const LOOK_AGAIN_MS = 3000;

/** Lines that are found later go to the end, so that none moves under the pointer. */
export function useSuggestions() {
  const { reply, failure, reload } = useReply("suggest_about_me", {});
  const [seen, setSeen] = useState<Suggestion[]>([]);
  const [judged, setJudged] = useState<Suggestion[]>([]);
  const fresh = reply?.lines.filter((line) => !seen.some(({ text }) => text === line.text)) ?? [];
  if (fresh.length > 0) setSeen([...seen, ...fresh]);

  useEngineEvent(({ type }) => type === "meaning_changed" && !reply?.can_find && reload());
  const lookAgain = useEffectEvent(reload);
  useEffect(() => {
    if (!reply?.can_find || reply.unread_chats === 0) return;
    const timer = setTimeout(() => lookAgain(), LOOK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [reply]);

  function drop(line: Suggestion) {
    setJudged((others) => [...others, line]);
    reload();
  }
  return { status: reply, failure, lines: seen.filter((line) => !judged.includes(line)), drop };
}
