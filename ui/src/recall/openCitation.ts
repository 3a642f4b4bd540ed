import { call } from "../api/client";
import type { Recalled } from "../api/types";
import { reportFailure } from "../app/report";
import type { OpenChat } from "../chat/OpenChat";

let latest: Recalled | undefined;

/** Opens a document at the cited words, or jumps to them. `reply` is the position to offer a way back to. */
export function openCitation(chat: OpenChat, item: Recalled, reply: number | null = null): void {
  const { session, entry, passage, position, file, file_id } = item;
  latest = item;
  if (passage && file !== null && file_id !== null) {
    const { start, end } = passage;
    chat.file.set({
      id: file_id,
      name: file,
      spot: item.whole ? { type: "from", byte: 0 } : { type: "passage", start, end },
    });
    return;
  }
  if (position === null) return;
  call("locate_citation", { session, citation: { entry, passage } }).then((located) => {
    if (latest === item) chat.goTo({ at: "message", position, cited: { ...item, ...located, reply } });
  }, reportFailure);
}
