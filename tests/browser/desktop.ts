// Stands in for what Tauri puts in the page, so that the product's bundle runs unchanged.

import type { Message, ShellEvent } from "../../ui/src/api/tauri";

export type Desktop = {
  /** What the next file dialogs answer. With none left, the person cancels. */
  picks: (string | string[])[];
  openedLinks: string[];
  zoom: number;
  /** The labels that the native menus were last given. */
  menus: object | null;
  emit(event: ShellEvent): void;
};

declare global {
  interface Window {
    desktop: Desktop;
  }
}

/** Runs in the page, before its own scripts. Requests and their replies wait for `delays`, each for the next. */
export function installDesktop(delays: number[]): void {
  type Arguments = {
    request: object;
    channel: { onmessage(batch: Message[]): void };
    url: string;
    value: number;
    labels: object;
  };
  const desktop: Desktop = { picks: [], openedLinks: [], zoom: 1, menus: null, emit: () => {} };
  const pick = () => desktop.picks.shift() ?? null;
  let waits = 0;
  async function wait() {
    const delay = delays[waits++ % delays.length];
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
  }
  const commands: Record<string, (args: Arguments) => unknown> = {
    async request({ request }) {
      const headers = { "content-type": "application/json" };
      await wait();
      const response = await fetch("/request", { method: "POST", headers, body: JSON.stringify(request) });
      await wait();
      if (response.ok) return response.json();
      throw await (response.status === 409 ? response.json() : response.text());
    },
    subscribe({ channel }) {
      desktop.emit = (shell) => channel.onmessage([{ shell }]);
      const events = new EventSource("/events");
      events.onmessage = ({ data }) =>
        channel.onmessage(JSON.parse(data).map((engine: unknown) => ({ engine })));
      return new Promise((resolve) => events.addEventListener("open", resolve));
    },
    label_menus: ({ labels }) => Object.assign(desktop, { menus: labels }),
    "plugin:dialog|open": pick,
    "plugin:dialog|save": pick,
    "plugin:opener|open_url": ({ url }) => desktop.openedLinks.push(url),
    "plugin:webview|set_webview_zoom": ({ value }) => Object.assign(desktop, { zoom: value }),
    "plugin:window|set_theme": () => {},
  };
  async function invoke(name: string, args: Arguments) {
    const command = commands[name];
    if (!command) throw new Error(`${name} is not among the window's capabilities`);
    return command(args);
  }
  Object.assign(window, { desktop, __TAURI_INTERNALS__: { invoke, transformCallback: () => 0 } });
}
