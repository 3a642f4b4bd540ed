import type { CheckpointKind, Ending, MessageState } from "../api/types";
import { counted, formatNumber } from "./format";

const messages = (count: number) => counted(count, "message", "messages");

export const timeline = {
  label: "Messages",
  keys: "Use the up and down arrows to move between messages, and Tab to reach a message’s buttons.",
  today: "Today",
  yesterday: "Yesterday",
  toEnd: "Go to the end",
  working: "Waiting for the reply",
  map: "Map of the chat. The arrows jump between dividers.",
  mapPlace: (percent: string) => `${percent} of the way through`,
  otherBranch: "This is another version of the chat. Your next message would carry on from it.",
  backToBranch: "Go back",
  stayOnBranch: "Stay here",
  toDivider: (kind: string) => `Go to the divider: ${kind}`,
};

export const message = {
  from: { user: "You", assistant: "Reply", tool: "Tool result" },
  state: {
    verbatim: "Word for word",
    summarized: "Summarized",
    set_aside: "Set aside",
    released: "Before a fresh start",
    excluded: "Hidden from the model",
  } satisfies Record<MessageState, string>,
  ending: {
    complete: "",
    stopped: "Stopped",
    cut_off: "Cut off at the length limit",
    interrupted: "Interrupted",
  } satisfies Record<Ending, string>,
  pinned: "Pinned · always in memory",
  pinnedUnseen: "Pinned · the model gets only the picture’s name",
  unpinnedByHiding: "The message is hidden. It is no longer pinned.",
  continuedFrom: (title: string) => (title ? `Continued from “${title}”.` : "Continued from another chat."),
  copy: "Copy",
  copied: "Copied",
  notCopied: "Nothing was copied. Try again.",
  gone: "Another version of this message is open by now.",
  edit: "Edit message",
  editReply: "Edit reply",
  edited: "Edited by you",
  regenerate: "Regenerate",
  regenerateWith: "Regenerate with another model",
  pin: "Pin to memory",
  unpin: "Unpin",
  exclude: "Hide from the model",
  include: "Show to the model again",
  heldBySummary: "A summary was already written from this message. Edit the newest summary to take it out.",
  branch: (number: number, count: number) => `${formatNumber(number)} of ${formatNumber(count)}`,
  previousBranch: "Previous version",
  nextBranch: "Next version",
  thinking: "Thinking…",
  lost: "This message was lost when the file that held it was damaged.",
  reasoning: "Reasoning",
  usedTool: (name: string) => `Used ${name}`,
  showMore: "Show more",
  showLess: "Show less",
  showRest: (characters: number) => `Show more (${counted(characters, "character", "characters")} left)`,
  showEarlier: (characters: number) =>
    `Show earlier (${counted(characters, "character", "characters")} above)`,
  foundIn: (name: string) => `Found in ${name}`,
  absent: "not in the export",
  viewImage: (name: string) => `View ${name}`,
  removeFile: (name: string) => `Remove ${name}`,
  editing: "Sending starts a new version of the chat from here. This one is kept.",
  editingAboveDivider:
    "This message is above a divider. The new version starts from here, without the later messages or the summaries made from them, so it may need compacting again. This version is kept.",
  editingReply: "Saving starts a new version of the chat from here. This one is kept, and no model is asked.",
  editingReplyAboveDivider:
    "Saving starts a new version of the chat from here, without the summaries below. This one is kept.",
  sendEdit: "Send",
};

export const divider = {
  kind: {
    auto: "Compacted",
    manual: "Compacted",
    overflow: "Compacted to fit",
    resume_slice: "Set aside",
    fresh_start: "Fresh start",
    imported: "Carried over",
  } satisfies Record<CheckpointKind, string>,
  messages,
  tokens: (before: number, after: number) => `${formatNumber(before)} → ${formatNumber(after)} tokens`,
  compacted: "Compacted means that the model now reads a summary of the messages above. Nothing was deleted.",
  remembers: "What the model remembers of the messages above",
  remembered: "What the model remembered at this point",
  released: "The model does not see the messages above, and does not look them up. Pins stay.",
  setAside: "The messages above did not fit, so they were set aside. Nothing was deleted.",
  cutBack: "It also tells of some messages below, which were brought back word for word.",
  noSummary: "The other app kept its summary to itself, so the messages above are set aside.",
  read: (count: number, passes: number) =>
    `${count === 1 ? "1 message was" : `All ${messages(count)} were`} read, in ${counted(passes, "step", "steps")}`,
  edited: "Edited by you",
  cutOff: "The summary was cut off at its length limit",
  edit: "Edit",
  redo: "Redo",
  summary: "Summary",
  focus: "What should the new summary focus on? (optional)",
  confirmRedo: "Write it again",
  readSetAside: "Set-aside messages summarized",
  undone: (kind: string) => `Undone: ${kind}`,
  notSeen: "This was undone, and changes nothing that the model sees.",
  bringBack: "Bring it back",
  inTheWay: "To bring it back, first undo the newer dividers.",
  versions: (count: number) => `Other versions (${formatNumber(count)})`,
  version: (edited: boolean, time: string) => `${edited ? "Edited by you" : "As written"} · ${time}`,
  goBack: "Go back to this version",
  question: {
    undo: {
      edited: "Undo your edited summary?",
      carried: "Undo the summary that was carried over?",
      body: "The model will no longer see it. It stays in the chat, marked as undone, and you can bring it back.",
    },
    redo: {
      edited: "Replace your edited summary?",
      carried: "Replace the summary that was carried over?",
      body: "The model will write a new one from the messages. This one is kept under Other versions.",
    },
  },
};

export const print = {
  orExport: "Print or export",
  reply: "Print this reply",
  preparing: "Getting ready to print…",
  tooLong: "This is too long to print from here. Export it as a web page, and print that.",
  attached: (name: string) => `Attached: ${name}`,
  leftOut: "The model’s reasoning and its use of tools are not printed.",
};

export const markdown = {
  code: "Code",
  copyCode: "Copy code",
  table: "Table",
  formula: "Formula",
  image: "Picture",
  loadImage: (host: string) => `Load from ${host}`,
  openImage: (host: string) => `Open ${host} in the browser`,
};
