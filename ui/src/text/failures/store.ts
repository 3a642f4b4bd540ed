import type { StoreError } from "../../api/types";
import type { Wording } from "./wording";

export const storeErrors: Wording<StoreError> = {
  no_such_chat: () => "That chat is no longer here.",
  no_such_message: () => "That message is no longer in this chat.",
  no_such_file: () => "That attached file is no longer here.",
  no_such_backup: () => "That backup is no longer here.",
  leaf_moved: () => "This chat was changed from somewhere else at the same moment. Try again.",
  too_new: () =>
    "These chats were saved by a newer Throughline. Update Throughline to open them. Nothing was changed.",
  disk_full: () => "The disk is full. Free some space and try again. What was already saved is safe.",
  read_only: () =>
    "Throughline may not write to its data folder. Check the permissions of that folder and of its files.",
  busy: () => "Another program is keeping the chats busy. Try again in a moment.",
  in_use: () => "A reply, an import or other work is still running. Wait for it to end, or stop it.",
  gave_way: () => "This had to give way to something more urgent. Try again.",
  damaged: () =>
    "Part of the file that holds your chats is damaged. It is repaired as soon as no reply or import is running.",
  backup_damaged: () => "That backup is damaged. Nothing was changed.",
  other: ({ detail }) => `The chats could not be read or saved: ${detail}.`,
};
