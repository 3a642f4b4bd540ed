// A download goes on whichever screen is open.

import { toast } from "sonner";
import { call, failureOf, onEvent } from "../api/client";
import type { DownloadProgress, Failure, LocalModel } from "../api/types";
import { observable } from "../app/observable";
import { readSettings } from "../settings/useSettings";
import { text } from "../text";
import { formatBytes } from "../text/format";

export type Download = { running: true; progress?: DownloadProgress } | { running: false; failure?: Failure };

export const downloads = observable<Partial<Record<string, Download>>>({});

export function describeProgress({ stage, done_bytes, total_bytes }: DownloadProgress): string {
  const words = text.connect.local;
  return words.progress(words.stages[stage], formatBytes(done_bytes), formatBytes(total_bytes));
}

function update(model: string, download: Download) {
  downloads.set({ ...downloads.get(), [model]: download });
}

onEvent((event) => {
  if (event.type !== "download_progress") return;
  const { progress } = event;
  if (downloads.get()[progress.model]?.running) update(progress.model, { running: true, progress });
});

export async function download({ id, label }: LocalModel): Promise<void> {
  update(id, { running: true });
  try {
    await call("download_model", { model: id });
    await readSettings();
    update(id, { running: false });
    toast(text.connect.local.ready(label));
  } catch (error) {
    const failure = failureOf(error);
    update(id, { running: false, failure: failure.code === "cancelled" ? undefined : failure });
  }
}
