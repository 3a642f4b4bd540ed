import type { Draft, Hold, QueuedId } from "../api/types";
import { useObserved } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import type { Page } from "../chat/OpenChat";
import { draftOf, type Moves } from "./drafts";

const UNSTORED = Number.MAX_SAFE_INTEGER;

export interface Waiting extends Draft {
  /** Null until the engine has stored it. */
  id: QueuedId | null;
  hold: Hold | null;
  direct?: boolean;
}

/** The messages that are not in the timeline yet: the one drawn at its end, and those listed above the box. */
export function waitingIn(page: Page | null, { entered, taken }: Moves) {
  const described = (page?.view.queue ?? []).filter(({ id }) => entered.every((it) => it.id !== id));
  const direct = entered.filter((message) => message.direct);
  // One that was direct for too long is older than those that the description lists.
  const listed = [...described, ...entered.filter((message) => !message.direct)].sort(
    (one, other) => (one.id ?? UNSTORED) - (other.id ?? UNSTORED),
  );
  const all: Waiting[] = [...direct, ...listed]
    .map((message) => ({ hold: null, ...message }))
    .filter(({ id }) => id === null || !taken.includes(id));
  const showsEnd = page !== null && page.range.to >= page.view.length;
  return showsEnd && all[0]?.direct ? { direct: all[0], queue: all.slice(1) } : { direct: null, queue: all };
}

export function useWaiting() {
  const chat = useChat();
  return waitingIn(useObserved(chat.page), useObserved(draftOf(chat.session).moves));
}
