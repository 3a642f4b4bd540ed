import { toast } from "sonner";
import { call, failureOf } from "../api/client";
import type { ChatOptions, EntryId, Hold, QueuedId, TimelineEntry } from "../api/types";
import { runCommand } from "../app/commands";
import { openDialog } from "../app/dialogs";
import { reportFailure } from "../app/report";
import { openSession } from "../sessions/navigation";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { withoutIsolation } from "../text/format";
import type { OpenChat } from "./OpenChat";

const OFFER_MS = 15_000;

/** Waits for a request, shows any failure, and says whether it worked. A remedy on its card may do it `again`. */
export async function changeMemory(
  chat: OpenChat,
  request: Promise<unknown>,
  again?: () => unknown,
): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    const failure = failureOf(error);
    if (failure.code === "budget_exceeded") chat.entrance.set({ refusal: failure });
    else if (failure.code === "summary_model_gone" && chat.shown)
      chat.entrance.set({ refusal: failure, again });
    else if (failure.code === "nothing_to_compact") toast(wordFailure(failure));
    else reportFailure(error);
    return false;
  }
}

export async function startTurn(chat: OpenChat, turn: Promise<unknown>): Promise<boolean> {
  const { following } = chat;
  if (!(await changeMemory(chat, turn))) return false;
  chat.refresh();
  if (!following) chat.goTo({ at: "end" });
  return true;
}

/** The divider is drawn at the cut, which is often out of sight, so a toast leads to it. */
export async function compact(chat: OpenChat, focus: string | null = null): Promise<void> {
  const compacting = call("compact", { session: chat.session, focus, set_aside: false });
  if (!(await changeMemory(chat, compacting, () => compact(chat, focus)))) return;
  const { tokens_before, tokens_after } = await compacting;
  const onClick = () => {
    const newest = chat.page.get()?.view.epochs.at(-1);
    if (!chat.shown) openSession(chat.session);
    else if (newest) chat.goTo({ at: "divider", position: newest.position });
  };
  const words = text.chat.notices;
  toast(words.madeRoom, {
    description: text.chat.divider.tokens(tokens_before, tokens_after),
    action: { label: words.show, onClick },
  });
}

/** The summary can take minutes. Someone who has turned to other things is offered the chat, not taken there. */
export async function continueInNewChat(chat: OpenChat): Promise<void> {
  let typed = false;
  const waiting = new AbortController();
  addEventListener(
    "input",
    () => {
      typed = true;
    },
    waiting,
  );
  try {
    const old = chat.page.get()?.view.summary.title;
    const title = old ? withoutIsolation(text.chat.notices.continuedTitle(old)) : null;
    const continuing = call("continue_in_new_session", { session: chat.session, title });
    if (!(await changeMemory(chat, continuing, () => continueInNewChat(chat)))) return;
    const session = await continuing;
    const open = () => openSession(session, { toWrite: true });
    if (chat.shown && !typed && !openDialog.get()) return open();
    const words = text.chat.notices;
    toast(words.continued, { duration: OFFER_MS, action: { label: words.show, onClick: open } });
  } finally {
    waiting.abort();
  }
}

export function stop(chat: OpenChat): void {
  call("stop", { session: chat.session }).catch(reportFailure);
}

/** Sends what is held: all of it, or `only` for one reason. `agreed` names a message whose cost the person has agreed to. */
export async function releaseQueue(
  chat: OpenChat,
  only: Hold | null,
  agreed: QueuedId | null,
): Promise<void> {
  runCommand("focus-composer");
  await startTurn(chat, call("release_queue", { session: chat.session, only, agreed }));
}

/** Asks once, however often the button is pressed. The button is about to go, so the focus moves on. */
async function answerAgain(chat: OpenChat, ask: () => Promise<unknown>): Promise<void> {
  if (chat.asking || chat.activity.get()) return;
  chat.asking = true;
  runCommand("focus-composer");
  await startTurn(chat, ask());
  chat.asking = false;
}

export function retry(chat: OpenChat): Promise<void> {
  return answerAgain(chat, () => call("retry", { session: chat.session, wait: false }));
}

export function continueReply(chat: OpenChat): Promise<void> {
  return answerAgain(chat, () => call("continue_reply", { session: chat.session, wait: false }));
}

export function regenerate(chat: OpenChat, entry: EntryId, model: string | null): Promise<void> {
  return answerAgain(chat, () => call("regenerate", { session: chat.session, entry, model, wait: false }));
}

export function readAllFor(chat: OpenChat, entry: EntryId): Promise<void> {
  return answerAgain(chat, () =>
    call("regenerate", { session: chat.session, entry, model: null, read_all: true, wait: false }),
  );
}

export function chooseModel(chat: OpenChat, model: string): Promise<boolean> {
  return changeMemory(chat, call("choose_model", { session: chat.session, model }));
}

export async function changeOptions(chat: OpenChat, changes: Partial<ChatOptions>): Promise<boolean> {
  const present = chat.page.get()?.view.options;
  if (!present) return false;
  const options = { ...present, ...changes };
  return changeMemory(chat, call("set_chat_options", { session: chat.session, options }));
}

export async function toggleExcluded(chat: OpenChat, { id: entry, state }: TimelineEntry): Promise<void> {
  const { session } = chat;
  const words = text.chat.message;
  const excluded = state !== "excluded";
  const { held_by_summary, unpinned } = await call("exclude_entry", { session, entry, excluded });
  if (held_by_summary && excluded) toast(words.heldBySummary, { duration: 12_000 });
  if (!unpinned) return;
  // Pinning shows it again.
  const onClick = () => changeMemory(chat, call("pin_entry", { session, entry, pinned: true }));
  toast(words.unpinnedByHiding, { duration: 12_000, action: { label: text.common.undo, onClick } });
}

/** The timeline cuts long texts. */
export async function wholeText({ session }: OpenChat, entry: TimelineEntry): Promise<string> {
  if (entry.more_chars === 0) return entry.text;
  const [whole] = await call("timeline", { session, from: entry.position, count: 1, whole: true });
  if (whole?.id !== entry.id) throw new Error(text.chat.message.gone);
  return whole.text;
}
