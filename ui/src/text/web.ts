export const web = {
  consent: {
    title: "Let the model use the web?",
    what: "The model can then search the web and read pages when that helps. You can switch this off for any chat.",
    agree: "Use the web",
    otherServices: "Use another search service, or a key",
  },
  everywhere: "Use the web in all chats",
  everywhereHint: "Each chat also has a switch by the message box, and keeps what you choose there.",
  seesSearches: (service: string) =>
    `The search service ${service} will see each search, which may hold words from your chat.`,
  yourServer:
    "Your SearXNG server will see each search, and pass it on to the search engines that it uses. A search may hold words from your chat.",
  eachMessage:
    "A small model, or one without tools, cannot decide when to search. With such a model, the start of each message is searched for.",
  sitesSee:
    "When a page is read, its site sees the visit and your internet address. No cookies are sent or kept.",
  service: "Search service",
  services: {
    tavily: "Works without an account, for a limited number of searches. A free key allows more.",
    brave: "Needs a key. Brave asks for a credit card.",
    ollama: "Needs the key of a free Ollama account.",
    searxng: "A search server that you run yourself, or that someone runs for you.",
  },
  optionalKey: "API key, if you have one",
  removeKey: "Remove the key",
  address: "Address of the server",
  otherAddress: "Use another address",
  trial: "One search for “weather” is made first, to see that the service answers.",
  inUse: (service: string) => `Searches go to ${service}.`,
};
