import type { SessionId } from "../api/types";
import { showDialog } from "../app/dialogs";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { closeTemporary } from "../sessions/navigation";
import { text } from "../text";

const words = text.chat.ties.temporary;

export function TemporaryNotice({ session }: { session: SessionId }) {
  return (
    <section className="notice notice-line" data-tone="memory" aria-label={words.start}>
      <p className="muted">{words.note}</p>
      <Button size="small" onClick={() => showDialog({ name: "close-temporary", session })}>
        {words.close}
      </Button>
    </section>
  );
}

export function CloseTemporaryDialog({ session, onClose }: { session: SessionId; onClose(): void }) {
  function erase() {
    onClose();
    closeTemporary(session).catch(reportFailure);
  }
  return (
    <ConfirmDialog
      danger
      title={words.question}
      confirmLabel={words.close}
      onConfirm={erase}
      onClose={onClose}
    >
      <p>{words.warning}</p>
    </ConfirmDialog>
  );
}
