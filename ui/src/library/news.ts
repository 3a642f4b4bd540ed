// What the engine says about the library as a whole. `main.ts` imports it, since some comes with the first events.

import { call, onEvent } from "../api/client";
import type { Failure, LibraryWork, Repair } from "../api/types";
import { observable } from "../app/observable";
import { reportFailure } from "../app/report";

export const libraryWork = observable<LibraryWork | null>(null);
/** What damage has cost, until the person dismisses it. */
export const reportedRepair = observable<Repair | null>(null);
/** A repair lost nothing, and the person has yet to be told. */
export const repairedWhole = observable(false);
export const failedBackup = observable<{ failure: Failure; at: number } | null>(null);

export const lostAnything = (repair: Repair) => repair.others_unknown || repair.chats.length > 0;

let newestRead = 0;

export async function readRepair(): Promise<void> {
  const read = ++newestRead;
  try {
    const repair = await call("read_repair", {});
    if (read === newestRead) reportedRepair.set(repair);
  } catch (error) {
    reportFailure(error);
  }
}

onEvent((event) => {
  if (event.type === "library_work_changed") libraryWork.set(event.work);
  if (event.type === "library_changed") void readRepair();
  if (event.type !== "notice") return;
  const { notice } = event;
  if (notice.type === "backup_failed") failedBackup.set({ failure: notice.failure, at: Date.now() });
  if (notice.type === "repaired") {
    if (!lostAnything(notice.repair)) repairedWhole.set(true);
    void readRepair();
  }
});
