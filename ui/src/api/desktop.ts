import { type FileFilter, openUrl, showOpenDialog, showSaveDialog } from "./tauri";

const OPENABLE = ["http:", "https:", "mailto:"];

/** Empty where the person cancelled. */
export function pickFiles(options: { title: string; filters?: FileFilter[]; multiple?: boolean }) {
  return showOpenDialog({ multiple: true, ...options });
}

export async function pickFolder(title: string): Promise<string | null> {
  const [folder] = await showOpenDialog({ title, directory: true });
  return folder ?? null;
}

export function pickSavePath(
  title: string,
  fileName: string,
  filters?: FileFilter[],
): Promise<string | null> {
  return showSaveDialog({ title, defaultPath: fileName, filters });
}

function parseUrl(address: string): URL | null {
  try {
    return new URL(address);
  } catch {
    return null;
  }
}

/** Opens a web or mail link in the system's own program, and ignores any other. */
export async function openLink(address: string): Promise<void> {
  const url = parseUrl(address);
  if (url && OPENABLE.includes(url.protocol)) await openUrl(url.href);
}

/** WebKit allows this only within a click, so call it before any `await`. The text may follow later. */
export async function writeClipboard(plain: Promise<string>, html?: Promise<string>): Promise<void> {
  const blob = async (type: string, content: Promise<string>) => new Blob([await content], { type });
  const flavours: Record<string, Promise<Blob>> = { "text/plain": blob("text/plain", plain) };
  if (html) flavours["text/html"] = blob("text/html", html);
  await Promise.all([...Object.values(flavours), navigator.clipboard.write([new ClipboardItem(flavours)])]);
}
