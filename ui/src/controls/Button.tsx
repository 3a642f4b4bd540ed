import type { ComponentProps, MouseEvent } from "react";
import "./Button.css";

type ButtonProps = ComponentProps<"button"> & {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "normal" | "small";
};

/** The first half of a double click may have sent the focus on. The second must not take it back. */
function leaveFocus(event: MouseEvent) {
  if (event.detail > 1) event.preventDefault();
}

export function Button({ variant = "secondary", size = "normal", className = "", ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button button-${variant} button-${size} ${className}`}
      onMouseDown={leaveFocus}
      {...rest}
    />
  );
}

/** A button whose only content is an icon. `label` is its name and its tooltip. */
export function IconButton({
  label,
  className = "",
  variant = "ghost",
  ...rest
}: ButtonProps & { label: string }) {
  return (
    <Button
      variant={variant}
      aria-label={label}
      title={label}
      className={`icon-button ${className}`}
      {...rest}
    />
  );
}
