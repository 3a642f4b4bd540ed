import type { Fields } from "../api/client";
import { call, onEvent } from "../api/client";
import type { SettingsView } from "../api/types";
import { speak } from "../app/language";
import { observable, useObserved } from "../app/observable";
import { reportFailure } from "../app/report";

const current = observable<SettingsView | null>(null);
let newestRead = 0;

/** The app renders only after the first read, so `useSettings` never has to wait. */
export async function readSettings(): Promise<void> {
  const read = ++newestRead;
  const view = await call("read_settings", {});
  if (read !== newestRead && current.get()) return;
  current.set(view);
  await speak(view.settings.appearance.language);
}

onEvent((event) => {
  if (event.type === "settings_changed") readSettings().catch(reportFailure);
});

export function useSettings(): SettingsView {
  const view = useObserved(current);
  if (!view) throw new Error("the settings have not been read");
  return view;
}

/** Sets one key, such as `["compaction", "trigger"]`. Null puts back its default. */
export async function changeSetting(key: string[], value: Fields<"change_setting">["value"]): Promise<void> {
  await call("change_setting", { key, value });
  await readSettings();
}
