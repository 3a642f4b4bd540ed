import { toast } from "sonner";
import { compact } from "../chat/actions";
import type { OpenChat } from "../chat/OpenChat";
import { text } from "../text";
import { draftOf } from "./drafts";
import { waitingIn } from "./waiting";

export const COMPACT_COMMAND = "/compact";

export function isCompactCommand(typed: string): boolean {
  return typed.trimStart().split(/\s/, 1)[0] === COMPACT_COMMAND;
}

/** What Enter does with the draft: hand it to the queue, or run it as a command. It waits for nothing. */
export function submit(chat: OpenChat): void {
  const draft = draftOf(chat.session);
  const { text: typed, attachments } = draft.get();
  if (isCompactCommand(typed)) {
    if (chat.activity.get()) return void toast(text.chat.composer.compactWhenFree);
    draft.change(() => ({ text: "" }));
    draft.save();
    void compact(chat, typed.replace(COMPACT_COMMAND, "").trim() || null);
  } else if (typed.trim() || attachments.length > 0) {
    const { direct, queue } = waitingIn(chat.page.get(), draft.moves.get());
    // A message passes those that are held, unless a question about one is open.
    const behindAnother = direct || queue.some(({ hold }) => hold === null || hold === "question");
    const free = !behindAnother && !chat.activity.get() && !chat.reply.get();
    draft.submit(free);
    if (free && !chat.following) chat.goTo({ at: "end" });
  }
}

/** The queue holds it for the question about time and cost. */
export function submitToReadAll(chat: OpenChat): void {
  draftOf(chat.session).submit(false, { read_all: true });
}
