import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type FoldProps = { label: string; startsOpen?: boolean; onToggle?(open: boolean): void; children: ReactNode };

/** What it holds is not drawn until it is opened. */
export function Fold({ label, startsOpen = false, onToggle, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  function toggle() {
    setOpen(!open);
    onToggle?.(!open);
  }
  return (
    <div className="fold">
      <button type="button" className="fold-label" aria-expanded={open} onClick={toggle}>
        <ChevronRight />
        <span className="truncate">{label}</span>
      </button>
      {open && <div className="fold-content">{children}</div>}
    </div>
  );
}
