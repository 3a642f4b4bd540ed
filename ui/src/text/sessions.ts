import { counted, formatNumber, joined } from "./format";

const chats = (count: number) => counted(count, "chat", "chats");

export const sessions = {
  list: "Chats",
  groups: {
    temporary: "Temporary",
    pinned: "Pinned",
    projects: "Projects",
    today: "Today",
    yesterday: "Yesterday",
    week: "This week",
  },
  messages: (count: number) => (count ? counted(count, "message", "messages") : "No messages yet"),
  files: (count: number) => counted(count, "file", "files"),
  from: (app: string) => `from ${app}`,
  imported: "imported",
  private: "private",
  project: "Project",
  projectFile: "File of a project",
  failed: "Reply failed",
  activity: {
    replying: "Replying…",
    reading: "Reading…",
    waiting: "Waiting to try again…",
    reading_all: "Reading everything…",
    compacting: (step: number, steps: number) =>
      `Compacting, step ${formatNumber(step)} of ${formatNumber(steps)}…`,
  },
  options: (title: string) => `Options for ${title}`,
  pin: "Pin",
  unpin: "Unpin",
  rename: "Rename",
  name: "Chat name",
  export: "Export",
  archive: "Archive",
  unarchive: "Unarchive",
  restore: "Restore",
  moved: {
    active: (title: string) => `“${title}” is back in your chats`,
    archived: (title: string) => `Archived “${title}”`,
    trash: (title: string) => `Moved “${title}” to the trash`,
  },
  withMembers: "Its chats and files went with it.",
  fileIsBack: (name: string) => `“${name}” is back in its project`,
  movedMany: {
    active: (count: number) => `${chats(count)} are back in your chats`,
    archived: (count: number) => `Archived ${chats(count)}`,
    trash: (count: number) => `Moved ${chats(count)} to the trash`,
  },
  chats,
  selection: "Selected chats",
  selected: (count: number) => `${formatNumber(count)} selected`,
  clearSelection: "Clear the selection",
  select: { one: "Select or deselect", range: "Select several", all: "Select all" },
  shelves: { active: "Chats", archived: "Archived", trash: "Trash" },
  backToChats: "Back to chats",
  empty: {
    active: "Your chats will appear here.",
    archived: "Nothing is archived. Archived chats stay out of the way, and search still finds them.",
    trash: "The trash is empty.",
  },
  inTrash: "This chat is in the trash.",
  emptyTrash: {
    action: "Empty trash",
    question: "Empty the trash?",
    warning: (chatCount: number, projects: number, files: number) =>
      `${joined([
        chatCount > 0 && chats(chatCount),
        projects > 0 && counted(projects, "project", "projects"),
        files > 0 && counted(files, "file of a project", "files of projects"),
      ])} will be deleted for good. This cannot be undone.`,
    carryOn: "Keep chatting meanwhile",
    done: (count: number) =>
      count ? `${counted(count, "chat was", "chats were")} deleted for good.` : "The trash was emptied.",
    tracesRemain:
      "Traces of the text may still be on the disk. Throughline erases them as soon as it is free to.",
    inBackups: (count: number) => `What you deleted is still in ${counted(count, "backup", "backups")}.`,
    review: "Review",
    backupsQuestion: "Delete the backups too?",
    backupsWarning: "Deleting a backup removes its copy of your other chats too; the chats themselves stay.",
    backupsDeleted: (count: number) => `Deleted ${counted(count, "backup", "backups")}`,
    deleteBackups: "Delete backups",
    keepBackups: "Keep them",
  },
};

export const search = {
  title: "Search",
  scope: "Where to search",
  all: "All chats",
  thisProject: "This project",
  thisChat: "This chat",
  results: "Results",
  recent: "Recent chats",
  invitation: "Search everything that was said, summarized messages included.",
  nothing: (query: string) => `Nothing found for “${query}”.`,
  found: (count: number) => counted(count, "result", "results"),
  foundSoFar: (count: number) => `At least ${counted(count, "result", "results")}. Scroll for more.`,
  otherBranch: "In another version of the chat",
  speaker: { user: "You", assistant: "Reply", tool: "Tool" },
};
