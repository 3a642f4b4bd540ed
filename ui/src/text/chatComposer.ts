import type { ErrorClass, Hold, UnseenPages } from "../api/types";
import { counted, formatMoney, formatNumber, pageRuns } from "./format";
import { aboutPages } from "./lengths";

export const composer = {
  label: "Message",
  firstMessage: "First message",
  placeholder: (model: string) => `Message ${model}`,
  attach: "Attach",
  reading: (name: string) => `Reading ${name}…`,
  pastedImage: "Pasted picture",
  fileTooLarge: (name: string) => `${name} is too large to paste. Use Attach instead.`,
  characters: (count: number) => counted(count, "character", "characters"),
  unfold: "Show all",
  removeFolded: "Remove the long text",
  compact: "Compact",
  compactHint: "Summarize older messages to make room. Nothing is deleted.",
  compactCommand:
    "Compacts the chat: older messages are summarized to make room. Add words to say what the summary should focus on.",
  compactWhenFree: "The chat can be compacted once the present work is done.",
  send: "Send",
  queue: "Queue",
  stop: "Stop",
  queued: "Queued",
  sending: "Sending",
  held: {
    stop: "Held after Stop",
    failure: "Held after a failure",
    restart: "Held since the app closed",
    other_branch: "Written for another version",
    question: "Needs your answer",
  } satisfies Record<Hold, string>,
  review: "Review and send",
  queuedList: "Queued messages",
  sendNow: "Send now",
  editQueued: "Take back to edit",
  removeQueued: "Remove from the queue",
  compacting: (step: number, steps: number) =>
    `Compacting, step ${formatNumber(step)} of ${formatNumber(steps)}`,
  readingChat: "The model is reading the chat",
  waiting: (reason: ErrorClass, seconds: number) =>
    `${reason === "rate_limit" ? "The provider asked for a pause" : "The provider did not answer"}. Trying again in ${counted(seconds, "second", "seconds")}.`,
  nextCost: (dollars: number) => `About ${formatMoney(dollars)}`,
  nextCostHint: "Estimated cost of the next message",
  pagesUnseen: ({ name, pages }: UnseenPages) =>
    `This model will not read ${pages.length === 1 ? "page" : "pages"} ${pageRuns(pages)} of ${name}: it cannot see scans, or has no room for more.`,
  imagesUnseen: "This model cannot see pictures. It will be told only their names.",
  limitTitle: "Keep this chat cheaper?",
  limitOffer: (dollars: number, limit: number) =>
    `Each message now costs about ${formatMoney(dollars)}, because the model reads the whole chat every time. With a memory limit of ${aboutPages(limit)} it reads less, and older messages are looked up when you ask about them.`,
  acceptLimit: "Set the limit and send",
  declineLimit: "Send without a limit",
};
