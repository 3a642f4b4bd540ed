import type { ReadingReport } from "../api/types";
import { text } from "../text";

const { gaps } = text.chat.readAll;
const KINDS = [
  "excluded",
  "released",
  "files_unseen",
  "pages_unseen",
  "steps_cut_off",
  "notes_condensed",
] as const;

/** What a reading leaves out, or left out, in sentences. Empty for nothing. */
export function wordGaps(counts: Partial<ReadingReport>): string {
  return KINDS.flatMap((kind) => (counts[kind] ? gaps[kind](counts[kind]) : [])).join(" ");
}
