import { call } from "../api/client";
import type { Draft, QueuedId, QueuedMessage, SessionId, SessionView, Wishes } from "../api/types";
import { observable } from "../app/observable";
import { holdQuitting } from "../app/quitting";
import { reportFailure } from "../app/report";
import { hasWishes, joinedWishes, NO_WISHES } from "../recall/wishes";

const SAVE_WITHIN_MS = 300;
/** A message that has not reached its chat by now is shown in the queue, where it can be taken back. */
const DIRECT_FOR_MS = 3000;
const EMPTY: Draft = { text: "", attachments: [], wishes: NO_WISHES };

/** A message that has left the box. */
export interface Entered extends Draft {
  /** Null until the engine has stored it. */
  id: QueuedId | null;
  /** Nothing was ahead of it, so it is drawn at the end of the chat and not in the queue. */
  direct: boolean;
}

/** What has gone into the queue and out of it since the description on screen was made. */
export interface Moves {
  entered: Entered[];
  taken: QueuedId[];
}

/** What is being written in one chat, and its way into the queue. It outlives the view. */
class ChatDraft {
  readonly #draft = observable(EMPTY);
  readonly get = this.#draft.get;
  readonly subscribe = this.#draft.subscribe;
  readonly moves = observable<Moves>({ entered: [], taken: [] });
  readonly #session: SessionId;
  #restored = false;
  #timer: number | undefined;
  #lastWrite: Promise<void> = Promise.resolve();
  #lastMove: Promise<void> = Promise.resolve();

  constructor(session: SessionId) {
    this.#session = session;
  }

  change(changes: (draft: Draft) => Partial<Draft>): void {
    const before = this.get();
    this.#draft.set({ ...before, ...changes(before) });
    this.#timer ??= window.setTimeout(() => this.save(), SAVE_WITHIN_MS);
    const { attachments, wishes } = this.get();
    if (attachments !== before.attachments || wishes !== before.wishes) this.#saveNow();
  }

  /** Writes any change now. */
  save(): void {
    if (this.#timer !== undefined) this.#saveNow();
  }

  /** Empties the box into the queue. */
  submit(direct: boolean, more?: Partial<Wishes>): void {
    const message = this.get();
    this.#draft.set(EMPTY);
    this.enter({ ...message, wishes: { ...message.wishes, ...more } }, direct);
  }

  enter(message: Draft, direct: boolean): void {
    const entered: Entered = { ...message, id: null, direct };
    this.#changeMoves((moves) => ({ entered: [...moves.entered, entered] }));
    if (direct) setTimeout(() => this.#amend(entered, { direct: false }), DIRECT_FOR_MS);
    this.#lastMove = this.#inOrder(async () => {
      if (!this.moves.get().entered.includes(entered)) return;
      try {
        await this.#restoreFirst();
        this.#amend(entered, { id: await call("enqueue", outgoing(this.#session, message)) });
        // That has cleared the saved text and wishes.
        const { text, wishes } = this.#unsent();
        if (text || hasWishes(wishes)) this.#saveNow();
      } catch (error) {
        this.#giveBack();
        throw error;
      }
    });
  }

  /** Takes a message out of the queue: to the start of the box, or for good. */
  unqueue(message: QueuedMessage, toDraft: boolean): void {
    this.#lastMove = this.#inOrder(async () => {
      if (this.moves.get().taken.includes(message.id)) return;
      await call("unqueue", { session: this.#session, message: message.id, to_draft: toDraft });
      this.#changeMoves(({ taken }) => ({ taken: [...taken, message.id] }));
      if (toDraft) this.change((now) => joined([message, now]));
    });
  }

