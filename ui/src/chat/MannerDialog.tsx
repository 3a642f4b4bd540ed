import { type FormEvent, useId, useState } from "react";
import type { ChatOptions, ModelView } from "../api/types";
import { Choices } from "../controls/Choices";
import { Dialog, FormActions } from "../controls/Dialog";
import { text } from "../text";
import { changeOptions } from "./actions";
import { useChat } from "./ChatContext";

const words = text.chat.manner;

type ScaleProps<Value extends string> = {
  label: string;
  names: Record<Value, string>;
  hints: Record<Value, string>;
  /** Why it cannot be chosen with this model. */
  unavailable: string | null;
  value: Value;
  onChange(value: NoInfer<Value>): void;
};

function Scale<Value extends string>({
  label,
  names,
  hints,
  unavailable,
  value,
  onChange,
}: ScaleProps<Value>) {
  const options = (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
  return (
    <div className="manner-scale">
      <h3>{label}</h3>
      {!unavailable && <Choices compact label={label} options={options} value={value} onChange={onChange} />}
      <p className="muted">{unavailable ?? hints[value]}</p>
    </div>
  );
}

type MannerDialogProps = { options: ChatOptions; model: ModelView; onClose(): void };

export function MannerDialog({ options, model, onClose }: MannerDialogProps) {
  const chat = useChat();
  const form = useId();
  const [thinking, setThinking] = useState(options.thinking);
  const [writing, setWriting] = useState(options.writing);

  async function submit(event: FormEvent) {
    event.preventDefault();
    if (await changeOptions(chat, { thinking, writing })) onClose();
  }

  const actions = <FormActions form={form} onCancel={onClose} />;
  return (
    <Dialog title={words.title} actions={actions} onClose={onClose}>
      <form id={form} className="stack" onSubmit={submit}>
        <Scale
          label={words.thinking}
          names={words.thinkingChoices}
          hints={words.thinkingHints}
          unavailable={model.takes_thinking ? null : words.noThinking(model.label)}
          value={thinking}
          onChange={setThinking}
        />
        <Scale
          label={words.writing}
          names={words.writingChoices}
          hints={words.writingHints}
          unavailable={model.takes_writing ? null : words.noWriting(model.label)}
          value={writing}
          onChange={setWriting}
        />
      </form>
    </Dialog>
  );
}
