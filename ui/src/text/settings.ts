import { formatNumber } from "./format";
import { aboutPages, aboutWords } from "./lengths";

export const settings = {
  sections: {
    models: "Models",
    providers: "Providers",
    local: "On this computer",
    connectors: "Connectors",
    instructions: "Instructions",
    aboutMe: "About me",
    memory: "Memory",
    web: "Web",
    appearance: "Appearance",
    data: "Your data",
  },
  automatic: "Automatic",
  on: "On",
  off: "Off",
  wholeNumberBetween: (lowest: number, highest: number) =>
    `Enter a whole number from ${formatNumber(lowest)} to ${formatNumber(highest)}.`,
  notSaved: (label: string) => `“${label}” was not changed`,
  models: {
    choose: "Choose a model",
    forNewChats: "Model for new chats",
    forNewChatsHint: "A chat that has had a reply keeps its own model.",
    /** Above a list from which a model is chosen. */
    details: "Limits and abilities of",
    window: "How much it reads at once, in tokens",
    windowIs: (tokens: number, source: string) =>
      `Now ${formatNumber(tokens)}, or ${aboutPages(tokens)}. ${source}`,
    sources: {
      override: "Set by you. Clear the box to go back.",
      server: "Reported by the server.",
      chosen: "Chosen for this model and this computer’s memory.",
      catalog: "From a list of known models.",
      guess: "A cautious guess. Enter the real figure if you know it.",
      learned: "Lowered after the server would not read more.",
      chat_limit: "Lowered by the chat’s memory limit.",
    },
    output: "Longest reply, in tokens",
    outputHint: (tokens: number) =>
      `Now ${formatNumber(tokens)} (${aboutWords(tokens)}), or a quarter of what it reads if that is less.`,
    tools: "Can use tools",
    vision: "Can see pictures",
    connectorsOnly: "Automatic (connectors only)",
    automaticIs: (value: boolean) => `Automatic (${value ? "yes" : "no"})`,
    price: (input: string, output: string) =>
      `About ${input} per million tokens read, and ${output} per million written.`,
    longPrice: (tokens: number, input: string, output: string) =>
      `When it reads more than ${formatNumber(tokens)} tokens at once, the prices are ${input} and ${output}.`,
  },
  providers: {
    connected: "Connected",
    oneOfSeveral: (service: string, which: string) => `${service} (${which})`,
    add: "Add a provider",
    change: "Change",
    changeNamed: (name: string) => `Change ${name}`,
    remove: "Remove",
    removeNamed: (name: string) => `Remove ${name}`,
    removeQuestion: (name: string) => `Remove ${name}?`,
    removeWarning: "Its key is forgotten. Your chats stay, and can carry on with another model.",
  },
  instructions: {
    label: "Instructions for every chat",
    hint: "The model reads these before every reply. They are never summarized away.",
    example: "For example: Answer briefly. I live in Dublin, so give prices in euros.",
    saved: "Saved instructions",
    savedHint:
      "Choose one for a chat with a click. The chat keeps a copy, which later changes here leave as it is.",
    savedExample: "For example: Correct my spelling, and change nothing else.",
    newName: "Name for new instructions",
    add: "Add",
    nameTaken: "Other saved instructions have that name.",
    remove: (name: string) => `Delete “${name}”`,
    deleted: (name: string) => `Deleted “${name}”`,
  },
  memory: {
    enabled: "Compact automatically",
    enabledHint: "Summarizes older messages when the model’s memory is nearly full. Nothing is deleted.",
    background: "Prepare summaries ahead of time",
    backgroundHint:
      "Saves you a wait. Automatic means on for a server on this computer, off for the built-in model, and a question elsewhere.",
    summaryModel: "Model that writes summaries",
    summaryModelHint: "It is sent the messages that it summarizes.",
    chatsOwn: "The chat’s own",
    newContext: "Let the model make a fresh start",
    newContextHint: "You are told when it does, and can undo it.",
    recallMore: "Look up more on models that cost money",
    recallMoreHint:
      "Up to four times as much of a long chat’s past is sent with a message. Less is missed, and such a chat costs more.",
    dates: "Tell the model the date",
    datesHint: "It learns today’s date and the day of each message, so you can ask about “last week”.",
    fineTuning: "Fine tuning",
    reset: "Clear a box to put back its usual value.",
    values: {
      trigger: "Compact when memory is this full (%)",
      tail_share: "Recent messages kept word for word (% of memory)",
      tail_max_tokens: "Recent messages, at most (tokens)",
      facts_share: "Facts (% of memory)",
      earlier_share: "What you wrote earlier (% of memory)",
      earlier_max_tokens: "What you wrote earlier, at most (tokens)",
      summary_share: "Summary (% of memory)",
      summary_max_tokens: "Summary, at most (tokens)",
      recall_max_tokens: "What is looked up, at most (tokens)",
    },
  },
  appearance: {
    language: "Language",
    systemLanguage: (name: string) => `Automatic (${name})`,
    languageHint: "The translations were written by a model, and no person has reviewed them.",
    noSuchLanguage: (tag: string) =>
      `There is no translation for “${tag}”, so the language is chosen automatically.`,
    theme: "Theme",
    themes: { system: "System", light: "Light", dark: "Dark" },
    textSize: "Text size",
    titles: "Let the model name chats",
    titlesHint: "The model is asked once more, briefly, after a chat’s first reply.",
  },
  data: {
    chats: "Your chats",
    chatsHint:
      "They are stored on this computer, and sent only to the models that you choose. The web and connectors see parts of a chat in which you use them.",
    reportHint:
      "Saves a file of versions and logs, with no keys and nothing from your chats. Nothing is sent.",
    saveReport: "Save a report",
    reportFileName: "Throughline problem report.txt",
  },
};
