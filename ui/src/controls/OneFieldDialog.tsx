import { type ComponentProps, type FormEvent, type ReactNode, useId } from "react";
import { Dialog, FormActions } from "./Dialog";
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

  const actions = <FormActions form={form} submitLabel={submitLabel} onCancel={dialog.onClose} />;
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
