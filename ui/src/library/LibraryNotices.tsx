import { useEffect } from "react";
import { toast } from "sonner";
import { closeDialog, openDialog, showDialog } from "../app/dialogs";
import { useObserved } from "../app/observable";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { failedBackup, libraryWork, readRepair, repairedWhole } from "./news";
import { useRepairToShow } from "./RepairDialog";
import { WorkProgress } from "./WorkProgress";
import "./library.css";

const words = text.library;
/** Quicker work would only flicker. */
const SLOW_MS = 400;
const LONG_MS = 15_000;

function useWorkNotice() {
  const type = useObserved(libraryWork)?.type;
  const shownInDialog = useObserved(openDialog)?.name === "empty-trash";
  useEffect(() => {
    if (!type || shownInDialog) return;
    let id: string | number | undefined;
    const slow = setTimeout(() => {
      id = toast(words.work[type], {
        description: <WorkProgress type={type} />,
        className: "library-work",
        duration: Infinity,
        dismissible: false,
      });
    }, SLOW_MS);
    return () => {
      clearTimeout(slow);
      if (id !== undefined) toast.dismiss(id);
    };
  }, [type, shownInDialog]);
}

function useRepairNotices() {
  useEffect(() => void readRepair(), []);

  const whole = useObserved(repairedWhole);
  useEffect(() => {
    if (!whole) return;
    toast(words.repair.nothingLost, { id: "repaired", duration: LONG_MS });
    repairedWhole.set(false);
  }, [whole]);

  // It waits for any other dialog, which may hold what the person is typing.
  const due = useRepairToShow() !== null;
  const dialog = useObserved(openDialog)?.name;
  useEffect(() => {
    if (due && !dialog) showDialog({ name: "repair" });
    if (!due && dialog === "repair") closeDialog();
  }, [due, dialog]);
}

function useBackupNotice() {
  // The engine tries again every hour. The same reason is told only once.
  const failed = useObserved(failedBackup);
  const why = failed && wordFailure(failed.failure);
  useEffect(() => {
    if (!why) return;
    toast.warning(words.backups.dailyFailed, {
      id: "backup-failed",
      description: why,
      duration: Infinity,
      closeButton: true,
      action: { label: words.backups.show, onClick: () => showDialog({ name: "settings", section: "data" }) },
    });
  }, [why]);
}

/** Comes after the `Toaster`, which misses any toast made before it is mounted. */
export function LibraryNotices() {
  useWorkNotice();
  useRepairNotices();
  useBackupNotice();
  return null;
}
