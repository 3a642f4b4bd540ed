import { useEffect, useEffectEvent } from "react";
import { text } from "../text";
import shortcuts from "./shortcuts.json";

export type Command = keyof typeof text.native.commands;

const ON_MAC = navigator.userAgent.includes("Macintosh");
const handlers = new Map<string, (() => void)[]>();

/** Serves a menu item and its shortcut while the component is mounted. The newest handler wins. */
export function useCommand(name: Command, handler: () => void): void {
  const latest = useEffectEvent(handler);
  useEffect(() => {
    const entry = () => latest();
    handlers.set(name, [...(handlers.get(name) ?? []), entry]);
    return () => void handlers.set(name, handlers.get(name)?.filter((other) => other !== entry) ?? []);
  }, [name]);
}

export function runCommand(name: Command): void {
  handlers.get(name)?.at(-1)?.();
}

export function isCommand(name: string): name is Command {
  return name in text.native.commands;
}

export function shortcutKeys(name: Command): string[] {
  return keysOf((shortcuts as Partial<Record<Command, string>>)[name]);
}

/** The keys of a shortcut as this computer's keyboard shows them. */
export function keysOf(shortcut: string | undefined): string[] {
  const labels: Partial<Record<string, string>> = ON_MAC ? text.keys.mac : text.keys.other;
  return shortcut?.split("+").map((key) => labels[key] ?? key) ?? [];
}

export function isPressed(shortcut: string, event: KeyboardEvent): boolean {
  const keys = shortcut.split("+");
  const key = keys.at(-1) ?? "";
  const [primary, other] = ON_MAC ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  if (other || primary !== keys.includes("CmdOrCtrl") || event.altKey !== keys.includes("Alt")) return false;
  // Many layouts need Shift to type a sign at all.
  if (!/^[A-Z]/.test(key)) return event.key === key || (key === "=" && event.key === "+");
  // A layout with no Latin letters is matched by the key's place.
  const typed = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  return event.shiftKey === keys.includes("Shift") && typed.toLowerCase() === key.toLowerCase();
}

export function commandFor(event: KeyboardEvent): Command | undefined {
  const name = Object.entries(shortcuts).find(([, shortcut]) => isPressed(shortcut, event))?.[0];
  return name && isCommand(name) ? name : undefined;
}
