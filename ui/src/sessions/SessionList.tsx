import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import {
  type KeyboardEvent,
  type MouseEvent,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { SessionId, SessionSummary, Shelf } from "../api/types";
import { isPressed } from "../app/commands";
import { showDialog } from "../app/dialogs";
import { lazyModule } from "../app/lazyModule";
import { useObserved } from "../app/observable";
import { reportFailure } from "../app/report";
import { useToday } from "../app/today";
import { openProjectFile } from "../files/openFile";
import { text } from "../text";
import { type ListRow, listRows, sessionsOf, successor } from "./groups";
import { openSession, shelve } from "./navigation";
import { SessionRow, useMenus } from "./SessionRow";
import { unfold, unfolded } from "./unfolded";
import { useSelection } from "./useSelection";

const HEADING_HEIGHT = 38;
const SESSION_HEIGHT = 54;
const PROJECT_HEIGHT = 36;
const STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

const useDragging = lazyModule(() => import("../projects/dragging"));

function heightOf(row: ListRow | undefined): number {
  if (!row || "heading" in row) return HEADING_HEIGHT;
  return row.session.kind === "project" ? PROJECT_HEIGHT : SESSION_HEIGHT;
}

/** The project that a chat joins when it is dropped on this row. */
function projectAt(row: ListRow): SessionId | undefined {
  if ("heading" in row) return undefined;
  return row.session.kind === "project" ? row.session.id : (row.session.project ?? undefined);
}

function indexOf(rows: ListRow[], id: SessionId | undefined): number {
  return rows.findIndex((row) => "session" in row && row.session.id === id);
}

type SessionListProps = {
  sessions: SessionSummary[];
  current?: SessionId;
  /** Every row is about to go, so the focus needs another place. */
  onEmptying(): void;
};

export function SessionList({ sessions, current, onEmptying }: SessionListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const today = useToday();
  const open = useObserved(unfolded);
  const rows = useMemo(() => listRows(sessions, today, open), [sessions, today, open]);
  const listed = useMemo(() => sessionsOf(rows), [rows]);
  const selection = useSelection(listed, current);
  const selecting = selection.chats.length > 0;
  const SelectionBar = useMenus()?.SelectionBar;
  const dragChats = useDragging()?.dragChats;
  const [focused, setFocused] = useState<SessionId>();
  // Row 0 is a heading.
  const tabStop = [indexOf(rows, focused), indexOf(rows, current)].find((index) => index >= 0) ?? 1;
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(rows[index]),
    getItemKey: useCallback(
      (index: number) => {
        const row = rows[index];
        return row && "session" in row ? row.session.id : (row?.heading ?? index);
      },
      [rows],
    ),
    // The tab stop stays in the page when it scrolls out of view, and so keeps the focus.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), tabStop])].sort((a, b) => a - b),
      [tabStop],
    ),
    overscan: 4,
    scrollPaddingStart: HEADING_HEIGHT,
  });

  const bringIntoView = useEffectEvent((id: SessionId | undefined) => {
    const index = indexOf(rows, id);
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  const currentProject = useMemo(
    () => sessions.find(({ id }) => id === current)?.project,
    [sessions, current],
  );
  useEffect(() => {
    if (current && currentProject) unfold(currentProject);
  }, [current, currentProject]);
  const shown = indexOf(rows, current) >= 0 ? current : undefined;
  useEffect(() => bringIntoView(shown), [shown]);

  function focus(id: SessionId) {
    flushSync(() => setFocused(id));
    scroller.current?.querySelector<HTMLElement>(`[data-session="${CSS.escape(id)}"]`)?.focus();
  }

  function moveTo(chats: SessionSummary[], shelf: Shelf) {
    const next = successor(listed, chats, focused);
    if (next) focus(next.id);
    else onEmptying();
    selection.clear();
    shelve(chats, shelf).catch(reportFailure);
  }

  function clearFromBar() {
    const stop = rows[tabStop];
    if (stop && "session" in stop) focus(stop.session.id);
    selection.clear();
  }

  const actedOn = (session: SessionSummary) => (selection.has(session) ? selection.chats : [session]);

  function click({ id, kind }: SessionSummary, event: MouseEvent) {
    // WebKit on macOS gives a clicked button no focus.
    focus(id);
    if (event.shiftKey) selection.extend(current ?? id, id);
    else if (event.ctrlKey || event.metaKey) selection.toggle(id);
    else if (kind === "file") openProjectFile(id).catch(reportFailure);
    else {
      selection.startAt(id);
      openSession(id);
    }
  }

  function press(session: SessionSummary, event: KeyboardEvent): boolean {
    const { key } = event;
    const adding = event.ctrlKey || event.metaKey;
    const [inward, outward] = text.rightToLeft ? ["ArrowLeft", "ArrowRight"] : ["ArrowRight", "ArrowLeft"];
    if (key === "Delete" && session.kind === "temporary" && !selecting)
      showDialog({ name: "close-temporary", session: session.id });
    else if (key === "Delete" && session.shelf !== "trash")
      moveTo(selecting ? selection.chats : [session], "trash");
    else if (key === "Escape" && selecting) selection.clear();
    else if (adding && (key === " " || key === "Enter")) selection.toggle(session.id);
    else if (isPressed("CmdOrCtrl+A", event.nativeEvent)) selection.all();
    else if (session.kind === "project" && (key === inward || key === outward))
      unfold(session.id, key === inward);
    else if (key === outward && session.project && indexOf(rows, session.project) >= 0)
      focus(session.project);
    else return step(session, event);
    return true;
  }

  function step(from: SessionSummary, { key, shiftKey }: KeyboardEvent): boolean {
    const steps = STEPS[key];
    const to = steps && listed[Math.max(0, Math.min(listed.length - 1, listed.indexOf(from) + steps))];
    if (!to) return false;
    if (shiftKey) selection.extend(from.id, to.id);
    else selection.dropAnchor();
    focus(to.id);
    return true;
  }

  return (
    <>
      <div ref={scroller} className="session-list">
        <ul style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ key, index, start, size }) => {
            const row = rows[index];
            if (!row) return null;
            return (
              <li
                key={key}
                style={{ top: start, height: size }}
                data-project={projectAt(row)}
                data-nested={"nested" in row || undefined}
              >
                {"heading" in row ? (
                  <h2 className="session-heading">{row.heading}</h2>
                ) : (
                  <SessionRow
                    session={row.session}
                    chats={actedOn(row.session)}
                    selected={selecting ? selection.has(row.session) : undefined}
                    current={row.session.id === current}
                    unfolded={open.includes(row.session.id)}
                    tabStop={index === tabStop}
                    onFocus={() => setFocused(row.session.id)}
                    onClick={(event) => click(row.session, event)}
                    onPointerDown={(event) => dragChats?.(event, actedOn(row.session), selection.clear)}
                    onKey={(event) => press(row.session, event)}
                    onMoveTo={(shelf) => moveTo(actedOn(row.session), shelf)}
                  />
                )}
              </li>
            );
          })}
        </ul>
      </div>
      {selecting && SelectionBar && (
        <SelectionBar
          chats={selection.chats}
          onMoveTo={(shelf) => moveTo(selection.chats, shelf)}
          onClear={clearFromBar}
        />
      )}
    </>
  );
}
