import type { FactOrigin, Placement } from "../api/types";
import { counted, formatNumber } from "./format";

export const facts = {
  title: "Facts",
  none: "Instructions, preferences and decisions that you state are kept here, in your own words.",
  needsModel:
    "To have your instructions and decisions picked out for you, turn on “Find by meaning” in Settings, under Memory.",
  unread: (count: number) => `${counted(count, "message has", "messages have")} yet to be read for facts.`,
  withoutRoom: (count: number) =>
    count === 1
      ? "One has no room, and is looked up when you ask about it."
      : `${formatNumber(count)} have no room, and are looked up when you ask about them.`,
  hasMore: "This chat has more than the list holds. The others are looked up when you ask about them.",
  showAll: (count: number) => `Show all ${formatNumber(count)}`,
  showFewer: "Show fewer",
  add: "Add a fact",
  newFact: "New fact",
  edit: "Edit this fact",
  remove: "Remove this fact",
  removed: "Removed from the facts. Your message is unchanged.",
  goToMessage: "Go to your message",
  was: (value: string) => `was ${value}`,
  history: "What you said before",
  origin: {
    edited: "edited by you",
    added: "added by you",
    carried: "from the earlier chat",
  } satisfies Record<Exclude<FactOrigin, "said">, string>,
  placement: {
    in_message: "seen in your message",
    recalled: "no room",
  } satisfies Record<Exclude<Placement, "listed">, string>,
};
