import { useEffect, useMemo, useRef, useState } from "react";
import type { SessionId, SessionSummary } from "../api/types";

const NONE: ReadonlySet<SessionId> = new Set();

/** Which of the listed chats are picked out, as files are in a file manager. Other kinds of row never are. */
export function useSelection(listed: SessionSummary[], current: SessionId | undefined) {
  const [ids, setIds] = useState(NONE);
  /** Where a range starts, and what was selected apart from that range. */
  const origin = useRef<{ anchor: SessionId; others: ReadonlySet<SessionId> } | null>(null);
  /** The chat that was just clicked open looks selected, so Ctrl and a click adds to it. */
  const clicked = useRef<SessionId | null>(null);
  const chats = useMemo(
    () => (ids.size ? listed.filter(({ id, kind }) => kind === "chat" && ids.has(id)) : []),
    [listed, ids],
  );

  function select(next: ReadonlySet<SessionId>) {
    clicked.current = null;
    setIds(next);
  }

  function clear() {
    origin.current = null;
    select(NONE);
  }

  useEffect(() => {
    if (clicked.current === current) return;
    clicked.current = null;
    origin.current = null;
    setIds(NONE);
  }, [current]);

  return {
    chats,
    has: ({ id, kind }: SessionSummary) => kind === "chat" && ids.has(id),
    clear,
    all: () => select(new Set(listed.map(({ id }) => id))),
    startAt(id: SessionId) {
      clear();
      clicked.current = id;
    },
    /** A move without Shift: the next range starts afresh, and adds to what is selected. */
    dropAnchor() {
      clicked.current = null;
      origin.current = null;
    },
    toggle(id: SessionId) {
      const next = new Set(ids);
      if (!next.delete(id)) next.add(id);
      if (clicked.current) next.add(clicked.current);
      origin.current = { anchor: id, others: next };
      select(next);
    },
    /** `from` starts the range if nothing has yet. */
    extend(from: SessionId, to: SessionId) {
      origin.current ??= { anchor: from, others: ids };
      const { anchor, others } = origin.current;
      const end = listed.findIndex(({ id }) => id === to);
      const anchored = listed.findIndex(({ id }) => id === anchor);
      const start = anchored < 0 ? end : anchored;
      const range = listed.slice(Math.min(start, end), Math.max(start, end) + 1);
      select(new Set([...others, ...range.map(({ id }) => id)]));
    },
  };
}
