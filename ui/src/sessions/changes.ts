import type { SessionId, SessionSummary, Shelf } from "../api/types";
import { unlessEqual } from "../chat/unlessEqual";

export type Shelves = Record<Shelf, SessionSummary[]>;
/** The newest row of each chat that changed, oldest chat first. Null is one that is gone for good. */
export type Changes = Map<SessionId, SessionSummary | null>;

/** The engine's order: pinned chats first, then the most recently spoken in. */
function compare(one: SessionSummary, other: SessionSummary): number {
  return Number(other.pinned) - Number(one.pinned) || other.updated_at - one.updated_at;
}

/** Whatever has not changed keeps its identity, be it a row, a list or the whole. */
export function withChanges(shelves: Shelves, changes: Changes): Shelves {
  const active = listWithChanges(shelves.active, "active", changes);
  const archived = listWithChanges(shelves.archived, "archived", changes);
  const trash = listWithChanges(shelves.trash, "trash", changes);
  const same = active === shelves.active && archived === shelves.archived && trash === shelves.trash;
  return same ? shelves : { active, archived, trash };
}

function listWithChanges(list: SessionSummary[], shelf: Shelf, changes: Changes): SessionSummary[] {
  const arriving = new Map<SessionId, SessionSummary>();
  for (const row of changes.values()) if (row?.shelf === shelf) arriving.set(row.id, row);

  const staying: SessionSummary[] = [];
  for (const row of list) {
    const changed = arriving.get(row.id);
    if (changed && compare(row, changed) === 0) {
      staying.push(unlessEqual(row, changed));
      arriving.delete(row.id);
    } else if (!changes.has(row.id)) {
      staying.push(row);
    }
  }
  // Of two chats with the same time, the engine lists the later made first.
  const merged = merge([...arriving.values()].reverse().sort(compare), staying);
  return merged.length === list.length && merged.every((row, index) => row === list[index]) ? list : merged;
}

function merge(arriving: SessionSummary[], staying: SessionSummary[]): SessionSummary[] {
  const merged: SessionSummary[] = [];
  let placed = 0;
  for (const row of staying) {
    for (let next = arriving[placed]; next && compare(next, row) <= 0; next = arriving[++placed])
      merged.push(next);
    merged.push(row);
  }
  return merged.concat(arriving.slice(placed));
}
