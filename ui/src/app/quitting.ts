// Every box saves its text when it is left. So quitting leaves the box, and waits for the saves.

import { onShellEvent } from "../api/client";
import { quit } from "../api/tauri";

const KEYS_PAUSE_MS = 100;

const saves = new Set<Promise<void>>();

export function holdQuitting(save: Promise<void>): Promise<void> {
  saves.add(save);
  return save.finally(() => saves.delete(save));
}

/** Keys reach a busy page one by one, and the request to quit can overtake them. */
function lastKey(): Promise<void> {
  return new Promise((resolve) => {
    let pause = setTimeout(resolve, KEYS_PAUSE_MS);
    function waitOn() {
      clearTimeout(pause);
      pause = setTimeout(resolve, KEYS_PAUSE_MS);
    }
    addEventListener("keyup", waitOn, { capture: true });
    addEventListener("keydown", waitOn, { capture: true });
  });
}

onShellEvent(async (event) => {
  if (event.type !== "quitting") return;
  await lastKey();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  while (saves.size > 0) await Promise.allSettled(saves);
  await quit();
});
