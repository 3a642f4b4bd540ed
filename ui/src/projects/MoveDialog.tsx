import { type FormEvent, useId, useState } from "react";
import { call } from "../api/client";
import type { SessionSummary } from "../api/types";
import { useObserved } from "../app/observable";
import { useAction } from "../app/useAction";
import { Dialog, FormActions } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Problem } from "../controls/Problem";
import { projectsOf } from "../sessions/groups";
import { shelves } from "../sessions/shelves";
import { text } from "../text";
import { type Destination, moveChats, named } from "./moving";

const words = text.projects.move;
const [NEW, NONE] = ["new", "none"];

export function MoveDialog({ chats, onClose }: { chats: SessionSummary[]; onClose(): void }) {
  const form = useId();
  // A place where all of them are already is not offered.
  const isElsewhere = (id: string | null) => chats.some(({ project }) => project !== id);
  const projects = projectsOf(useObserved(shelves).active).filter(({ id }) => isElsewhere(id));
  const [chosen, setChosen] = useState(projects[0]?.id ?? NEW);
  const [name, setName] = useState("");
  const { failure, run } = useAction();

  async function destination(): Promise<Destination> {
    if (chosen === NONE) return null;
    if (chosen === NEW)
      return { id: await call("new_project", { name }), title: name.trim(), private: false };
    return (await call("describe_project", { project: chosen })).summary;
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    void run(async () => moveChats(chats, await destination()).then(onClose));
  }

  const actions = (
    <FormActions
      form={form}
      submitLabel={words.short}
      disabled={chosen === NEW && !name.trim()}
      onCancel={onClose}
    />
  );
  return (
    <Dialog title={words.title(...named(chats))} actions={actions} onClose={onClose}>
      <form id={form} className="stack" onSubmit={submit}>
        <Field label={words.where} hint={text.projects.purpose}>
          {(control) => (
            <select
              {...control}
              data-autofocus
              value={chosen}
              onChange={(event) => setChosen(event.target.value)}
            >
              {projects.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
              <option value={NEW}>{words.new}</option>
              {isElsewhere(null) && <option value={NONE}>{words.none}</option>}
            </select>
          )}
        </Field>
        {chosen === NEW && (
          <Field label={text.projects.name}>
            {(control) => (
              <input {...control} dir="auto" value={name} onChange={(event) => setName(event.target.value)} />
            )}
          </Field>
        )}
        {failure && <Problem failure={failure} />}
      </form>
    </Dialog>
  );
}
