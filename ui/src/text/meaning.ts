import { formatBytes } from "./format";

export const meaning = {
  title: "Find by meaning",
  offer: (bytes: number) =>
    `Old messages can be found even when you ask in other words. That takes a download of ${formatBytes(bytes)}, which runs on this computer and sends nothing anywhere.`,
  download: "Download",
  resume: "Resume",
  decline: "No thanks",
  declined: "You can still get it in Settings, under Memory.",
  ready: "Finding by meaning is on. Your chats are read for it in the background.",
  reading: (percent: string) => `Reading your chats in the background: ${percent} done.`,
  stopped: (percent: string) => `Reading stopped at ${percent}.`,
  on: "On. It runs on this computer, and has read all your chats.",
  remove: "Remove",
  removeQuestion: "Stop finding by meaning?",
  removeWarning: "The download is deleted, and old messages are found by their words alone.",
  panel: {
    words: "They are found by their words alone.",
    setUp: "Find by meaning too…",
    catchingUp: (percent: string) =>
      `They are found by their words while meaning catches up: ${percent} done.`,
    stopped: (percent: string) => `They are found by their words, and by meaning in ${percent} of the chat.`,
    questionFailed: "The last question was looked up by its words alone.",
    both: "They are found by their words and their meaning.",
  },
  search: {
    mark: "Similar in meaning",
    failed: (why: string) => `Only words were searched. ${why}`,
    partial: (percent: string) => `Meaning was searched in ${percent} of the text so far.`,
  },
};
