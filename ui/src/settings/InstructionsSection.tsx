import { Trash2 } from "lucide-react";
import { type FormEvent, useRef, useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import { reportFailure } from "../app/report";
import { Button, IconButton } from "../controls/Button";
import { Field } from "../controls/Field";
import { text } from "../text";
import { TextSetting } from "./SavedFields";
import { changeSetting, useSettings } from "./useSettings";

const words = text.settings.instructions;
const UNDO_MS = 10_000;
const pathOf = (name: string) => ["saved_instructions", name];

export function InstructionsSection() {
  const { instructions, saved_instructions: saved } = useSettings().settings;
  const [typed, setTyped] = useState("");
  const nameField = useRef<HTMLInputElement>(null);
  const newName = typed.trim();
  const taken = Object.hasOwn(saved, newName);

  function add(event: FormEvent) {
    event.preventDefault();
    if (!newName || taken) return;
    setTyped("");
    changeSetting(pathOf(newName), "").catch(reportFailure);
  }

  async function remove(name: string) {
    nameField.current?.focus();
    // Its field may have saved itself only now.
    const wording = (await call("read_settings", {})).settings.saved_instructions[name] ?? "";
    await changeSetting(pathOf(name), null);
    const onClick = () => changeSetting(pathOf(name), wording).catch(reportFailure);
    toast(words.deleted(name), { duration: UNDO_MS, action: { label: text.common.undo, onClick } });
  }

  return (
    <>
      <TextSetting
        path={["instructions"]}
        label={words.label}
        hint={words.hint}
        placeholder={words.example}
        rows={5}
        value={instructions}
      />
      <section>
        <h3>{words.saved}</h3>
        <p className="muted">{words.savedHint}</p>
        <form className="saved-instructions" onSubmit={add}>
          <Field label={words.newName} error={taken ? words.nameTaken : null}>
            {(control) => (
              <input
                {...control}
                ref={nameField}
                dir="auto"
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
              />
            )}
          </Field>
          <Button type="submit">{words.add}</Button>
        </form>
      </section>
      {Object.entries(saved).map(([name, wording = ""]) => (
        <div key={name} className="saved-instructions">
          <TextSetting
            path={pathOf(name)}
            label={name}
            placeholder={words.savedExample}
            rows={3}
            value={wording}
          />
          <IconButton label={words.remove(name)} onClick={() => remove(name).catch(reportFailure)}>
            <Trash2 />
          </IconButton>
        </div>
      ))}
    </>
  );
}
