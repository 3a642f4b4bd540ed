import type { WindowSource } from "../api/types";
import { chapters } from "./chatChapters";
import { composer } from "./chatComposer";
import { facts } from "./chatFacts";
import { files } from "./chatFiles";
import { expansion, memory } from "./chatMemory";
import { readAll } from "./chatReadAll";
import { recall } from "./chatRecall";
import { ties } from "./chatTies";
import { divider, markdown, message, print, timeline } from "./chatTimeline";
import { tools } from "./chatTools";
import { moreRoom } from "./failures/engine";
import { counted, formatDate, formatMoney, formatNumber } from "./format";
import { aboutPages, aboutWords } from "./lengths";

const tokens = (count: number) => counted(count, "token", "tokens");

const header = {
  memory: "Memory",
  menu: "More for this chat",
  freshStart: "Fresh start",
  continueInNew: "Continue in a new chat",
  instructions: "Instructions for this chat…",
  manner: "Thinking and writing…",
  recall: "Look up older messages",
  memoryLimit: "Memory limit…",
  limitIs: (limit: number) => aboutPages(limit),
  on: "On",
  off: "Off",
  export: "Export…",
  startedFresh: "Fresh start. The model now sees only your pins.",
};

const models = {
  choose: "Choose a model",
  connect: "Connect a model",
  current: (label: string, place: string) => `${label} · ${place}`,
  onThisComputer: "on this computer",
  search: "Search models",
  list: "Models",
  noMatch: "No model matches.",
  settings: "Model settings",
  reads: (label: string, window: number) =>
    `${label} reads up to ${aboutPages(window)} at once (${tokens(window)}).`,
  retiring: "Retiring",
  retires: (time: number) => `Its provider will withdraw it on ${formatDate(time)}. Choose another by then.`,
  source: {
    override: "You set this figure.",
    server: "The server reported this figure.",
    chosen: "This was chosen to suit this computer’s memory.",
    catalog: "The figure comes from a list of known models.",
    guess: "This is a cautious guess. If you know the real figure, set it in the model settings.",
    learned: "This was lowered after the server would not read more.",
    chat_limit: "This is the memory limit of this chat.",
  } satisfies Record<WindowSource, string>,
};

const options = {
  instructionsTitle: "Instructions for this chat",
  instructions: "How should the model answer here?",
  adds: "Add to the instructions in Settings",
  addsHint: "The model reads those, and then these.",
  replacesHint: "The model reads only these. Where these are empty, it reads those.",
  saveAs: "Also save under a name",
  saveAsHint: "Optional. Other chats can then use them.",
  replacedBy: (name: string) => `“${name}” replaced this chat’s instructions`,
  limitTitle: "Memory limit",
  limit: "Most tokens to send with a message",
  limitHint: (least: number) =>
    `A smaller memory makes each message cheaper and quicker, and the chat compacts sooner. The least is ${tokens(least)}, or ${aboutPages(least)}. Leave this empty for no limit.`,
  dateTitle: "Go to a date",
  date: "Date",
  go: "Go",
};

const manner = {
  title: "Thinking and writing",
  thinking: "How hard it thinks",
  thinkingChoices: { least: "Briefly", usual: "As usual", most: "Thoroughly" },
  thinkingHints: {
    least: "Quicker and cheaper. Enough for everyday questions.",
    usual: "The model decides how long to think before it answers.",
    most: "Slower, and it costs more. For hard problems.",
  },
  noThinking: (model: string) => `${model} cannot be told how hard to think.`,
  writing: "How freely it writes",
  writingChoices: { precise: "Precisely", usual: "As usual", inventive: "Inventively" },
  writingHints: {
    precise: "It keeps to the likeliest words. For facts, code and translation.",
    usual: "The model’s own way.",
    inventive: "More surprising, and more often wrong. For stories and ideas.",
  },
  noWriting: (model: string) => `${model} cannot be told how freely to write.`,
};

const reduced = {
  title: (model: string) => `This chat is longer than ${model} can read at once`,
  limitTitle: (limit: number) => `This chat is longer than its memory limit of ${aboutPages(limit)}`,
  body: (count: number) =>
    `${count === 1 ? "The oldest message was" : `The oldest ${formatNumber(count)} messages were`} set aside so you can carry on. Nothing was deleted.`,
  summarize: (steps: number) => `Summarize them (${counted(steps, "step", "steps")})`,
  summarizeUnestimated: "Summarize them",
  useModel: (label: string) => `Use ${label}, which fits it all`,
  show: "Show me",
  dismiss: "Dismiss",
};

