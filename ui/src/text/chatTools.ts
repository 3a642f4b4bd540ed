import type { Action, Doubt, StepEnd } from "../api/types";
import { counted, formatNumber } from "./format";

/** A line for each thing that a model can do. It is given the query, the site, or the tool and its connector. */
type Lines = Record<Action["type"], (subject: string, connector: string) => string>;

const switches = {
  web: "Use the web",
  webIsOn: "The web is on: the model can search it and read pages.",
  webIsOnForEach:
    "The web is on. This model cannot search by itself, so each message that you send is searched for.",
  webIsOff: "The web is off. Switch it on to let the model search it and read pages.",
  connectors: "Connectors",
  connectorsOn: (count: number) => `Connectors: ${formatNumber(count)} switched on`,
  inThisChat: "Connectors in this chat",
  noTools: (model: string) => `${model} cannot use connectors. Choose another model to use them.`,
  settings: "Connector settings…",
  projectWebHint:
    "The chats of this project can search the web and read pages. Each chat can choose otherwise.",
  projectConnector: (connector: string) => `Use ${connector}`,
  projectConnectorHint: "The chats of this project can use this connector. Each chat can choose otherwise.",
};

const links = {
  read: (address: string) => `Read ${address}`,
  addressOnly: "Until a link is read, the model gets only its address.",
  modelMayRead: "Until a link is read, the model gets only its address. It may then read the page itself.",
  readOnSending: "The web is on, so links are read when you send the message.",
  fromWeb: (site: string) => `From the web: ${site}`,
};

const question = {
  label: "The model asks for your permission",
  announced: (title: string) =>
    `The model asks for your permission in ${title}. The question is above the message box.`,
  readPage: "Let the model read this page?",
  useTool: (tool: string, connector: string) => `Let the model use ${tool} from ${connector}?`,
  doubt: {
    asks_first: "This tool runs only with your permission.",
    may_have_run:
      "The same thing was interrupted earlier, and may have taken effect. Allowing it could do it twice.",
    composed_address:
      "The model wrote this address itself. Whoever runs the site will see it, with anything from this chat that it holds.",
    private_address:
      "This address is on your own computer or network, not on the public web. The model would see what is there.",
  } satisfies Record<Doubt, string>,
  scroll: "Scroll to see all of it.",
  allow: "Allow once",
  alwaysAllow: "Always allow",
  alwaysAllowHint: "This tool will then run without asking, in every chat. You can change that in Settings.",
  refuse: "Refuse",
};

const given = {
  label: "What the tool is given",
  nothing: "The tool is given no details.",
  address: "Address",
  decoded: "In plain letters",
  query: "Search words",
  empty: "empty",
  yes: "yes",
  no: "no",
  invisible: "A character that is otherwise invisible",
};

const doing = {
  startingConnector: (connector: string) => `Starting ${connector}…`,
  searching: (query: string) => `Searching the web for “${query}”…`,
  reading: (site: string) => `Reading ${site}…`,
  using: (tool: string, connector: string) => `Using ${tool} from ${connector}…`,
};

const step = {
  done: {
    search_web: (query) => `Searched the web for “${query}”`,
    read_page: (site) => `Read ${site}`,
    use_connector: (tool, connector) => `Used ${tool} from ${connector}`,
    read_on: () => "Read more of a long result",
    find_tools: (query) => `Looked among its tools for “${query}”`,
    search_history: () => "Looked through earlier messages",
    read_history: () => "Read earlier messages",
    start_fresh: () => "Asked for a fresh start",
    other: (tool) => `Used ${tool}`,
  } satisfies Lines,
  tried: {
    search_web: (query) => `Tried to search the web for “${query}”`,
    read_page: (site) => `Tried to read ${site}`,
    use_connector: (tool, connector) => `Tried to use ${tool} from ${connector}`,
    read_on: () => "Tried to read more of a long result",
    find_tools: (query) => `Tried to look among its tools for “${query}”`,
    search_history: () => "Tried to look through earlier messages",
    read_history: () => "Tried to read earlier messages",
    start_fresh: () => "Tried to make a fresh start",
    other: (tool) => `Tried to use ${tool}`,
  } satisfies Lines,
  /** Beside a line of `tried`. */
  end: {
    failed: "Failed",
    refused: "Refused",
    not_allowed: "Not allowed",
    not_run: "Not run",
    interrupted: "Interrupted, but may have taken effect",
    unknown: "No result",
  } satisfies Record<Exclude<StepEnd, "done"> | "unknown", string>,
  why: {
    refused: "It was not run. You refused it, or it is switched off.",
    not_allowed: "It was not run. It needed your permission, and the command line cannot ask for that.",
    not_run: "It was not run, because the reply was stopped or the app closed first.",
    interrupted: "It began, but did not finish.",
    unknown: "The chat holds no result for this.",
  } satisfies Record<Exclude<StepEnd, "done" | "failed"> | "unknown", string>,
  found: "Pages found",
  result: "Result",
  inPart: "The model was shown only the start.",
  openWhole: "Open the whole result",
  whole: "The whole result. At first, the model was shown only its start.",
};

const sources = {
  label: "Pages read or found",
  showMore: (count: number) => `Show ${formatNumber(count)} more`,
  showFewer: "Show fewer",
};

export const tools = {
  switches,
  links,
  question,
  given,
  doing,
  step,
  sources,
  toFind: (count: number) =>
    `The connectors have ${counted(count, "tool", "tools")}, which would take too much of the memory. The model looks up those that it needs.`,
  connectorUnavailable: (connector: string) =>
    `${connector} could not be started, so the model answers without it`,
  roundsSpent: (rounds: number) =>
    `The model used tools ${counted(rounds, "time", "times")} in a row, and now has to answer with what it has. Send another message to let it go on.`,
};
