import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { toast } from "sonner";
import { call } from "../api/client";
import type { TimelineEntry } from "../api/types";
import { runCommand } from "../app/commands";
import { reportFailure } from "../app/report";
import { wholeText } from "../chat/actions";
import type { OpenChat } from "../chat/OpenChat";
import { useHighlighter } from "../markdown/CodeBlock";
import { useTypesetter } from "../markdown/Formula";
import { titleOf } from "../sessions/shelves";
import { text } from "../text";
import { type Pictures, Printout, printed } from "./Printout";

/** Each is about a thousand pages. The window stands still while they are laid out. */
const MOST_MESSAGES = 5000;
const MOST_CHARACTERS = 3_000_000;
const PICTURE_SIDE = 1200;

const words = text.chat.print;
let preparing = false;
let removePrintout = () => {};

export function printChat(chat: OpenChat): Promise<void> {
  // One more than the most, to tell a chat that is too long.
  const range = { from: 0, count: MOST_MESSAGES + 1 };
  return print(chat, () => call("timeline", { session: chat.session, ...range, whole: true }));
}

export function printReply(chat: OpenChat, entry: TimelineEntry): Promise<void> {
  return print(chat, async () => [{ ...entry, text: await wholeText(chat, entry) }]);
}

async function print(chat: OpenChat, read: () => Promise<TimelineEntry[]>): Promise<void> {
  const summary = chat.page.get()?.view.summary;
  if (preparing || !summary) return;
  preparing = true;
  const waiting = toast.loading(words.preparing);
  try {
    const entries = await read();
    const characters = printed(entries).reduce((sum, entry) => sum + entry.text.length, 0);
    if (entries.length > MOST_MESSAGES || characters > MOST_CHARACTERS) {
      const action = { label: text.sessions.export, onClick: () => runCommand("export") };
      toast.warning(words.tooLong, { duration: 12_000, action });
      return;
    }
    await layOut(titleOf(summary), entries);
    addEventListener("afterprint", removeOnReturn, { once: true });
    // On macOS, Tauri puts a command in its place, which returns a promise and needs a capability.
    await window.print();
  } catch (error) {
    reportFailure(error);
  } finally {
    toast.dismiss(waiting);
    preparing = false;
  }
}

/** A dialog's preview may print more than once, so the printout stays until the person is back. */
function removeOnReturn(): void {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, removePrintout, { once: true });
}

/** Printing waits for nothing, so all that would load by and by is loaded first. */
async function layOut(title: string, entries: TimelineEntry[]): Promise<void> {
  const [pictures] = await Promise.all([readPictures(entries), useTypesetter.load(), useHighlighter.load()]);
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  removePrintout();
  const sheet = document.body.appendChild(document.createElement("div"));
  sheet.className = "printout";
  const root = createRoot(sheet);
  removePrintout = () => {
    root.unmount();
    sheet.remove();
  };
  flushSync(() => root.render(<Printout title={title} entries={entries} pictures={pictures} />));
  await Promise.allSettled([...sheet.querySelectorAll("img")].map((image) => image.decode()));
}

async function readPictures(entries: TimelineEntry[]): Promise<Pictures> {
  const pictures: Pictures = new Map();
  for (const { id, kind, blob } of printed(entries).flatMap(({ attachments }) => attachments)) {
    if (kind !== "image" || !blob) continue;
    // One that cannot be read is printed by its name.
    const address = await call("read_image", { blob, max_side: PICTURE_SIDE }).catch(() => null);
    if (address) pictures.set(id, address);
  }
  return pictures;
}