const fold = {
  setAsideTitle: "Summarize the messages that were set aside?",
  setAside: "The model will read each of them once and add them to its summary.",
  summarize: "Summarize",
  inPartsTitle: "This message is longer than the model can read at once",
  overLimitTitle: "This message is longer than this chat’s memory limit",
  inParts: "It will be kept whole and read in parts, and the reply will draw on a summary of them.",
  readInParts: "Read it in parts",
  waitingTitle: "An earlier message has still to be read in parts",
  waiting: "It will be read before this one is answered. To skip it, cancel and hide it from the model.",
  steps: "Steps",
  time: "Time",
  cost: "Cost",
  minutes: (count: number) => (count < 1 ? "Under a minute" : `About ${counted(count, "minute", "minutes")}`),
  about: (dollars: number) => `About ${formatMoney(dollars)}`,
  free: "Free",
  unknown: "Not known",
};

const problems = {
  unreadable: "This chat could not be read",
  doesNotFit: (limited: boolean) =>
    `This does not fit in ${limited ? "this chat’s memory limit" : "the model’s memory"}`,
  chatTooLong: (limited: boolean) =>
    `The chat is longer than ${limited ? "its memory limit" : "the model can read at once"}, and automatic compaction is off. Compact it, switch compaction on, or ${moreRoom(limited)}. Nothing was changed.`,
  overheadTooLarge: (limited: boolean) =>
    `The instructions and pins leave no room for messages. Shorten the instructions, remove a pin, or ${moreRoom(limited)}. Nothing was changed.`,
  figures: "Show the figures",
  instructions: "Instructions",
  tools: "Tools",
  pins: "Pins",
  framing: "Formatting",
  history: "Messages",
  usable: "The model can take",
  limit: "The memory limit allows",
  shortfall: "Too much by",
  tokens,
  detail: "What the provider said",
  retry: "Retry",
  retryWith: (model: string) => `Retry with ${model}`,
  useInstead: (model: string) => `Use ${model}`,
  continueReply: "Continue",
  unanswered: "This message has no whole reply yet.",
  openSettings: "Open Settings",
  openMemory: "Review pins",
  summarizeWithOwn: "Use the chat’s own model",
  setLimit: (limit: number) => `Limit memory to ${aboutPages(limit)} and retry`,
  compactsNext: "Memory is nearly full. Older messages will be summarized before the next reply.",
  compactionOff:
    "Memory is nearly full, and automatic compaction is off. Compact summarizes older messages to make room.",
  noModel: "Connect a model to carry on with this chat.",
};

const empty = {
  title: "What’s on your mind?",
  body: "Talk for as long as you like. Everything is kept, and you can always see what the model remembers.",
  noModelTitle: "Connect a model to begin",
  noModelBody: "Use one on this computer, or paste a key from a provider.",
};

const notices = {
  replied: (title: string) => `Reply finished in ${title}.`,
  stopped: (title: string) => `The reply was stopped in ${title}.`,
  failureNotKept: "A message could not be sent or answered",
  failed: (title: string) => `The reply failed in ${title}.`,
  compacted: (count: number) => `Compacted ${counted(count, "message", "messages")}.`,
  madeRoom: "Older messages were summarized",
  modelStartedFresh: "The model made a fresh start. It no longer sees the earlier messages.",
  continuedFromPart: "This reply is so long that the model is shown only its start and end.",
  silentCut: (window: number) =>
    `The server read only part of the chat without saying so. From now on it is sent ${aboutPages(window)} at most.`,
  compactionFailed: "The chat could not be compacted this time. Nothing was lost.",
  compactionPaused: (turns: number) =>
    `Compacting is not helping, so it is paused for your next ${counted(turns, "message", "messages")}. You can still compact by hand.`,
  picturesLeftOut: (count: number) =>
    `The provider takes no more pictures at once, so the model is no longer shown ${count === 1 ? "this one" : "these"}`,
  picturesShrunk:
    "The provider refused pictures this large, so they are now sent smaller. Fine detail may be lost.",
  cappedByBalance: (most: number) =>
    `Your balance is low, so this reply is limited to ${aboutWords(most)}. A top-up lifts that.`,
  cappedByMinute: (most: number) =>
    `Your account allows only so much each minute, so this reply is limited to ${aboutWords(most)}.`,
  choiceRefused: (ofThinking: boolean) =>
    `This model cannot be told ${ofThinking ? "how hard to think" : "how freely to write"}, so it answers as usual.`,
  prepareTitle: "Prepare summaries in the background?",
  prepare: "You would rarely wait for one. Now and then you would pay for a summary that is not used.",
  yes: "Prepare them",
  no: "No thanks",
  continuedTitle: (title: string) => `${title} (continued)`,
  continued: "The new chat is ready",
  show: "Show",
};

export const chat = {
  header,
  models,
  options,
  manner,
  reduced,
  expansion,
  files,
  facts,
  fold,
  problems,
  empty,
  notices,
  timeline,
  chapters,
  message,
  divider,
  markdown,
  print,
  composer,
  memory,
  recall,
  readAll,
  ties,
  tools,
};
