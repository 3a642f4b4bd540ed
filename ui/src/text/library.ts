import type { BackupReason, LibraryWork, Lost } from "../api/types";
import type { Wording } from "./failures/wording";
import { counted } from "./format";

const losses: Wording<Lost> = {
  chat: () => "The whole chat was lost.",
  part({ messages, options }) {
    const gaps = `${counted(messages, "message was", "messages were")} lost. A note marks each place.`;
    const settings = "Its title, model and options were lost.";
    if (messages > 0) return options ? `${gaps} ${settings}` : gaps;
    return options ? settings : "No message was lost, but a file, a summary, a mark or a draft was.";
  },
  reply: ({ path }) => `An unfinished reply could not be put back. Its text is in the file ${path}`,
};

export const library = {
  work: {
    erasing: "Erasing deleted chats…",
    restoring: "Restoring the backup…",
    repairing: "Repairing your chats…",
  } satisfies Record<LibraryWork["type"], string>,
  repair: {
    nothingLost: "Throughline repaired some damage to its files. Nothing was lost.",
    title: "Some of your chats were damaged",
    explanation: "Throughline has repaired the damage, and kept everything that it could read.",
    perhapsMissing: "Something may still be missing",
    stillMissing: "Something is still missing",
    explanationAfterFetch: "What the backups held has been put back.",
    affected: (count: number) => `${counted(count, "chat is", "chats are")} listed below.`,
    list: "What was lost",
    untitled: "A chat with no title",
    losses,
    inBackup: (when: string) => `The backup of ${when} has this chat.`,
    backupGone: "The backup that had this chat is no longer here.",
    noBackup: "There is no backup to fetch this from.",
    othersUnknown:
      "The list of your chats was damaged, so chats may be lost that cannot be named here. If you have an export, you can import it again.",
    damagedFile: "The damaged file is kept here:",
    fetch: "Fetch from backups",
    fetching: "Fetching…",
    fetchHint: "Fetching puts back only what was lost. Nothing that you wrote since is replaced.",
    fetched: "What was lost has been put back from your backups",
    later: "Remind me next time",
    dismiss: "Don’t show again",
  },
  backups: {
    title: "Backups",
    hint: "One is made every day, and older daily ones make way for it. All others stay until you delete them.",
    none: "There are no backups yet.",
    reasons: {
      daily: "Daily",
      asked: "Made by you",
      before_restore: "Before a restore",
      before_update: "Before an update",
    } satisfies Record<BackupReason, string>,
    detail: (reason: string, size: string) => `${reason} · ${size}`,
    backUp: "Back up now",
    backingUp: "Backing up…",
    backedUp: "Your chats were backed up",
    dailyFailed: "The daily backup could not be made",
    show: "Show",
    failed: {
      backUp: "The backup could not be made",
      restore: "The backup was not restored",
      delete: "The backup was not deleted",
    },
    restore: "Restore",
    restoreNamed: (when: string) => `Restore the backup of ${when}`,
    deleteNamed: (when: string) => `Delete the backup of ${when}`,
    restoreQuestion: "Restore this backup?",
    restoreWarning: (when: string) =>
      `Your chats go back to how they were on ${when}. They are backed up first as they are now, so you can change your mind.`,
    restored: "The backup was restored",
    deleteQuestion: "Delete this backup?",
    deleteWarning: (when: string) =>
      `The backup of ${when} will be deleted for good. Your present chats are not touched.`,
  },
};
