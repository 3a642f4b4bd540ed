import { useSyncExternalStore } from "react";
import type { Wishes } from "../api/types";
import { useChat } from "../chat/ChatContext";
import { draftOf } from "../composer/drafts";

/** Those of the open chat's draft, and the way to change them. */
export function useWishes() {
  const draft = draftOf(useChat().session);
  const wishes = useSyncExternalStore(draft.subscribe, () => draft.get().wishes);
  return { wishes, setWishes: (changed: Wishes) => draft.change(() => ({ wishes: changed })) };
}
