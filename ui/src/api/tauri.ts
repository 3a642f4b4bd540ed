// The only file that imports Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Event } from "./types";

/** What the window itself reports. Mirrors `ShellEvent` in `src-tauri/app/events.rs`. */
export type ShellEvent =
  | { type: "menu"; command: string }
  | { type: "files_over"; over: boolean }
  | { type: "files_dropped"; paths: string[] }
  | { type: "quitting" };

export type Message = { engine: Event } | { shell: ShellEvent };

export type FileFilter = { name: string; extensions: string[] };

export function request(body: object): Promise<unknown> {
  return invoke("request", { request: body });
}

export function subscribe(onBatch: (messages: Message[]) => void): Promise<void> {
  return invoke("subscribe", { channel: new Channel(onBatch) });
}

type OpenOptions = { title: string; filters?: FileFilter[]; multiple?: boolean; directory?: boolean };

export async function showOpenDialog(options: OpenOptions): Promise<string[]> {
  const picked = await invoke<string | string[] | null>("plugin:dialog|open", { options });
  return [picked ?? []].flat();
}

export function showSaveDialog(options: { title: string; defaultPath: string; filters?: FileFilter[] }) {
  return invoke<string | null>("plugin:dialog|save", { options });
}

export function openUrl(url: string): Promise<void> {
  return invoke("plugin:opener|open_url", { url });
}

export function labelMenus(labels: object, rightToLeft: boolean): Promise<void> {
  return invoke("label_menus", { labels, rightToLeft });
}

export function quit(): Promise<void> {
  return invoke("quit");
}

export function setZoom(value: number): Promise<void> {
  return invoke("plugin:webview|set_webview_zoom", { value });
}

/** Colours the title bar and the menus. Null follows the system. */
export function setWindowTheme(value: "light" | "dark" | null): Promise<void> {
  return invoke("plugin:window|set_theme", { value });
}
