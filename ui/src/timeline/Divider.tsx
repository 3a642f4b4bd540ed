import { ChevronDown } from "lucide-react";
import { useRef, useState } from "react";
import { call } from "../api/client";
import type { Divider as DividerView } from "../api/types";
import { useObserved } from "../app/observable";
import { changeMemory } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import { type Unfinished, unfinished } from "../chat/unfinished";
import { TextBox } from "../composer/TextBox";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { Markdown } from "../markdown/Markdown";
import { SummarizeSetAside } from "../memory/FoldQuestion";
import { text } from "../text";
import { formatDateTime } from "../text/format";
import { Fold } from "./Fold";
import "./Divider.css";

const words = text.chat.divider;

/** A summary being edited, or the focus being written for its redo. */
type Form = { kind: "edit" | "redo"; typed: string };

const useForm = unfinished<Form>();

/** The start of an epoch, of whatever kind. */
export function Divider({ divider, undone }: { divider: DividerView; undone: boolean }) {
  const form = useForm(useChat().session, divider.id);
  const [open, setOpen] = useState(form.value !== null);
  const toggle = useRef<HTMLButtonElement>(null);
  const { kind, messages, read_set_aside } = divider;
  const name = read_set_aside ? words.readSetAside : words.kind[kind];
  const label = [undone ? words.undone(name) : name, messages > 0 && words.messages(messages)];
  return (
    <div className="divider" data-kind={kind} data-undone={undone || undefined}>
      <div className="divider-line">
        <button ref={toggle} type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <span className="truncate">{label.filter(Boolean).join(" · ")}</span>
          <ChevronDown />
        </button>
      </div>
      {open && undone && <UndoneCard divider={divider} />}
      {open && !undone && (
        <Card
          divider={divider}
          form={form}
          onFormClosed={() => toggle.current?.focus({ preventScroll: true })}
        />
      )}
    </div>
  );
}

const COMPACTIONS: DividerView["kind"][] = ["auto", "manual", "overflow"];

type CardProps = { divider: DividerView; form: Unfinished<Form>; onFormClosed(): void };

