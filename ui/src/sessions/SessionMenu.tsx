import {
  Archive,
  ArchiveRestore,
  Download,
  Ellipsis,
  FolderInput,
  MessageSquarePlus,
  Pencil,
  Pin,
  PinOff,
  Trash2,
  X,
} from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { call } from "../api/client";
import type { SessionSummary, Shelf } from "../api/types";
import { announce } from "../app/announce";
import { showDialog } from "../app/dialogs";
import { reportFailure } from "../app/report";
import { Button, IconButton } from "../controls/Button";
import { Menu, MenuItem, MenuSeparator } from "../controls/Menu";
import { text } from "../text";
import { startSession } from "./navigation";
import { titleOf } from "./shelves";

const words = text.sessions;
/** A held arrow key changes the count faster than it can be spoken. */
const ANNOUNCE_AFTER_MS = 300;

type Move = { to: Shelf; label: string; icon: ReactNode };

function movesFrom(shelf: Shelf): Move[] {
  const unarchive: Move = { to: "active", label: words.unarchive, icon: <ArchiveRestore /> };
  const remove: Move = { to: "trash", label: text.common.delete, icon: <Trash2 /> };
  if (shelf === "active") return [{ to: "archived", label: words.archive, icon: <Archive /> }, remove];
  return shelf === "archived" ? [unarchive, remove] : [{ ...unarchive, label: words.restore }];
}

/** Only a chat is archived, and a temporary one goes to no shelf. */
function movesOf({ kind, shelf }: SessionSummary): Move[] {
  if (kind === "temporary") return [];
  return movesFrom(shelf).filter(({ to }) => kind === "chat" || to !== "archived");
}

const mayJoinProject = ({ kind, shelf }: SessionSummary) => kind === "chat" && shelf !== "trash";

function exportChats(chats: SessionSummary[]): void {
  if (chats.length === 1) showDialog({ name: "export", session: chats[0] });
  else showDialog({ name: "export", part: { sessions: chats.map(({ id }) => id) } });
}

type SessionMenuProps = {
  session: SessionSummary;
  /** What it acts on: this chat, or the selection that this chat is in. */
  chats: SessionSummary[];
  tabStop: boolean;
  open: boolean;
  onOpenChange(open: boolean): void;
  onRename(): void;
  onMoveTo(shelf: Shelf): void;
};

export function SessionMenu(props: SessionMenuProps) {
  const { session, chats, tabStop, open, onOpenChange, onRename, onMoveTo } = props;
  const { kind, shelf } = session;
  const alone = chats.length === 1;
  // A deleted project would be exported without its chats and files.
  const exportable = kind !== "file" && !(kind === "project" && shelf === "trash");
  /** A move waits until the menu has closed, which would take back the focus that the list hands on. */
  const chosen = useRef<Shelf | null>(null);
  useEffect(() => {
    if (open) chosen.current = null;
  }, [open]);
  const togglePin = () =>
    call("pin_session", { session: session.id, pinned: !session.pinned }).catch(reportFailure);
  const hint = alone ? undefined : words.chats(chats.length);
  const label = words.options(hint ?? titleOf(session));
  return (
    <Menu
      open={open}
      onOpenChange={onOpenChange}
      onOpenChangeComplete={(isOpen) => !isOpen && chosen.current && onMoveTo(chosen.current)}
      returnsFocus={() => !chosen.current}
      align="start"
      trigger={
        <IconButton label={label} size="small" tabIndex={tabStop ? 0 : -1}>
          <Ellipsis />
        </IconButton>
      }
    >
      {kind === "project" && shelf !== "trash" && (
        <MenuItem icon={<MessageSquarePlus />} onClick={() => startSession({ project: session.id })}>
          {text.projects.newChat}
        </MenuItem>
      )}
      {alone && kind === "chat" && shelf === "active" && (
        <MenuItem icon={session.pinned ? <PinOff /> : <Pin />} onClick={togglePin}>
          {session.pinned ? words.unpin : words.pin}
        </MenuItem>
      )}
      {alone && kind !== "file" && (
        <MenuItem icon={<Pencil />} onClick={onRename}>
          {words.rename}
        </MenuItem>
      )}
      {mayJoinProject(session) && (
        <MenuItem icon={<FolderInput />} hint={hint} onClick={() => showDialog({ name: "move", chats })}>
          {text.projects.move.action}
        </MenuItem>
      )}
      {exportable && (
        <MenuItem icon={<Download />} hint={hint} onClick={() => exportChats(chats)}>
          {words.export}
        </MenuItem>
      )}
      {kind !== "file" && <MenuSeparator />}
      {kind === "temporary" && (
        <MenuItem
          icon={<X />}
          danger
          onClick={() => showDialog({ name: "close-temporary", session: session.id })}
        >
          {text.chat.ties.temporary.close}
        </MenuItem>
      )}
      {movesOf(session).map(({ to, label, icon }) => (
        <MenuItem
          key={to}
          icon={icon}
          hint={hint}
          danger={to === "trash"}
          onClick={() => {
            chosen.current = to;
          }}
        >
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

type SelectionBarProps = { chats: SessionSummary[]; onMoveTo(shelf: Shelf): void; onClear(): void };

/** Below the list, so that no row moves as it comes and goes. */
export function SelectionBar({ chats, onMoveTo, onClear }: SelectionBarProps) {
  const count = words.selected(chats.length);
  useEffect(() => {
    const timer = setTimeout(() => announce(count), ANNOUNCE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [count]);
  return (
    <section
      className="selection-bar"
      aria-label={words.selection}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.stopPropagation();
        onClear();
      }}
    >
      <span className="truncate">{count}</span>
      <IconButton label={words.clearSelection} size="small" onClick={onClear}>
        <X />
      </IconButton>
      <div className="selection-actions">
        {chats.every(mayJoinProject) && (
          <Button size="small" onClick={() => showDialog({ name: "move", chats })}>
            {text.projects.move.short}
          </Button>
        )}
        <Button size="small" onClick={() => exportChats(chats)}>
          {words.export}
        </Button>
        {movesFrom(chats[0]?.shelf ?? "active").map(({ to, label }) => (
          <Button key={to} size="small" onClick={() => onMoveTo(to)}>
            {label}
          </Button>
        ))}
      </div>
    </section>
  );
}
