import { call } from "../api/client";
import { useAction } from "../app/useAction";
import { OneFieldDialog } from "../controls/OneFieldDialog";
import { openProject } from "../sessions/navigation";
import { text } from "../text";
import { wordFailure } from "../text/failures";

const words = text.projects;

export function NewProjectDialog({ onClose }: { onClose(): void }) {
  const { failure, run } = useAction();
  return (
    <OneFieldDialog
      title={words.create}
      label={words.name}
      hint={words.purpose}
      error={failure && wordFailure(failure)}
      submitLabel={words.createAction}
      onSubmit={(name) => run(() => call("new_project", { name }).then(openProject))}
      onClose={onClose}
    >
      {(control) => <input {...control} dir="auto" />}
    </OneFieldDialog>
  );
}
