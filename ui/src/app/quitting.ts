// Every box saves its text when it is left. So quitting leaves the box, and waits for the saves.

import { onShellEvent } from "../api/client";
import { quit } from "../api/tauri";

const saves = new Set<Promise<void>>();

export function holdQuitting(save: Promise<void>): Promise<void> {
  saves.add(save);
  return save.finally(() => saves.delete(save));
}

onShellEvent(async (event) => {
  if (event.type !== "quitting") return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  while (saves.size > 0) await Promise.allSettled(saves);
  await quit();
});
