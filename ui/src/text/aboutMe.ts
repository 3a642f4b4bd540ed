import { counted } from "./format";

export const aboutMe = {
  label: "About me",
  hint: "Sent with every message, to whichever provider answers, except in a temporary chat. Keep it short.",
  example: "For example: I live in Tartu. My daughter is six, and allergic to peanuts.",
  remember: "Remember this",
  toRemember: "Words to add to “About me”",
  rememberHint: "Keep only what should always hold. Every chat but a temporary one is then told it.",
  add: "Add",
  added: "It is in “About me”",
  show: "Show",
  suggestions: {
    title: "Suggestions for “About me”",
    lead: "These are your own words. A line that you add is sent with every message.",
    source: (title: string, date: string | false) => `From “${title}”${date ? `, ${date}` : ""}`,
    dismiss: "Dismiss",
    dismissed: "It will not be suggested again.",
    none: "There is nothing to suggest.",
    needsModel:
      "Lines can be picked out of your chats once “Find by meaning” is on, in Settings under Memory.",
    unread: (count: number) => `${counted(count, "chat has", "chats have")} yet to be read for them.`,
    later: "You will find them in Settings, under About me.",
    offer: "See what your imported chats suggest for “About me”",
  },
};
