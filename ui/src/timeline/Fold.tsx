import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type FoldProps = {
  label: string;
  /** Follows the label, and is never cut. */
  note?: string | undefined;
  startsOpen?: boolean;
  /** Each new one opens it. */
  opensFor?: object | undefined;
  onToggle?(open: boolean): void;
  children: ReactNode;
};

/** What it holds is not drawn until it is opened. */
export function Fold({ label, note, startsOpen = false, opensFor, onToggle, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  const [openedFor, setOpenedFor] = useState<object>();
  if (opensFor && opensFor !== openedFor) {
    setOpenedFor(opensFor);
    setOpen(true);
  }
  function toggle() {
    setOpen(!open);
    onToggle?.(!open);
  }
  return (
    <div className="fold">
      <button type="button" className="fold-label" aria-expanded={open} onClick={toggle}>
        <ChevronRight />
        <span className="truncate">{label}</span>
        {note && <span className="fold-note">{note}</span>}
      </button>
      {open && <div className="fold-content">{children}</div>}
    </div>
  );
}
