import { Pencil, X } from "lucide-react";
import { type FormEvent, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { useChat } from "../chat/ChatContext";
import { type Unfinished, unfinished } from "../chat/unfinished";
import { Button, IconButton } from "../controls/Button";
import { text } from "../text";

const useWording = unfinished<string>();

/** The rewording of one line of the panel, which waits in its chat until it is saved or cancelled. */
export function useLineEdit(owner: string) {
  const wording = useWording(useChat().session, owner);
  // An editor that only comes back into view must not take the focus.
  const [begunHere, setBegunHere] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  function begin(from: string) {
    setBegunHere(true);
    wording.set(from);
  }
  return { wording, begunHere, begin, opener };
}

type EditorProps = {
  label: string;
  wording: Unfinished<string>;
  takesFocus: boolean;
  /** False if it was refused. */
  onSave(wording: string): Promise<boolean>;
  onClosed(): void;
};

export function LineEditor({ label, wording, takesFocus, onSave, onClosed }: EditorProps) {
  const typed = wording.value ?? "";

  function close() {
    wording.set(null);
    onClosed();
  }

  async function save(event: FormEvent) {
    event.preventDefault();
    if (typed.trim() !== "" && (await onSave(typed)) && wording.get() === typed) close();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || event.keyCode === 229) return;
    if (event.key === "Enter" && !event.shiftKey) void save(event);
    if (event.key === "Escape") {
      event.stopPropagation();
      close();
    }
  }

  return (
    <form className="line-editor" onSubmit={save}>
      <textarea
        className="input"
        dir="auto"
        rows={3}
        aria-label={label}
        // biome-ignore lint/a11y/noAutofocus: the person has just asked to write here.
        autoFocus={takesFocus}
        onFocus={({ target }) =>
          target.selectionEnd === 0 && target.setSelectionRange(typed.length, typed.length)
        }
        value={typed}
        onChange={(event) => wording.set(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <Button size="small" onClick={close}>
        {text.common.cancel}
      </Button>
      <Button size="small" variant="primary" type="submit" disabled={typed.trim() === ""}>
        {text.common.save}
      </Button>
    </form>
  );
}

type LineProps = {
  /** Tells it from the chat's other lines. */
  owner: string;
  edit?: { label: string; wording: string; save: EditorProps["onSave"] } | undefined;
  removeLabel: string;
  onRemove(): void;
  children: ReactNode;
};

/** A pin or a fact. */
export function Line({ owner, edit, removeLabel, onRemove, children }: LineProps) {
  const { wording, begunHere, begin, opener } = useLineEdit(owner);
  return (
    <>
      <div className="pin">
        {children}
        {edit && (
          <IconButton ref={opener} label={edit.label} size="small" onClick={() => begin(edit.wording)}>
            <Pencil />
          </IconButton>
        )}
        <IconButton label={removeLabel} size="small" onClick={onRemove}>
          <X />
        </IconButton>
      </div>
      {edit && wording.value !== null && (
        <LineEditor
          label={edit.label}
          wording={wording}
          takesFocus={begunHere}
          onSave={edit.save}
          onClosed={() => opener.current?.focus()}
        />
      )}
    </>
  );
}
