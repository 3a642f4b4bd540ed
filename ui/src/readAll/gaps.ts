import type { ReadingReport } from "../api/types";
import { text } from "../text";

const { gaps } = text.chat.readAll;
const KINDS = [
  "excluded",
  "released",
  "walled_off",
  "files_unseen",
  "pages_unseen",
  "steps_cut_off",
  "notes_condensed",
] as const;

/** What a reading leaves out, or left out, in sentences. Empty for nothing. */
export function wordGaps(counts: Partial<ReadingReport>): string {
  return KINDS.flatMap((kind) => (counts[kind] ? gaps[kind](counts[kind]) : [])).join(" ");
}

/** What it covers beyond the chat itself. Empty for nothing. */
export function wordOthers({ other_chats = 0, project_files = 0 }: Partial<ReadingReport>): string {
  return other_chats + project_files > 0 ? text.chat.readAll.others(other_chats, project_files) : "";
}
