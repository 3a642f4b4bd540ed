import { type FormEvent, useId, useState } from "react";
import type { ChatOptions } from "../api/types";
import { reportFailure } from "../app/report";
import { Dialog, FormActions } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Switch } from "../controls/Switch";
import { changeSetting, useSettings } from "../settings/useSettings";
import { text } from "../text";
import { changeOptions } from "./actions";
import { useChat } from "./ChatContext";
import { SavedChoices } from "./SavedChoices";

const words = text.chat.options;

export function InstructionsDialog({ options, onClose }: { options: ChatOptions; onClose(): void }) {
  const chat = useChat();
  const form = useId();
  const saved = useSettings().settings.saved_instructions;
  const [typed, setTyped] = useState(options.instructions ?? "");
  const [adds, setAdds] = useState(options.adds_instructions);
  const [name, setName] = useState("");
  const instructions = typed.trim() || null;
  const taken = Object.hasOwn(saved, name.trim()) && saved[name.trim()] !== instructions;

  async function save() {
    if (instructions && name.trim()) {
      if (taken) return;
      await changeSetting(["saved_instructions", name.trim()], instructions);
    }
    if (await changeOptions(chat, { instructions, adds_instructions: adds })) onClose();
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    save().catch(reportFailure);
  }

  const actions = <FormActions form={form} onCancel={onClose} />;
  return (
    <Dialog title={words.instructionsTitle} size="medium" actions={actions} onClose={onClose}>
      <SavedChoices instructions={instructions} adds={adds} onChosen={onClose} />
      <form id={form} className="instructions-form" onSubmit={submit}>
        <Field label={words.instructions}>
          {(control) => (
            <textarea
              {...control}
              data-autofocus
              rows={7}
              dir="auto"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          )}
        </Field>
        <Switch
          label={words.adds}
          hint={adds ? words.addsHint : words.replacesHint}
          checked={adds}
          onChange={setAdds}
        />
        <Field
          inline
          label={words.saveAs}
          hint={words.saveAsHint}
          error={taken ? text.settings.instructions.nameTaken : null}
        >
          {(control) => (
            <input
              {...control}
              dir="auto"
              disabled={!instructions}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
        </Field>
      </form>
    </Dialog>
  );
}
