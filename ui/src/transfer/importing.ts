// An import goes on whether or not its dialog is open.

import { unseenSuggestions } from "../aboutMe/unseen";
import { call, failureOf, onEvent } from "../api/client";
import type { Failure, ImportedProject, ImportedSession, ImportReport } from "../api/types";
import { openDialog, showDialog } from "../app/dialogs";
import { fileName } from "../app/drops";
import { observable } from "../app/observable";
import { tell } from "../app/report";
import { text } from "../text";

/** Of all the files chosen together. `failed` are those of which nothing could be imported. */
export type ImportOutcome = ImportReport & { failed: { name: string; failure: Failure }[] };

export type ImportState =
  | { stage: "idle"; failure?: Failure }
  | { stage: "running"; name: string; chats: number; doneBytes: number; totalBytes: number }
  | { stage: "done"; report: ImportOutcome };

export const importState = observable<ImportState>({ stage: "idle" });

onEvent((event) => {
  const state = importState.get();
  if (event.type !== "import_progress" || state.stage !== "running") return;
  importState.set({
    ...state,
    chats: event.chats,
    doneBytes: event.done_bytes,
    totalBytes: event.total_bytes,
  });
});

export function headline({ sessions, projects, cancelled }: ImportReport): string {
  const words = text.transfer.import;
  const inView = sessions.filter((session) => !session.in_trash);
  const added = inView.filter((session) => session.added > 0 && !session.mended).length;
  const mended = inView.filter((session) => session.mended).length;
  if (cancelled) return words.cancelled(added);
  if (!sessions.length) return projects.length ? words.foundProjects(projects.length) : words.failed;
  if (added) return words.imported(added);
  if (mended) return words.mended(mended);
  return projects.length ? words.noNewChats : words.nothingNew;
}

async function importEach(paths: string[]): Promise<ImportState> {
  const sessions = new Map<string, ImportedSession>();
  const projects = new Map<string, ImportedProject>();
  let skipped: ImportReport["skipped"] = [];
  const failed: ImportOutcome["failed"] = [];
  let cancelled = false;
  for (const path of paths) {
    if (cancelled) break;
    importState.set({ stage: "running", name: fileName(path), chats: 0, doneBytes: 0, totalBytes: 0 });
    try {
      const report = await call("import", { path });
      for (const session of report.sessions) {
        const earlier = sessions.get(session.id);
        sessions.set(session.id, {
          ...session,
          added: session.added + (earlier?.added ?? 0),
          mended: session.mended || (earlier?.mended ?? false),
        });
      }
      for (const project of report.projects) {
        projects.set(project.id, {
          ...project,
          files: Math.max(project.files, projects.get(project.id)?.files ?? 0),
        });
      }
      if (report.sessions.some(({ added }) => added > 0)) unseenSuggestions.set(true);
      skipped = skipped.concat(report.skipped);
      cancelled = report.cancelled;
    } catch (error) {
      const failure = failureOf(error);
      if (failure.code === "cancelled") cancelled = true;
      else if (paths.length === 1) return { stage: "idle", failure };
      else failed.push({ name: fileName(path), failure });
    }
  }
  return {
    stage: "done",
    report: {
      sessions: [...sessions.values()],
      projects: [...projects.values()],
      skipped,
      failed,
      cancelled,
    },
  };
}

export async function importPaths(paths: string[]): Promise<void> {
  const words = text.transfer.import;
  if (!paths.length) return;
  if (importState.get().stage === "running") return tell(words.alreadyRunning);
  const show = () => showDialog({ name: "import" });
  show();
  const outcome = await importEach(paths);
  importState.set(outcome);
  if (openDialog.get()?.name === "import") return;
  tell(outcome.stage === "done" ? headline(outcome.report) : words.failed, {
    duration: 15_000,
    action: { label: words.showReport, onClick: show },
  });
}
