import { ChevronRight, CircleAlert, Lock } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type PointerEvent, useState } from "react";
import type { Activity, SessionSummary, Shelf } from "../api/types";
import { showDialog } from "../app/dialogs";
import { lazyModule } from "../app/lazyModule";
import { text } from "../text";
import { titleOf, useActivity } from "./shelves";
import { unfold } from "./unfolded";

const SOURCES: Partial<Record<string, string>> = {
  chatgpt: "ChatGPT",
  "claude-ai": "Claude",
  "claude-code": "Claude Code",
  codex: "Codex",
  deepseek: "DeepSeek",
  gemini: "Gemini",
  grok: "Grok",
  jan: "Jan",
  librechat: "LibreChat",
  "lm-studio": "LM Studio",
  "open-webui": "Open WebUI",
  pi: "pi",
};
export const useMenus = lazyModule(() => import("./SessionMenu"));

function describeActivity(activity: Activity): string {
  if (activity.type === "compacting") return text.sessions.activity.compacting(activity.step, activity.steps);
  return text.sessions.activity[activity.type];
}

function describeContents(session: SessionSummary): string {
  const { kind, messages, files, source } = session;
  if (kind === "file") return text.sessions.projectFile;
  return [
    session.private && text.sessions.private,
    text.sessions.messages(messages),
    files && text.sessions.files(files),
    source && (SOURCES[source] ? text.sessions.from(SOURCES[source]) : text.sessions.imported),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Detail({ session }: { session: SessionSummary }) {
  const activity = useActivity(session);
  return (
    <span className="truncate session-detail" data-activity={activity?.type}>
      {session.failed && !activity && (
        <span className="session-failed">
          <CircleAlert aria-hidden />
          {text.sessions.failed}
          {" · "}
        </span>
      )}
      {activity ? describeActivity(activity) : describeContents(session)}
    </span>
  );
}

type SessionRowProps = {
  session: SessionSummary;
  /** What its menu acts on: this chat, or the selection that this chat is in. */
  chats: SessionSummary[];
  current: boolean;
  /** Undefined while no chat is. */
  selected: boolean | undefined;
  /** Of a project: its chats are listed under it. */
  unfolded: boolean;
  /** The list is one stop for Tab; the arrow keys move within it. */
  tabStop: boolean;
  onFocus(): void;
  onClick(event: MouseEvent): void;
  onPointerDown(event: PointerEvent): void;
  /** Says whether the key was used. */
  onKey(event: KeyboardEvent): boolean;
  onMoveTo(shelf: Shelf): void;
};

export function SessionRow(props: SessionRowProps) {
  const {
    session,
    chats,
    current,
    selected,
    unfolded,
    tabStop,
    onFocus,
    onClick,
    onPointerDown,
    onKey,
    onMoveTo,
  } = props;
  const isProject = session.kind === "project";
  const [menuOpen, setMenuOpen] = useState(false);
  const SessionMenu = useMenus()?.SessionMenu;
  const title = titleOf(session);
  const rename = () => session.kind !== "file" && showDialog({ name: "rename", session });

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "F2") rename();
    else if (event.altKey || !onKey(event)) return;
    event.preventDefault();
    // Escape would also close the drawer of a narrow window.
    event.stopPropagation();
  }

  return (
    <div className="session-row" data-current={current} data-selected={selected} data-kind={session.kind}>
      {isProject && (
        <button
          type="button"
          className="session-fold"
          aria-label={text.projects.chatsOf(title)}
          aria-expanded={unfolded}
          tabIndex={tabStop ? 0 : -1}
          onFocus={onFocus}
          onClick={() => unfold(session.id, !unfolded)}
        >
          <ChevronRight />
        </button>
      )}
      <button
        type="button"
        className="session-open"
        data-session={session.id}
        aria-current={current ? "page" : undefined}
        aria-pressed={selected}
        tabIndex={tabStop ? 0 : -1}
        onClick={onClick}
        onPointerDown={onPointerDown}
        onDoubleClick={({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey || rename()}
        onContextMenu={() => setMenuOpen(true)}
        onFocus={onFocus}
        onKeyDown={onKeyDown}
      >
        <span className="truncate" dir="auto" title={title}>
          {title}
        </span>
        {isProject && <span className="visually-hidden">{text.sessions.project}</span>}
        {isProject && session.private && <Lock role="img" aria-label={text.sessions.private} />}
        {!isProject && <Detail session={session} />}
      </button>
      {SessionMenu && (
        <SessionMenu
          session={session}
          chats={chats}
          tabStop={tabStop}
          open={menuOpen}
          onOpenChange={setMenuOpen}
          onRename={rename}
          onMoveTo={onMoveTo}
        />
      )}
    </div>
  );
}
