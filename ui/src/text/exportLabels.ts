import type { ExportLabels } from "../api/types";

/** The words in a web page or Markdown export, which fills in `{name}`, `{width}` and `{height}`. */
export const exportLabels: ExportLabels = {
  untitled: "Untitled chat",
  all_chats: "All chats",
  no_chats: "No chats",
  unreadable: "This chat could not be read, and is left out.",
  instructions: "Instructions",
  pinned_note: "Pinned note",
  you: "You",
  assistant: "Assistant",
  tool_result: "Tool result",
  reasoning: "Reasoning",
  used_tool: "Used {name}",
  attached: "Attached: {name}",
  attached_image: "Attached: {name} (image, {width} × {height})",
  attached_by_name: "Attached: {name} (known by name only)",
  summarized: "The messages above were summarized",
  summarized_elsewhere: "The messages above were summarized in another app",
  set_aside: "The messages above were set aside to fit the model",
  fresh_start: "Fresh start",
  stopped: "stopped",
  cut_off: "cut off at the length limit",
  interrupted: "interrupted",
  edited: "edited by you",
  pinned: "pinned",
  hidden: "hidden from the model",
};
