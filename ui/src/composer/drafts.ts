import { call } from "../api/client";
import type { Draft, SessionId } from "../api/types";
import { observable } from "../app/observable";
import { reportFailure } from "../app/report";

const SAVE_WITHIN_MS = 300;

/** What is being written in one chat. It outlives the view, since its queue does. */
class ChatDraft {
  readonly #draft = observable<Draft>({ text: "", attachments: [], queued: [] });
  readonly get = this.#draft.get;
  readonly subscribe = this.#draft.subscribe;
  readonly #session: SessionId;
  #restored = false;
  #timer: number | undefined;
  #saving: Promise<void> = Promise.resolve();

  constructor(session: SessionId) {
    this.#session = session;
  }

  /** Takes in the saved draft, once, without losing what was typed while it loaded. */
  restore(saved: Draft): void {
    if (this.#restored) return;
    this.#restored = true;
    const early = this.get();
    this.#draft.set({
      text: saved.text + early.text,
      attachments: [...saved.attachments, ...early.attachments],
      queued: [...saved.queued, ...early.queued],
    });
    if (early.text || early.attachments.length > 0) this.change(() => ({}));
  }

  change(changes: (draft: Draft) => Partial<Draft>): void {
    this.#draft.set({ ...this.get(), ...changes(this.get()) });
    this.#timer ??= window.setTimeout(() => this.save(), SAVE_WITHIN_MS);
  }

  /** Writes any change now. Saves go one at a time, so that an older one never lands last. */
  save(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#restored) return;
    const write = () => call("save_draft", { session: this.#session, draft: this.get() });
    this.#saving = this.#saving.then(write).then(() => {}, reportFailure);
  }
}

/** What is typed for a new chat before the engine has said which chat that is. */
export const firstWords = observable("");

const drafts = new Map<SessionId, ChatDraft>();

export function draftOf(session: SessionId): ChatDraft {
  const draft = drafts.get(session) ?? new ChatDraft(session);
  drafts.set(session, draft);
  return draft;
}

/** A message as the engine takes it. */
export function outgoing(session: SessionId, { text, attachments }: Pick<Draft, "text" | "attachments">) {
  return { session, text, attachments: attachments.map(({ id }) => id) };
}

export type Outgoing = ReturnType<typeof outgoing>;
