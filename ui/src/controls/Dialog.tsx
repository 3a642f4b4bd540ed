import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { text } from "../text";
import { Button, IconButton } from "./Button";
import "./Dialog.css";

type DialogProps = {
  title: string;
  onClose(): void;
  size?: "small" | "medium" | "large";
  /** Buttons along the bottom, the main one last. */
  actions?: ReactNode;
  role?: "dialog" | "alertdialog";
  className?: string;
  children: ReactNode;
};

/** Open for as long as it is rendered. Focus starts on the element marked `data-autofocus`, if any. */
export function Dialog(props: DialogProps) {
  const { title, onClose, size = "small", actions, role = "dialog", className = "", children } = props;
  const popup = useRef<HTMLDivElement>(null);
  return (
    <Base.Root open onOpenChange={(open) => open || onClose()}>
      <Base.Portal>
        <Base.Backdrop className="dialog-backdrop" forceRender />
        <Base.Popup
          ref={popup}
          role={role}
          className={`dialog dialog-${size} ${className}`}
          initialFocus={() => popup.current?.querySelector<HTMLElement>("[data-autofocus]") ?? popup.current}
        >
          <div className="dialog-header">
            <Base.Title dir="auto">{title}</Base.Title>
            <IconButton label={text.common.close} size="small" onClick={onClose}>
              <X />
            </IconButton>
          </div>
          <div className="dialog-body">{children}</div>
          {actions && <div className="dialog-actions">{actions}</div>}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

type FormActionsProps = {
  /** The id of the form in the dialog's body. */
  form: string;
  submitLabel?: string | undefined;
  disabled?: boolean;
  onCancel(): void;
};

export function FormActions({ form, submitLabel = text.common.save, disabled, onCancel }: FormActionsProps) {
  return (
    <>
      <Button onClick={onCancel}>{text.common.cancel}</Button>
      <Button type="submit" form={form} variant="primary" disabled={disabled}>
        {submitLabel}
      </Button>
    </>
  );
}

type ConfirmDialogProps = {
  title: string;
  confirmLabel: string;
  cancelLabel?: string;
  /** For what cannot be taken back. Focus then starts on Cancel. */
  danger?: boolean;
  /** It opens by itself. No button then starts with the focus, so that a key meant for elsewhere answers nothing. */
  unbidden?: boolean;
  /** Does not close the dialog by itself. */
  onConfirm(): void;
  onClose(): void;
  children: ReactNode;
};

export function ConfirmDialog(props: ConfirmDialogProps) {
  const {
    title,
    confirmLabel,
    cancelLabel = text.common.cancel,
    danger,
    unbidden,
    onConfirm,
    onClose,
    children,
  } = props;
  const actions = (
    <>
      <Button onClick={onClose} data-autofocus={danger || undefined}>
        {cancelLabel}
      </Button>
      <Button
        variant={danger ? "danger" : "primary"}
        onClick={onConfirm}
        data-autofocus={!unbidden || undefined}
      >
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog role="alertdialog" title={title} onClose={onClose} actions={actions}>
      <Base.Description render={<div />}>{children}</Base.Description>
    </Dialog>
  );
}
