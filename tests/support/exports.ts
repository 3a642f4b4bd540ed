import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./programs";

export type ExportedChat = {
  title: string;
  /** The person and the model take turns, the person first. */
  messages: string[];
  /** When the last message was written. Each earlier one is `minutesApart` before the next. */
  at?: number;
  minutesApart?: number;
  /** ChatGPT exports only the id of a project. */
  project?: string;
};

export function writeScratchFile(name: string, content: string | Uint8Array): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

function conversation({ title, messages, at = Date.now(), minutesApart = 1, project }: ExportedChat) {
  const seconds = (index: number) => at / 1000 - (messages.length - 1 - index) * minutesApart * 60;
  const nodes = messages.map((text, index) => ({
    id: `m${index}`,
    parent: index ? `m${index - 1}` : null,
    message: {
      author: { role: index % 2 ? "assistant" : "user" },
      create_time: seconds(index),
      content: { content_type: "text", parts: [text] },
    },
  }));
  return {
    id: title,
    title,
    gizmo_id: project && `g-p-${project}`,
    create_time: seconds(0),
    update_time: at / 1000,
    current_node: nodes.at(-1)?.id,
    mapping: Object.fromEntries(nodes.map((node) => [node.id, node])),
  };
}

/** The path of a ChatGPT export of these chats, with any `damaged` items added as they are. */
export function writeExport(chats: ExportedChat[], damaged: unknown[] = []): string {
  return writeScratchFile("conversations.json", JSON.stringify([...chats.map(conversation), ...damaged]));
}

/** Numbered messages of about 25 tokens each. */
export function smallTalk(count: number): string[] {
  return Array.from(
    { length: count },
    (_, index) =>
      `Message ${index + 1}. We went over the shelves, the tiles and the paint once more, and agreed to wait.`,
  );
}