  /**
   * Describes the chat while no message is on its way, since only then is it known which moves the
   * description holds. Call `shown` as it goes on screen, and each message is there exactly once.
   */
  async describe(): Promise<{ view: SessionView; shown(): void }> {
    const lastMove = this.#lastMove;
    await lastMove;
    if (lastMove !== this.#lastMove) return this.describe();
    const held = this.moves.get();
    const view = await call("describe_session", { session: this.#session });
    if (lastMove !== this.#lastMove) return this.describe();
    this.#restore(view.draft);
    const onItsWay = ({ id, direct }: Entered) =>
      direct && view.queue.some((queued) => queued.id === id && queued.hold === null);
    const shown = () =>
      this.#changeMoves(({ entered, taken }) => ({
        entered: entered.filter((message) => !held.entered.includes(message) || onItsWay(message)),
        taken: taken.filter((id) => !held.taken.includes(id)),
      }));
    return { view, shown };
  }

  /** Takes in the saved draft, once, without losing what was typed while it loaded. */
  #restore(saved: Draft): void {
    if (this.#restored) return;
    this.#restored = true;
    const early = this.get();
    this.#draft.set({
      text: saved.text + early.text,
      attachments: [...saved.attachments, ...early.attachments],
      wishes: joinedWishes([saved.wishes, early.wishes]),
    });
  }

  /** A write would replace a saved draft that nobody has seen yet. */
  async #restoreFirst(): Promise<void> {
    if (!this.#restored) this.#restore((await call("describe_session", { session: this.#session })).draft);
  }

  /** Writes go one at a time, so that messages keep their order and an older draft never lands last. */
  #inOrder(write: () => Promise<void>): Promise<void> {
    this.#lastWrite = holdQuitting(this.#lastWrite.then(write)).catch(reportFailure);
    return this.#lastWrite;
  }

  #saveNow(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const files = this.get().attachments;
    void this.#inOrder(async () => {
      await this.#restoreFirst();
      const { text, attachments, wishes } = this.#unsent();
      // The engine deletes only what a saved draft has held, so a file removed meanwhile waits for the next save.
      const draft = { text, wishes, attachments: [...new Set([...attachments, ...files])] };
      await call("save_draft", { session: this.#session, draft });
    });
  }

  /** All that the queue does not hold yet. A save that left out an entered message would delete its files. */
  #unsent(): Draft {
    return joined([...this.moves.get().entered.filter(({ id }) => id === null), this.get()]);
  }

  /** Those entered after a message that failed come back with it, or they would go out before it. */
  #giveBack(): void {
    const unsent = this.#unsent();
    this.#changeMoves(({ entered }) => ({ entered: entered.filter(({ id }) => id !== null) }));
    this.change(() => unsent);
  }

  #amend(message: Entered, changes: Partial<Entered>): void {
    Object.assign(message, changes);
    this.#changeMoves(() => ({}));
  }

  #changeMoves(changes: (moves: Moves) => Partial<Moves>): void {
    this.moves.set({ ...this.moves.get(), ...changes(this.moves.get()) });
  }
}

function joined(drafts: Draft[]): Draft {
  const texts = drafts.map(({ text }) => text).filter(Boolean);
  return {
    text: texts.join("\n\n"),
    attachments: drafts.flatMap(({ attachments }) => attachments),
    wishes: joinedWishes(drafts.map(({ wishes }) => wishes)),
  };
}

/** What is typed for a new chat, and what is entered, before the engine has said which chat that is. */
export const firstWords = observable("");
export const firstMessages = observable<string[]>([]);

/** Without a chat, what was entered goes back in the box. */
export function handOverFirstWords(session: SessionId | null): void {
  const [messages, typed] = [firstMessages.get(), firstWords.get()];
  firstMessages.set([]);
  firstWords.set(session ? "" : [...messages, typed].filter(Boolean).join("\n\n"));
  if (!session) return;
  const draft = draftOf(session);
  for (const [index, text] of messages.entries()) draft.enter({ ...EMPTY, text }, index === 0);
  if (typed) draft.change(({ text }) => ({ text: text + typed }));
}

const drafts = new Map<SessionId, ChatDraft>();

export function draftOf(session: SessionId): ChatDraft {
  const draft = drafts.get(session) ?? new ChatDraft(session);
  drafts.set(session, draft);
  return draft;
}

/** A message as the engine takes it. */
export function outgoing(session: SessionId, { text, attachments, wishes }: Draft) {
  return { session, text, wishes, attachments: attachments.map(({ id }) => id) };
}

export type Outgoing = ReturnType<typeof outgoing>;
