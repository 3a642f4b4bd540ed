import { counted, formatNumber, joined } from "./format";

const messages = (count: number) => counted(count, "message", "messages");

export const readAll = {
  offer: "Read everything to answer this",
  title: "Read everything to answer this?",
  lead: (count: number, files: number) =>
    `The model will go through ${messages(count)}${files > 0 ? ` and ${counted(files, "file", "files")}` : ""}, take notes on your question, and answer from them.`,
  notAllChats: "It does not go through all your chats.",
  memoryStays: "The chat’s memory stays as it is.",
  others: (chats: number, files: number) =>
    `That includes ${joined([
      chats > 0 && counted(chats, "other chat", "other chats"),
      files > 0 && `${counted(files, "file", "files")} of the project`,
    ])}.`,
  confirm: "Read everything",
  goesOn: (steps: number) =>
    `It goes on from where it stopped, with ${counted(steps, "step", "steps")} already done.`,
  newVersion: "The answer is a new version of this reply. This one is kept.",
  queued: "Reads everything",
  progress: (step: number, steps: number) =>
    `Reading everything, step ${formatNumber(step)} of ${formatNumber(steps)}`,
  unfinished: "Reading everything for this message has not led to a whole reply yet.",
  goOn: "Go on reading",
  read: (read: number, of: number) => `Read ${formatNumber(read)} of ${messages(of)}`,
  sources: "The model’s notes come from here:",
  noSources: "The model made no note that leads to a message.",
  nothingNoted: "Either nothing here bears on the question, or the model missed it. Small models often do.",
  source: (number: number) => `Show source ${number}`,
  gaps: {
    excluded: (count: number) => `Left out: ${messages(count)} hidden from the model.`,
    released: (count: number) => `Left out: ${messages(count)} from before a fresh start.`,
    walled_off: (count: number) =>
      `Left out: ${counted(count, "other chat that is", "other chats that are")} private or kept on this computer.`,
    files_unseen: (count: number) =>
      `Left out: ${counted(count, "picture or file", "pictures or files")} that the model cannot be shown.`,
    pages_unseen: (count: number) =>
      `Left out: ${counted(count, "scanned or damaged page", "scanned or damaged pages")} that the model cannot be shown.`,
    steps_cut_off: (count: number) =>
      `The notes of ${counted(count, "step", "steps")} were cut off, so something may be missing.`,
    notes_condensed: (count: number) =>
      `${counted(count, "note was", "notes were")} condensed or dropped to fit the model, so something may be missing.`,
  },
};
