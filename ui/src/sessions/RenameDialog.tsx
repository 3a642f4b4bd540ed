import { type SubmitEvent, useId, useState } from "react";
import { call } from "../api/client";
import type { SessionSummary } from "../api/types";
import { useAction } from "../app/useAction";
import { Dialog, FormActions } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { text } from "../text";
import { wordFailure } from "../text/failures";

export function RenameDialog({ session, onClose }: { session: SessionSummary; onClose(): void }) {
  const form = useId();
  const [title, setTitle] = useState(session.title);
  const { failure, run } = useAction();

  function save(event: SubmitEvent) {
    event.preventDefault();
    void run(() => call("rename_session", { session: session.id, title: title.trim() }).then(onClose));
  }

  const actions = <FormActions form={form} disabled={!title.trim()} onCancel={onClose} />;
  return (
    <Dialog title={text.sessions.rename} onClose={onClose} actions={actions}>
      <form id={form} onSubmit={save}>
        <Field
          label={session.kind === "project" ? text.projects.name : text.sessions.name}
          error={failure && wordFailure(failure)}
        >
          {(control) => (
            <input
              {...control}
              data-autofocus
              dir="auto"
              value={title}
              onFocus={(event) => event.target.select()}
              onChange={(event) => setTitle(event.target.value)}
            />
          )}
        </Field>
      </form>
    </Dialog>
  );
}
