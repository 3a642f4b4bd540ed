import { counted } from "./format";

export const connect = {
  /** The built-in provider has no label of its own. */
  providerName: ({ label }: { label: string | null }) => label ?? "Built in",
  ways: {
    local: {
      title: "Run a model on this computer",
      hint: "Free and private. No account, just one download.",
    },
    key: {
      title: "Paste an API key",
      hint: "OpenAI, Anthropic, Gemini and others. You pay them by use.",
    },
    server: {
      title: "Connect a server",
      hint: "Ollama, LM Studio, llama-server or vLLM, here or on your network.",
    },
  },
  found: {
    heading: "Already running on this computer",
    looking: "Looking for Ollama, LM Studio and llama-server…",
    none: "No Ollama, LM Studio or llama-server is running here.",
    lookAgain: "Look again",
    unnamed: "A model server",
    models: (count: number) => counted(count, "model", "models"),
    noModels: "It has no chat model yet. Add one there, then look again.",
    model: (server: string) => `Model on ${server}`,
    use: (server: string) => `Use ${server}`,
  },
  form: {
    service: "Service",
    address: "Address",
    otherAddress: "Use another address or model",
    model: "Model, if the server lists none or you want a certain one",
    modelHint: "Its exact name, as the service writes it.",
    trial: (hosted: boolean) =>
      `Connecting asks a model for one word, to see that it answers. ${hosted ? "That usually costs" : "If the server charges, that usually costs"} less than a cent.`,
    passedOver: (refused: string, answered: string) => `${refused} did not answer, but ${answered} did`,
    key: "API key",
    optionalKey: "API key, if the server needs one",
    keyHint: "Kept in this computer’s keychain, and sent only to this service.",
    keepKeyHint: "Leave this empty to keep the present key.",
    subscription:
      "A ChatGPT Plus or Claude Pro subscription is not an API key. Keys come from the service’s developer site, and are billed separately, by use.",
    getKey: (service: string) => `Get a key from ${service}`,
    protocol: "Protocol",
    protocols: {
      "openai-chat": "OpenAI Chat Completions",
      "openai-responses": "OpenAI Responses",
      anthropic: "Anthropic Messages",
      gemini: "Gemini",
      ollama: "Ollama",
    },
    otherServer: "Another server",
    connect: "Connect",
    testing: "Testing…",
    noKeychain:
      "This computer has no keychain that Throughline can use, and keys are never written to a plain file.",
    untilClose: "Keep the key until I close the app",
    connected: (count: number) => `Connected. ${counted(count, "model is", "models are")} ready.`,
    connectedWithoutModels: "Connected, but the server has no chat model yet.",
  },
  local: {
    list: "Models for this computer",
    privacy:
      "The download comes from Hugging Face. After that the model works offline, and what you write to it stays on this computer unless you switch on the web or a connector.",
    recommended: "Recommended",
    tiny: "Tiny, for trying the app",
    inUse: "In use",
    needs: (memory: string) => `needs ${memory} of memory`,
    tooLarge: (memory: string) => `needs ${memory} of memory, more than this computer has to spare`,
    download: "Download",
    resume: "Resume",
    use: "Use",
    named: {
      download: (model: string) => `Download ${model}`,
      resume: (model: string) => `Resume ${model}`,
      use: (model: string) => `Use ${model}`,
      cancel: (model: string) => `Cancel ${model}`,
      delete: (model: string) => `Delete ${model}`,
    },
    starting: "Starting…",
    stages: { downloading: "Downloading", verifying: "Checking", converting: "Preparing" },
    progress: (stage: string, done: string, total: string) => `${stage}: ${done} of ${total}`,
    paused: (done: string, total: string) => `Paused at ${done} of ${total}`,
    ready: (model: string) => `${model} is ready`,
    deleteQuestion: (model: string) => `Delete ${model}?`,
    deleteWarning:
      "Your chats stay. A downloaded model is removed from the disk; a file that you picked yourself is left where it is.",
    pickFile: "Use a GGUF file",
    fileKind: "GGUF model",
  },
};
