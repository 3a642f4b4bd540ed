import { counted } from "./format";

const chats = (count: number) => counted(count, "chat", "chats");

export const transfer = {
  import: {
    invitation: "Drop an export anywhere on this window",
    privacy: "It is read on this computer. Importing again adds only what is new.",
    chooseFile: "Choose a file",
    chooseFolder: "Choose a folder",
    fileDialog: "Choose an export",
    running: (name: string) => `Importing ${name}`,
    soFar: (count: number) => `${chats(count)} so far`,
    inSidebar: "Importing…",
    carryOn: "Keep chatting meanwhile",
    alreadyRunning: "Another import is running. Try again when it has finished.",
    imported: (count: number) => `Imported ${chats(count)}`,
    mended: (count: number) => `Mended ${chats(count)}`,
    nothingNew: "Nothing new to import",
    cancelled: (count: number) => `Cancelled after ${chats(count)}`,
    cancelledHint: "Import the same export again to finish the job.",
    failed: "Nothing was imported",
    alreadyHere: (count: number) => `${chats(count)} ${count === 1 ? "was" : "were"} already here.`,
    wereMended: (count: number) =>
      `${chats(count)} had come in wrongly or incomplete, and ${count === 1 ? "is" : "are"} now mended. What you added is kept.`,
    inUse: (count: number) =>
      `${chats(count)} could not be mended during a reply. Import again when it has ended.`,
    inTrash: (count: number) =>
      `${chats(count)} that you deleted ${count === 1 ? "stays" : "stay"} in the trash.`,
    skipped: (count: number) => `${counted(count, "item was", "items were")} skipped`,
    andMore: (count: number) => `And ${counted(count, "other", "others")}.`,
    foundProjects: (count: number) => `Found ${counted(count, "project", "projects")}`,
    noNewChats: "No new chats to import",
    projects: (count: number) => counted(count, "project", "projects"),
    unnamed: "The export has no name for it, so it is named after one of its chats. You can rename it.",
    projectInTrash: "You deleted it, and it stays in the trash.",
    longest: "Carry on where you left off",
    open: "Open",
    openNamed: (title: string) => `Open ${title}`,
    showReport: "Show",
    more: "Import more",
    howTo: "How to get your export",
    services: [
      {
        name: "ChatGPT",
        steps:
          "Open Settings, then Data controls, then Export data. A link arrives by email, sometimes days later. Download the zip and choose it here, without unpacking it.",
      },
      {
        name: "Claude",
        steps:
          "Open Settings, then Privacy, then Export data. A link arrives by email. Choose the zip here. If you got a small manifest file instead, first download the “conversations” zips that it lists.",
      },
      {
        name: "Gemini",
        steps:
          "At takeout.google.com, select only My Activity. Under All activity data included, keep only Gemini Apps, and under Multiple formats, choose JSON. Choose the zip here. Where Google does not say which chat a message was in, a pause of half an hour begins a new one.",
      },
      { name: "Grok", steps: "At accounts.x.ai/data, download your account’s data. Choose the zip here." },
      {
        name: "DeepSeek",
        steps: "On the website, open Settings, then Data, then Export data. Choose the download here.",
      },
      {
        name: "Open WebUI",
        steps:
          "Open Settings, then Data Controls (Chats in older versions), then Export Chats. Choose the JSON file here.",
      },
      {
        name: "LibreChat",
        steps: "Export each chat as JSON, with its branches. Choose the files here, or their folder.",
      },
      { name: "LM Studio", steps: "Choose the folder .lmstudio/conversations in your home folder." },
      {
        name: "Jan",
        steps: "Jan’s Settings show its data folder. Choose the folder named threads inside it.",
      },
      {
        name: "Claude Code, Codex, pi and senpi",
        steps:
          "Choose one of these in your home folder: .claude/projects, .codex/sessions, .pi/agent/sessions or .senpi.",
      },
      {
        name: "Throughline",
        steps: "On the other computer, export your chats as JSON. Choose that file here.",
      },
    ],
  },
  export: {
    what: "What to export",
    thisChat: "This chat",
    thisProject: "This project",
    onlyJson: "Only JSON keeps a project itself, with its instructions and notes.",
    all: "All chats",
    several: (count: number) => `Export ${chats(count)}`,
    reply: "Export this reply",
    allFileName: "Throughline chats",
    format: "Format",
    formats: {
      html: { label: "Web page", hint: "To read, print or share. Opens in any browser." },
      markdown: { label: "Markdown", hint: "Plain text, for notes and editors." },
      json: {
        label: "JSON",
        hint: "Everything, with versions, summaries, pins and files. Can be imported again.",
      },
    },
    action: "Export",
    running: "Exporting…",
    saved: (name: string) => `Saved ${name}`,
    holds: (count: number) => `It holds ${chats(count)}.`,
    gaps: {
      title: (count: number) => `${chats(count)} could not be exported`,
      explanation: (name: string, count: number) =>
        `${name} was saved with ${chats(count)}. What is listed here is damaged, and was left out.`,
      list: "Chats that were left out",
      next: "Throughline repairs damage as soon as no reply or import is running, and tells you when it has. Export again after that.",
    },
  },
};
