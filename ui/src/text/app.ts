export const app = {
  opening: "Opening your chats…",
  cannotStart: "Throughline could not open your chats",
  cannotShow: "Something went wrong on this screen",
  nothingLost: "Your chats are safe. If it happens again, choose Report a problem in Settings.",
  settingsProblem: "The last good settings stay in use until the file is mended.",
  drop: {
    invitation: "Drop to attach files or import chats",
    importOnly: "Drop an export to import its chats",
    question: "Import or attach?",
    explanation: (names: string) =>
      `${names} could be an export of chats, or something to talk about in this one.`,
    import: "Import chats",
    attach: "Attach to my message",
  },
  shortcuts: {
    chats: "Chats",
    thisChat: "This chat",
    window: "Window",
    writing: "Writing",
    inTheList: "In the chat list",
    send: "Send",
    newLine: "New line",
    move: "Move",
    fold: "Fold or unfold a project",
  },
  welcome: {
    title: "Welcome to Throughline",
    promise: "Chats that never hit a wall, and never forget in silence. Choose who answers them.",
    importLead: "Coming from ChatGPT or Claude?",
    import: "Import your chats and read them first",
  },
};
