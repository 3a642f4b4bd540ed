import type { Fate, LineKind } from "../api/types";
import { counted, formatNumber } from "./format";

const excerpts = (count: number) => counted(count, "excerpt", "excerpts");

/** `chapters` of the `count` are notes and headings. A chapter may have several, so they are not counted. */
function brought(count: number, chapters: number): string {
  const parts = [
    chapters > 0 && (chapters === 1 ? "a chapter" : "chapters"),
    count > chapters && excerpts(count - chapters),
  ];
  return parts.filter(Boolean).join(" and ");
}

export const recall = {
  shown: (count: number, chapters: number, elsewhere: number) =>
    `The model was shown ${brought(count, chapters)}${elsewhere > 0 ? `, drawing on ${counted(elsewhere, "other chat or file", "other chats or files")}` : " from earlier"}`,
  gone: "This is gone: its chat or file was deleted, or was not imported.",
  chapter: { note: "Chapter’s note", heading: "Chapter’s heading" } satisfies Record<LineKind, string>,
  showMore: (left: number) => `Show more (${formatNumber(left)} left)`,
  showFewer: "Show fewer",
  extent: {
    message: { whole: "whole message", part: "part of a message" },
    file: { whole: "whole file", part: "part of a file" },
    result: { whole: "whole result", part: "part of a result" },
  },
  someRows: "some of the rows",
  picturesUnseen: "pictures by name only",
  backToReply: "Back to the reply",
  backToChat: "Back to your chat",

  forDraft: "Looked up for this message",
  noDraft: "As you write, what the model would be shown from earlier is listed here.",
  looking: "Looking…",
  nothing: "Nothing from earlier would be shown.",
  wouldBeShown: (count: number, chapters: number) =>
    `${brought(count, chapters).replace(/^./, (first) => first.toUpperCase())} would be shown to the model.`,
  mayChange: "The chat compacts first, so this may change.",
  leaveOut: "Leave out",
  leftOut: "Left out of this message",
  putBack: "Put back",

  use: "Use in the next reply",
  doNotUse: "Do not use in the next reply",
  willUse: "It will be used in the next reply.",
  willNotUse: "It is no longer chosen for the next reply.",
  wishes: "For the next reply",
  using: (opening: string | undefined) => (opening ? `Using “${opening}”` : "Using an earlier message"),
  usingCount: (count: number) => `Using ${counted(count, "earlier message", "earlier messages")}`,
  leavingOut: (count: number) => `Leaving out ${excerpts(count)}`,
  putAllBack: "Put back all that is left out",
  onlyPictureNames: "The model gets only the names of its pictures.",
  fate: {
    whole: "",
    part: "Only part of it fits in memory now.",
    no_room: "There is no room for it in memory now.",
    left_out: "You have left out all or part of it.",
    excluded: "It is hidden from the model, so it cannot be used.",
    released: "It is from before a fresh start, so it cannot be used.",
    other_branch: "It is not in this version of the chat, so it cannot be used.",
  } satisfies Record<Fate, string>,
  notWhole: (count: number) =>
    `The model is not shown all of ${count === 1 ? "a message" : `${formatNumber(count)} messages`} that you chose`,
};
