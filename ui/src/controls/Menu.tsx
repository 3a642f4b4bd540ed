import { Menu as Base } from "@base-ui/react/menu";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import "./Menu.css";
import "./Switch.css";

type MenuProps = Omit<ComponentProps<typeof Base.Root>, "children"> & {
  /** The button that opens it. */
  trigger: ReactElement;
  align?: "start" | "end";
  /** Asked as it closes: whether the focus goes back to the trigger. */
  returnsFocus?(): boolean;
  children: ReactNode;
};

export function Menu({ trigger, align = "end", returnsFocus, children, ...rest }: MenuProps) {
  return (
    <Base.Root {...rest}>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner align={align} sideOffset={4} collisionPadding={8}>
          <Base.Popup className="menu" finalFocus={returnsFocus}>
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

type MenuItemProps = {
  onClick(): void;
  icon?: ReactNode;
  /** Quiet text at the far end, such as a shortcut. */
  hint?: string;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
};

export function MenuItem({ onClick, icon, hint, danger, disabled, children }: MenuItemProps) {
  return (
    <Base.Item className="menu-item" data-danger={danger} disabled={disabled} onClick={onClick}>
      {icon}
      <span className="truncate menu-item-label">{children}</span>
      {hint && <span className="muted">{hint}</span>}
    </Base.Item>
  );
}

type MenuSwitchProps = { checked: boolean; onChange(checked: boolean): void; children: ReactNode };

/** It leaves the menu open. */
export function MenuSwitch({ checked, onChange, children }: MenuSwitchProps) {
  return (
    <Base.CheckboxItem className="menu-item" checked={checked} onCheckedChange={(on) => onChange(on)}>
      <span className="truncate menu-item-label">{children}</span>
      <span className="switch" />
    </Base.CheckboxItem>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Base.Group>
      <Base.GroupLabel className="menu-group-label">{label}</Base.GroupLabel>
      {children}
    </Base.Group>
  );
}

export function MenuSeparator() {
  return <Base.Separator className="menu-separator" />;
}
