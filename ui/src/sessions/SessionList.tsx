import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { SessionId, SessionSummary } from "../api/types";
import { useToday } from "../app/today";
import { groupByDate, type ListRow, sessionsOf } from "./groups";
import { SessionRow } from "./SessionRow";

const HEADING_HEIGHT = 38;
const SESSION_HEIGHT = 54;
const PAGE = 10;

function indexOf(rows: ListRow[], id: SessionId | undefined): number {
  return rows.findIndex((row) => "session" in row && row.session.id === id);
}

export function SessionList({ sessions, current }: { sessions: SessionSummary[]; current?: SessionId }) {
  const scroller = useRef<HTMLDivElement>(null);
  const today = useToday();
  const rows = useMemo(() => groupByDate(sessions, today), [sessions, today]);
  const [focused, setFocused] = useState<SessionId>();
  // Row 0 is a heading.
  const tabStop = [indexOf(rows, focused), indexOf(rows, current)].find((index) => index >= 0) ?? 1;
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index] && "heading" in rows[index] ? HEADING_HEIGHT : SESSION_HEIGHT),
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
  useEffect(() => bringIntoView(current), [current]);

  function move(from: SessionSummary, key: string): boolean {
    const listed = sessionsOf(rows);
    const steps: Partial<Record<string, number>> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE,
      PageUp: -PAGE,
      End: listed.length,
      Home: -listed.length,
    };
    const to = listed[Math.max(0, Math.min(listed.length - 1, listed.indexOf(from) + (steps[key] ?? 0)))];
    if (!to || to === from) return false;
    flushSync(() => setFocused(to.id));
    scroller.current?.querySelector<HTMLElement>(`[data-session="${CSS.escape(to.id)}"]`)?.focus();
    return true;
  }

  return (
    <div ref={scroller} className="session-list">
      <ul style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ key, index, start, size }) => {
          const row = rows[index];
          if (!row) return null;
          return (
            <li key={key} style={{ top: start, height: size }}>
              {"heading" in row ? (
                <h2 className="session-heading">{row.heading}</h2>
              ) : (
                <SessionRow
                  session={row.session}
                  current={row.session.id === current}
                  tabStop={index === tabStop}
                  onFocus={() => setFocused(row.session.id)}
                  onMove={(key) => move(row.session, key)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
