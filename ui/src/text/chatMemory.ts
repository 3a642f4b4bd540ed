import type { MemoryPartKind, MessageState, RequestPartKind } from "../api/types";
import { counted, formatMoney, formatNumber } from "./format";
import { aboutPages } from "./lengths";

export const memory = {
  label: "Memory",
  full: (percent: string) => `Memory ${percent} full`,
  compactsNext: "compacts next",
  compactsAt: (percent: string) => `Compacts at ${percent}`,
  title: "What the model sees",
  close: "Close Memory",
  holds: (usable: number, percent: string) =>
    `Its memory holds ${aboutPages(usable)}, and is ${percent} full.`,
  compacting: "To compact is to summarize older messages, which makes room. Nothing is deleted.",
  figures: "What fills it, in tokens",
  used: (used: number, usable: number) =>
    `${formatNumber(used)} of ${formatNumber(usable)} tokens. A token is a short word, or a piece of a longer one.`,
  room: (count: number) =>
    count < 1
      ? "It will compact by itself soon."
      : `Room for about ${counted(count, "more message", "more messages")} before it compacts by itself.`,
  overTrigger: "It will compact before the next reply.",
  waits: (count: number) =>
    count === 1
      ? "Your last message does not fit yet, and is not counted here. Retry makes room for it."
      : `Your last ${formatNumber(count)} messages do not fit yet, and are not counted here. Retry makes room for them.`,
  waiting: "Waiting to be read",
  compactionOff: "Automatic compaction is off.",
  compactionPaused: "Compacting was not helping, so it is paused for a few messages.",
  unmeasured: "Connect a model to see what it would be shown.",
  part: {
    instructions: "Instructions and pins",
    tools: "Tools",
    facts: "Facts",
    summary: "Summary",
    earlier: "What you wrote earlier",
    recent: "Recent messages",
    draft: "What you are writing",
  } satisfies Record<MemoryPartKind, string>,
  recalled: "Looked up for this message",
  withRecall: (tokens: number) =>
    `With what is looked up, ${counted(tokens, "token", "tokens")} would be sent.`,
  readSummary: "Read the summary",
  where: (count: number) =>
    count === 1 ? "Where your message is" : `Where your ${formatNumber(count)} messages are`,
  state: {
    verbatim: "Word for word",
    summarized: "Summarized",
    set_aside: "Set aside, not yet summarized",
    released: "Before a fresh start",
    excluded: "Hidden from the model",
  } satisfies Record<MessageState, string>,
  recallOn: "Older ones are looked up when you ask about them.",
  recallOff: "Looking up older ones is off for this chat.",
  pinned: "Pinned",
  noPins: "Pin a message or a note, and the model always sees it.",
  note: "Add a note to remember",
  pinNote: "Pin",
  editNote: "Edit this note",
  removePin: "Remove this pin",
  pictureUnseen: "This model cannot see the picture, and is told only its name.",
  pinElsewhere: "From another version of this chat.",
  cost: "Estimated cost",
  nextMessage: "Next message",
  unpriced: "This model’s price is not known, so what it costs is not counted.",
  thisChat: "This chat",
  thisMonth: "All chats this month",
  showRequest: "Show the exact request",
  requestTitle: "The exact request",
  requestPart: {
    instructions: "Instructions",
    pins: "Pins",
    tools: "Tools that the model may use",
    facts: "Facts",
    earlier: "What you wrote earlier",
    summary: "Summary",
    recalled: "Looked up for this message",
  } satisfies Record<Exclude<RequestPartKind, "message">, string>,
  requestView: "How to show the request",
  readable: "Readable",
  json: "JSON",
  copyJson: "Copy the JSON",
  moreParts: (count: number) => `Show more (${counted(count, "part", "parts")} left)`,
  requestNote: (tokens: number) =>
    `What would be sent now, with your draft: about ${counted(tokens, "token", "tokens")}. Looking sends nothing.`,
  requestBeforeCompaction: (tokens: number) =>
    `Older messages will be summarized before your next one is sent, so this will change. Without that summary, it is about ${counted(tokens, "token", "tokens")}. Looking sends nothing.`,
};

const olderMessages = (count: number) => counted(count, "older message", "older messages");

export const expansion = {
  room: (model: string, count: number, everything: boolean) =>
    everything
      ? `${model} has room to read the ${olderMessages(count)} word for word again.`
      : `${model} has room to read ${olderMessages(count)} word for word again, though not all.`,
  wouldCost: (then: number, now: number) =>
    `Each message would cost about ${formatMoney(then)} instead of ${formatMoney(now)}.`,
  showEverything: "Show it everything",
  showMore: "Show it more",
  decline: "No thanks",
  done: (count: number, everything: boolean) =>
    `The model reads ${everything ? "the " : ""}${olderMessages(count)} word for word again`,
  costs: (cost: number) => `Each message now costs about ${formatMoney(cost)}.`,
  broughtBack: (count: number) => `You brought back ${olderMessages(count)}.`,
  undo: "Undo bringing them back",
  withdrawn: (count: number) =>
    `There is no longer room for the ${olderMessages(count)} that you brought back. The memory is as it was before, and nothing was deleted.`,
};
