import { type ComponentProps, type FormEvent, type ReactNode, useId } from "react";
import { text } from "../text";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Field } from "./Field";

type OneFieldDialogProps = Pick<ComponentProps<typeof Dialog>, "title" | "onClose"> & {
  label: string;
  hint?: string;
  error?: string | null;
  submitLabel?: string;
  /** Says whether it worked. */
  onSubmit(value: string): Promise<boolean>;
  children(control: object): ReactNode;
};

export function OneFieldDialog({
  label,
  hint,
  error,
  submitLabel,
  onSubmit,
  children,
  ...dialog
}: OneFieldDialogProps) {
  const form = useId();

  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (await onSubmit(String(new FormData(event.currentTarget).get("value")).trim())) dialog.onClose();
  }

  const actions = (
    <>
      <Button onClick={dialog.onClose}>{text.common.cancel}</Button>
      <Button type="submit" form={form} variant="primary">
        {submitLabel ?? text.common.save}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} actions={actions}>
      <form id={form} onSubmit={submit}>
        <Field label={label} hint={hint} error={error}>
          {(control) => children({ ...control, name: "value", "data-autofocus": true })}
        </Field>
      </form>
    </Dialog>
  );
}