function Card({ divider, form, onFormClosed }: CardProps) {
  const chat = useChat();
  const busy = useBusy();
  // A form that only comes back into view must not take the focus.
  const [begunHere, setBegunHere] = useState(false);
  const [asking, setAsking] = useState<"undo" | "redo" | null>(null);
  const memory = useObserved(chat.memory);
  const view = useView();
  const anySetAside = Boolean(view?.states.set_aside);
  const { session } = chat;
  const { id, kind, summary, passes, in_force, tokens_before, tokens_after } = divider;
  const facts = [
    passes > 0 && words.read(divider.messages, passes),
    divider.edited && words.edited,
    divider.cut_off && words.cutOff,
    tokens_before > 0 && !divider.read_set_aside && words.tokens(tokens_before, tokens_after),
  ];

  function openForm(begun: Form) {
    setBegunHere(true);
    form.set(begun);
  }

  function closeForm() {
    form.set(null);
    onFormClosed();
  }

  async function edit(edited: string) {
    const saved = await changeMemory(
      chat,
      call("edit_summary", { session, checkpoint: id, summary: edited }),
    );
    if (saved && form.get()?.typed === edited) closeForm();
  }

  function redo(focus: string) {
    closeForm();
    void changeMemory(chat, call("redo_summary", { session, focus: focus.trim() || null }));
  }

  function undo() {
    void changeMemory(chat, call("undo_checkpoint", { session, checkpoint: id }));
  }

  const irreplaceable = whoseSummary(divider);
  const change = { undo, redo: () => redo(form.value?.typed ?? "") };
  const askFirst = (wanted: "undo" | "redo") => (irreplaceable ? setAsking(wanted) : change[wanted]());

  const action = { variant: "ghost", size: "small", disabled: busy } as const;
  return (
    <div className="divider-card">
      {kind === "fresh_start" && <p>{words.released}</p>}
      {kind === "resume_slice" && <p>{words.setAside}</p>}
      {kind === "imported" && !summary && <p>{words.noSummary}</p>}
      {COMPACTIONS.includes(kind) && in_force && !divider.cut_back && (
        <p className="muted">{words.compacted}</p>
      )}
      {summary && <p className="divider-title">{in_force ? words.remembers : words.remembered}</p>}
      {summary && form.value?.kind !== "edit" && <Markdown source={summary} />}
      {summary && divider.cut_back && <p className="muted">{words.cutBack}</p>}
      {!form.value && <Versions divider={divider} />}
      {asking && irreplaceable && (
        <ConfirmDialog
          title={words.question[asking][irreplaceable]}
          confirmLabel={asking === "undo" ? text.common.undo : words.confirmRedo}
          onConfirm={() => {
            setAsking(null);
            change[asking]();
          }}
          onClose={() => setAsking(null)}
        >
          {words.question[asking].body}
        </ConfirmDialog>
      )}
      {form.value ? (
        <SummaryForm
          name={`summary ${form.key}`}
          form={form.value}
          takesFocus={begunHere}
          onChange={form.set}
          onSubmit={form.value.kind === "edit" ? edit : () => askFirst("redo")}
          onClose={closeForm}
        />
      ) : (
        <div className="divider-footer" data-holds-view>
          <p className="muted">{facts.filter(Boolean).join(" · ")}</p>
          {memory && anySetAside && (kind === "resume_slice" || (kind === "imported" && !summary)) && (
            <SummarizeSetAside estimate={memory.summarizing_set_aside} />
          )}
          {in_force && summary && divider.can_be_edited && (
            <Button {...action} onClick={() => openForm({ kind: "edit", typed: summary })}>
              {words.edit}
            </Button>
          )}
          {in_force && summary && divider.can_be_redone && (
            <Button {...action} onClick={() => openForm({ kind: "redo", typed: "" })}>
              {words.redo}
            </Button>
          )}
          {in_force && view?.brought_back === null && (
            <Button {...action} onClick={(event) => event.detail < 2 && askFirst("undo")}>
              {text.common.undo}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

/** Null for one that this chat's model wrote, and can write again. */
function whoseSummary({ edited, kind, summary, passes }: DividerView): "edited" | "carried" | null {
  if (edited) return "edited";
  return kind === "imported" && summary && passes === 0 ? "carried" : null;
}

function UndoneCard({ divider }: { divider: DividerView }) {
  return (
    <div className="divider-card">
      <p className="divider-title">{words.notSeen}</p>
      {divider.summary && <Markdown source={divider.summary} />}
      <Versions divider={divider} />
      <div className="divider-footer" data-holds-view>
        <p className="muted">{divider.can_be_restored ? divider.edited && words.edited : words.inTheWay}</p>
        <Restore divider={divider} version={null} />
      </div>
    </div>
  );
}

function Versions({ divider }: { divider: DividerView }) {
  if (divider.versions.length === 0) return null;
  return (
    <Fold label={words.versions(divider.versions.length)}>
      {divider.versions.map(({ number, summary, edited, created_at }) => (
        <div key={number} className="summary-version">
          <div className="divider-footer" data-holds-view>
            <p className="divider-title">{words.version(edited, formatDateTime(created_at))}</p>
            <Restore divider={divider} version={number} />
          </div>
          <Markdown source={summary} />
        </div>
      ))}
    </Fold>
  );
}

function Restore({ divider, version }: { divider: DividerView; version: number | null }) {
  const chat = useChat();
  const busy = useBusy();
  if (!divider.can_be_restored) return null;
  const restore = () =>
    changeMemory(chat, call("restore_summary", { session: chat.session, checkpoint: divider.id, version }));
  return (
    // A second click would land on whatever takes this button's place.
    <Button variant="ghost" size="small" disabled={busy} onClick={(event) => event.detail < 2 && restore()}>
      {version === null ? words.bringBack : words.goBack}
    </Button>
  );
}

type SummaryFormProps = {
  name: string;
  form: Form;
  takesFocus: boolean;
  onChange(form: Form): void;
  onSubmit(value: string): void;
  onClose(): void;
};

function SummaryForm({ name, form, takesFocus, onChange, onSubmit, onClose }: SummaryFormProps) {
  const editing = form.kind === "edit";
  const submit = () => onSubmit(form.typed);
  return (
    <>
      <TextBox
        name={name}
        label={editing ? words.summary : words.focus}
        placeholder={editing ? undefined : words.focus}
        value={form.typed}
        takesFocus={takesFocus}
        onChange={(typed) => onChange({ ...form, typed })}
        onEnter={editing ? undefined : submit}
        onEscape={onClose}
      />
      <div className="editor-actions">
        <Button size="small" onClick={onClose}>
          {text.common.cancel}
        </Button>
        <Button size="small" variant="primary" disabled={editing && !form.typed.trim()} onClick={submit}>
          {editing ? text.common.save : words.confirmRedo}
        </Button>
      </div>
    </>
  );
}
