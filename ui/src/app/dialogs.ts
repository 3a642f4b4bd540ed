import type { EmptiedTrash, EntryId, Exported, SessionId, SessionSummary } from "../api/types";
import type { text } from "../text";
import { observable } from "./observable";

export type SearchScope = "all" | "thisProject" | "thisChat";
export type SettingsSection = keyof typeof text.settings.sections;
/** `keyOf` names the provider whose key is to be entered. */
export type SettingsPage = { section?: SettingsSection; keyOf?: string };
/** Something other than one chat or all of them. */
export type ExportedPart = { sessions: SessionId[] } | { session: SessionId; entry: EntryId; title: string };

export type AppDialog =
  | { name: "search"; scope: SearchScope }
  | ({ name: "settings" } & SettingsPage)
  | { name: "shortcuts" }
  | { name: "import" }
  | { name: "export"; session?: SessionSummary; part?: ExportedPart }
  | { name: "export-gaps"; file: string; exported: Exported }
  | { name: "repair" }
  | { name: "rename"; session: SessionSummary }
  | { name: "new-project" }
  | { name: "move"; chats: SessionSummary[] }
  | { name: "remember"; said: string }
  | { name: "close-temporary"; session: SessionId }
  | { name: "empty-trash"; trash: SessionSummary[] }
  | { name: "emptied-trash"; emptied: EmptiedTrash }
  | { name: "import-or-attach"; paths: string[] };

/** One at a time: showing another replaces it. */
export const openDialog = observable<AppDialog | null>(null);

export const showDialog: (dialog: AppDialog) => void = openDialog.set;

export function closeDialog(): void {
  openDialog.set(null);
}
