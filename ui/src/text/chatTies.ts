import type { ReachView } from "../api/types";
import { counted, formatNumber, joined } from "./format";

const GO_TO_PROVIDER = "Excerpts from other chats will go to whichever provider answers.";

function drawsOn({ parents, project_chats, project_files, other_chats }: ReachView): string {
  const sources = joined([
    parents > 0 &&
      (parents === 1 ? "the chat that it continues" : `${formatNumber(parents)} chats that it continues`),
    project_chats > 0 && `${counted(project_chats, "chat", "chats")} of its project`,
    project_files > 0 && `${counted(project_files, "file", "files")} of its project`,
    other_chats > 0 && counted(other_chats, "other chat or file", "other chats or files"),
  ]);
  return sources ? `This chat draws on ${sources}.` : "This chat draws on no other.";
}

export const ties = {
  title: "Other chats",
  drawsOn,
  isTold: (aboutMe: boolean, project: boolean) =>
    `It is always given ${joined([aboutMe && "“About me”", project && "any instructions and notes of its project"])}.`,
  recallOff:
    "Looking up is off here, so nothing comes from them unless the model searches or reads everything.",
  keptPrivate: (count: number) =>
    `${counted(count, "private chat or file is", "private chats or files are")} kept from it.`,
  keptHere: (count: number) =>
    `${counted(count, "chat has", "chats have")} only had models on this computer, and ${count === 1 ? "is" : "are"} kept from this model.`,
  chooseKept: "Choose which may leave",
  allowHint: "Excerpts from a chat that you allow can go to any provider.",
  allow: "Allow",
  allowNamed: (title: string) => `Allow ${title} to leave this computer`,
  allowed: (title: string) => `${title} may now be recalled by any provider.`,
  moreKept: (count: number) =>
    `And ${counted(count, "other", "others")}. Each has a switch in its own Memory panel.`,
  across: "Recall from all chats",
  acrossHint: GO_TO_PROVIDER,
  pastFreshStart: "Draw on others after the fresh start",
  pastFreshStartHint: "Without this, the chat recalls from no other chat and no file of its project.",
  private: "Private",
  privateHint: "No other chat recalls from this one.",
  privateContinuedHint: "Only a private chat that continues it recalls from this one.",
  privateProject: "Its project is private, so no chat outside that recalls from it.",
  mayLeave: "Let it leave this computer",
  mayLeaveHint: "It has only had models on this computer. Without this, no model elsewhere recalls from it.",
  /** `{chat}` stands for a link, which reads as `named` says. */
  continuedFrom: (inTrash: boolean) => `Continued from {chat}${inTrash ? ", in the trash" : ""}.`,
  continuedIn: (inTrash: boolean) => `Continued in {chat}${inTrash ? ", in the trash" : ""}.`,
  named: (title: string) => `“${title}”`,
  inTrash: "in the trash",
  parentGone: "Continued from a chat that is gone.",
  offer: {
    question: "Let every chat recall from all your chats?",
    explanation: `You could then mention something from any of them, and it would be looked up. ${GO_TO_PROVIDER} Chats that you mark private stay out.`,
    accept: "Turn it on",
    decline: "No thanks",
    accepted: "Every chat can now recall from your others. You can turn that off in Settings, under Memory.",
    declined: "You can still turn on “Recall from all chats” in Settings, under Memory.",
  },
  setting: `${GO_TO_PROVIDER} Private chats stay out, and each chat has its own switch under Memory.`,
  temporary: {
    start: "Temporary chat",
    note: "This chat is temporary. It draws on no other chat, nor on “About me”, and gives them nothing. It is erased when you close it or quit.",
    invitation:
      "It is erased from this computer when you close it. What you send still goes to the model that answers.",
    close: "Close and erase",
    question: "Close this temporary chat?",
    warning: "It is erased at once, and does not go to the trash. This cannot be undone.",
    closed: "The temporary chat was erased",
  },
};
