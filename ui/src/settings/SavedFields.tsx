// Fields that save themselves, so that Settings needs no Save button.

import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "sonner";
import { failureOf } from "../api/client";
import { holdQuitting } from "../app/quitting";
import { reportFailure } from "../app/report";
import { Field } from "../controls/Field";
import { Switch } from "../controls/Switch";
import { wholeNumber } from "../controls/wholeNumber";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { changeSetting } from "./useSettings";

type Setting<Value> = { path: string[]; label: string; hint?: ReactNode; value: Value };

const NOT_SAVED_MS = 12_000;

/** One for each field on screen. If its value is wrong, it shows why and answers true. */
const objections = new Set<(closing: boolean) => boolean>();

/** Whether the fields may go from view. A wrong value holds back Close only once, so that nobody is trapped. */
export function mayLeaveFields({ closing }: { closing: boolean }): boolean {
  return [...objections].filter((objects) => objects(closing)).length === 0;
}

/** Saves what was typed when the field is left, or when it goes away with the focus still in it. */
function useTyped(
  label: string,
  saved: string,
  save: (typed: string) => Promise<void>,
  problemWith?: (typed: string) => string | null,
) {
  const [typed, setTyped] = useState<string | null>(null);
  const [checked, setChecked] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const field = useRef<HTMLElement>(null);
  const heldBackClose = useRef(false);
  const changed = typed !== null && typed !== saved;
  const problem = changed ? (problemWith?.(typed) ?? refusal) : null;

  function sayNotSaved(description: string) {
    toast.error(text.settings.notSaved(label), { id: label, description, duration: NOT_SAVED_MS });
  }

  async function commit() {
    setChecked(true);
    if (changed && problemWith?.(typed)) return;
    try {
      if (changed) await holdQuitting(save(typed));
      setTyped((latest) => (latest === typed ? null : latest));
      setRefusal(null);
    } catch (failure) {
      const why = wordFailure(failureOf(failure));
      if (field.current) setRefusal(why);
      else sayNotSaved(why);
    }
  }

  const objects = useEffectEvent((closing: boolean) => {
    // A field of the page behind the dialog is not going from view.
    if (!problem || !field.current?.closest(".dialog") || (closing && heldBackClose.current)) return false;
    heldBackClose.current ||= closing;
    setChecked(true);
    field.current?.closest("details")?.setAttribute("open", "");
    field.current?.focus();
    return true;
  });
  const leave = useEffectEvent(() => (problem ? sayNotSaved(problem) : void commit()));
  useEffect(() => {
    const objection = (closing: boolean) => objects(closing);
    objections.add(objection);
    return () => {
      objections.delete(objection);
      leave();
    };
  }, []);

  function onChange(event: { target: { value: string } }) {
    setTyped(event.target.value);
    setChecked(false);
    setRefusal(null);
    heldBackClose.current = false;
  }
  function ref(element: HTMLElement | null) {
    field.current = element;
  }
  const input = { ref, value: typed ?? saved, onChange, onBlur: commit };
  return { error: checked ? problem : null, commit, input };
}

type SavedTextProps = Omit<Setting<string>, "path"> & { placeholder: string; rows: number };

type Saving = Pick<ComponentProps<"textarea">, "onInput"> & { onSave(typed: string): Promise<void> };

export function SavedText({ label, hint, value, onSave, ...box }: SavedTextProps & Saving) {
  const { error, input } = useTyped(label, value, onSave);
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <textarea {...control} {...input} {...box} dir="auto" />}
    </Field>
  );
}

export function TextSetting({ path, ...field }: SavedTextProps & { path: string[] }) {
  return <SavedText {...field} onSave={(typed) => changeSetting(path, typed)} />;
}

type NumberSettingProps = Setting<number | null> & {
  range: readonly [number, number];
  /** Stored as a share, and shown as a percentage. */
  percent?: boolean;
};

/** An empty box puts back the default. */
export function NumberSetting({ path, label, hint, value, range, percent }: NumberSettingProps) {
  const scale = percent ? 100 : 1;
  function problemWith(typed: string): string | null {
    if (!typed.trim()) return null;
    const number = wholeNumber(typed, range);
    return number === null ? text.settings.wholeNumberBetween(...range) : null;
  }
  function save(typed: string) {
    const number = wholeNumber(typed, range);
    return changeSetting(path, number === null ? null : number / scale);
  }
  const saved = value === null ? "" : String(Math.round(value * scale));
  const { error, commit, input } = useTyped(label, saved, save, problemWith);
  return (
    <Field inline label={label} hint={hint} error={error}>
      {(control) => (
        <input
          {...control}
          {...input}
          placeholder={text.settings.automatic}
          onKeyDown={(event) => event.key === "Enter" && commit()}
        />
      )}
    </Field>
  );
}

export function SwitchSetting({ path, label, hint, value }: Setting<boolean>) {
  return (
    <Switch
      label={label}
      hint={hint}
      checked={value}
      onChange={(on) => changeSetting(path, on).catch(reportFailure)}
    />
  );
}

/** On, off, or left to the app. */
export function AutomaticSetting(props: Setting<boolean | null> & { automaticLabel?: string }) {
  const { path, label, hint, value, automaticLabel = text.settings.automatic } = props;
  return (
    <Field inline label={label} hint={hint}>
      {(control) => (
        <select
          {...control}
          value={String(value)}
          onChange={(event) => changeSetting(path, JSON.parse(event.target.value)).catch(reportFailure)}
        >
          <option value="null">{automaticLabel}</option>
          <option value="true">{text.settings.on}</option>
          <option value="false">{text.settings.off}</option>
        </select>
      )}
    </Field>
  );
}
