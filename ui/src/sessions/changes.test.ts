import { expect, test } from "vitest";
import type { SessionId, SessionSummary, Shelf } from "../api/types";
import { type Changes, type Shelves, withChanges } from "./changes";

const SHELVES: Shelf[] = ["active", "archived", "trash"];

function chat(id: string, updated_at: number, more: Partial<SessionSummary> = {}): SessionSummary {
  const usual = { title: id, messages: 2, files: 0, source: null, activity: null, failed: false };
  return {
    id,
    updated_at,
    pinned: false,
    shelf: "active",
    kind: "chat",
    project: null,
    private: false,
    ...usual,
    ...more,
  };
}

/** As the engine lists them, given the chats in the order in which they were made. */
function sorted(chats: Iterable<SessionSummary>): Shelves {
  const all = [...chats].reverse().sort((a, b) => +b.pinned - +a.pinned || b.updated_at - a.updated_at);
  const on = (shelf: Shelf) => all.filter((row) => row.shelf === shelf);
  return { active: on("active"), archived: on("archived"), trash: on("trash") };
}

const changesOf = (...rows: SessionSummary[]): Changes => new Map(rows.map((row) => [row.id, row]));

test.each([1, 2, 3])("any changes give the lists that a full sort gives (seed %i)", (seed) => {
  let state = seed;
  function below(limit: number): number {
    state = (state * 48271) % 0x7fffffff;
    return state % limit;
  }
  const library = new Map<SessionId, SessionSummary>();
  let shelves = sorted([]);
  for (let round = 0; round < 200; round++) {
    const changes: Changes = new Map();
    for (let left = below(6); left > 0; left--) {
      const number = below(30);
      // No two chats share a time, since a row does not tell which was made first.
      const time = below(50) * 30 + number;
      const old = library.get(`chat ${number}`) ?? chat(`chat ${number}`, time);
      const row = [
        { ...old, updated_at: time },
        { ...old, pinned: !old.pinned },
        { ...old, shelf: SHELVES[below(3)] ?? "active" },
        { ...old, title: `Title ${round}` },
      ][below(5)];
      changes.set(old.id, row ?? null);
      if (row) library.set(old.id, row);
      else library.delete(old.id);
    }
    shelves = withChanges(shelves, changes);
    expect(shelves, `round ${round}`).toEqual(sorted(library.values()));
  }
});

test("of chats with the same time the later made comes first, and a new title moves none", () => {
  const [first, second, third] = [chat("first", 5), chat("second", 5), chat("third", 5)];
  const shelves = withChanges(sorted([first]), changesOf(second, third));
  expect(shelves.active).toEqual([third, second, first]);
  const renamed = { ...first, title: "Renamed" };
  expect(withChanges(shelves, changesOf(renamed)).active).toEqual([third, second, renamed]);
});

test("what has not changed keeps its identity", () => {
  const shelves = sorted([chat("old", 1), chat("new", 2), chat("kept", 3, { shelf: "archived" })]);
  expect(withChanges(shelves, changesOf(chat("old", 1)).set("unknown", null))).toBe(shelves);
  const changed = withChanges(shelves, changesOf(chat("old", 4)));
  expect(changed.archived).toBe(shelves.archived);
  expect(changed.active[1]).toBe(shelves.active[0]);
});
