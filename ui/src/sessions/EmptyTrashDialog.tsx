import { toast } from "sonner";
import { call } from "../api/client";
import type { ChatKind, EmptiedTrash, SessionSummary } from "../api/types";
import { closeDialog, openDialog, showDialog } from "../app/dialogs";
import { reportFailure } from "../app/report";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { ConfirmDialog, Dialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { WorkProgress } from "../library/WorkProgress";
import { text } from "../text";

const words = text.sessions.emptyTrash;
const LONG_MS = 15_000;

const isWatched = () => openDialog.get()?.name === "empty-trash";

function tell(emptied: EmptiedTrash) {
  const headline = words.done(emptied.chats);
  const traces = emptied.traces_remain ? words.tracesRemain : "";
  const offer = () => showDialog({ name: "emptied-trash", emptied });
  if (!emptied.backups.length) {
    toast(headline, traces ? { description: traces, duration: LONG_MS } : {});
    if (isWatched()) closeDialog();
  } else if (isWatched()) {
    offer();
  } else {
    toast(headline, {
      description: `${traces} ${words.inBackups(emptied.backups.length)}`,
      duration: Infinity,
      closeButton: true,
      action: { label: words.review, onClick: offer },
    });
  }
}

/** It goes on, and reports, whether or not its dialog is still open. */
async function emptyTrash(): Promise<void> {
  // Any Undo still on offer can no longer work.
  for (const { id } of toast.getToasts()) if (String(id).startsWith("shelved-")) toast.dismiss(id);
  let emptied: EmptiedTrash;
  try {
    emptied = await call("empty_trash", {});
  } catch (error) {
    if (isWatched()) throw error;
    return reportFailure(error);
  }
  tell(emptied);
}

export function EmptyTrashDialog({ trash, onClose }: { trash: SessionSummary[]; onClose(): void }) {
  const count = (wanted: ChatKind) => trash.filter(({ kind }) => kind === wanted).length;
  const { busy, failure, run } = useAction();
  if (busy) {
    const actions = <Button onClick={onClose}>{words.carryOn}</Button>;
    return (
      <Dialog title={text.library.work.erasing} actions={actions} onClose={onClose}>
        <WorkProgress type="erasing" />
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      danger
      title={words.question}
      confirmLabel={words.action}
      onConfirm={() => run(emptyTrash)}
      onClose={onClose}
    >
      <div className="stack">
        <p>{words.warning(count("chat"), count("project"), count("file"))}</p>
        {failure && <Problem failure={failure} />}
      </div>
    </ConfirmDialog>
  );
}

export function EmptiedTrashDialog({ emptied, onClose }: { emptied: EmptiedTrash; onClose(): void }) {
  const { failure, run } = useAction();

  async function deleteBackups() {
    // Some may have gone since the offer was made.
    const present = await call("list_backups", {});
    const names = present.map(({ name }) => name).filter((name) => emptied.backups.includes(name));
    await call("delete_backups", { names });
    toast(words.backupsDeleted(names.length));
    onClose();
  }

  return (
    <ConfirmDialog
      danger
      title={words.backupsQuestion}
      confirmLabel={words.deleteBackups}
      cancelLabel={words.keepBackups}
      onConfirm={() => run(deleteBackups)}
      onClose={onClose}
    >
      <div className="stack">
        <p>
          {words.done(emptied.chats)} {emptied.traces_remain && words.tracesRemain}
        </p>
        <p>
          {words.inBackups(emptied.backups.length)} {words.backupsWarning}
        </p>
        {failure && <Problem failure={failure} />}
      </div>
    </ConfirmDialog>
  );
}
