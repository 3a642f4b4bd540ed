import type { Located, Recalled, SearchHit, SessionId } from "../api/types";

/** Positions `from..to` of the active branch. Only one such range is ever held or drawn. */
export interface Range {
  from: number;
  to: number;
}

/** A citation that is opened. `reply` is the position of the reply whose list led to it, in the chat `from`. */
export type Cited = Recalled & Located & { from: SessionId | null; reply: number | null };

/** Where the view is sent. */
export type Landing =
  | { at: "end" }
  | { at: "place"; position: number; offset: number }
  /** A position with a fraction, as the epoch map gives. */
  | { at: "point"; position: number }
  | { at: "message"; position: number; hit?: SearchHit; cited?: Cited }
  /** Back to the item of a reply's list that was opened. */
  | { at: "citations"; position: number }
  | { at: "divider"; position: number };

export const PAGE = 20;

/** Keeps the held range where it serves, so that a short jump draws nothing again. */
export function rangeFor(landing: Landing, length: number, held: Range | null): Range {
  const needed = rangeAround(landing, length);
  return held && held.from <= needed.from && needed.to <= held.to ? held : needed;
}

function rangeAround(landing: Landing, length: number): Range {
  if (landing.at === "end") return { from: Math.max(0, length - PAGE), to: length };
  const position = Math.min(Math.floor(landing.position), length);
  return { from: Math.max(0, position - PAGE / 2), to: Math.min(length, position + PAGE * 1.5) };
}

/** The range to hold once the branch has grown or shrunk from `before` entries to `length`. */
export function rangeAfterChange(held: Range, before: number, length: number, following: boolean): Range {
  if (length === before) return held;
  if (length <= held.from || (following && length - held.from > 4 * PAGE)) {
    return { from: Math.max(0, length - 2 * PAGE), to: length };
  }
  if (following) return { from: held.from, to: length };
  return { from: held.from, to: Math.min(length, held.to === before ? held.to + PAGE : held.to) };
}
