import { call } from "../api/client";
import type { Recalled } from "../api/types";
import { reportFailure } from "../app/report";
import type { OpenChat } from "../chat/OpenChat";

let latest: Recalled | undefined;

/** Jumps to the cited words. `reply` is the position to offer a way back to. */
export function openCitation(chat: OpenChat, item: Recalled, reply: number | null = null): void {
  const { session, entry, passage, position } = item;
  if (position === null) return;
  latest = item;
  call("locate_citation", { session, citation: { entry, passage } }).then((located) => {
    if (latest === item) chat.goTo({ at: "message", position, cited: { ...item, ...located, reply } });
  }, reportFailure);
}
