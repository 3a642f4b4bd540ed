// The chat lists, kept current by the engine's events.

import { call, onEvent } from "../api/client";
import type { Activity, SessionId, SessionSummary, Shelf } from "../api/types";
import { observable, useObserved } from "../app/observable";
import { reportFailure } from "../app/report";
import { text } from "../text";
import { type Changes, type Shelves, withChanges } from "./changes";

/** An import changes the list many times a second. */
const REST_BETWEEN_CHANGES_MS = 100;

export const shelves = observable<Shelves>({ active: [], archived: [], trash: [] });
/** Events outrun the lists, so what they said last is laid over each. */
const activities = observable(new Map<SessionId, Activity | null>());
const unapplied: Changes = new Map();
let resting = false;
/** What has changed since the newest read began, while that is in flight. It may or may not include them. */
let overtaking: Changes | null = null;
let wholeRead: Promise<void> | null = null;

/** With a limit, only the top of each. */
export async function readShelves(limit: number | null): Promise<void> {
  const changes: Changes = new Map();
  overtaking = changes;
  const list = (shelf: Shelf) => call("list_sessions", { shelf, limit });
  try {
    const [active, archived, trash] = await Promise.all([list("active"), list("archived"), list("trash")]);
    if (overtaking !== changes) return;
    unapplied.clear();
    shelves.set(withChanges({ active, archived, trash }, changes));
  } finally {
    if (overtaking === changes) overtaking = null;
  }
}

/** The whole lists. They are read once, and again only after a failure or a change of the whole library. */
export async function wholeShelves(): Promise<Shelves> {
  wholeRead ??= readShelves(null);
  const read = wholeRead;
  try {
    await read;
  } catch (error) {
    if (wholeRead === read) wholeRead = null;
    throw error;
  }
  if (wholeRead !== read) return wholeShelves();
  applyChanges();
  return shelves.get();
}

function applyChanges(): void {
  if (unapplied.size === 0) return;
  const changed = withChanges(shelves.get(), unapplied);
  unapplied.clear();
  if (changed !== shelves.get()) shelves.set(changed);
}

function applyThenRest(): void {
  resting = unapplied.size > 0;
  applyChanges();
  if (resting) setTimeout(applyThenRest, REST_BETWEEN_CHANGES_MS);
}

function note(id: SessionId, row: SessionSummary | null): void {
  unapplied.set(id, row);
  overtaking?.set(id, row);
}

onEvent((event) => {
  if (event.type === "sessions_changed") {
    for (const row of event.changed) note(row.id, row);
    for (const id of event.deleted) note(id, null);
    if (!resting) applyThenRest();
  }
  if (event.type === "library_changed") {
    wholeRead = null;
    wholeShelves().catch(reportFailure);
  }
  if (event.type === "activity_changed")
    activities.set(new Map(activities.get()).set(event.session, event.activity));
});

export function useActivity(session: SessionSummary): Activity | null {
  const reported = useObserved(activities).get(session.id);
  return reported === undefined ? session.activity : reported;
}

export function findSession({ active, archived, trash }: Shelves, id: SessionId | undefined) {
  const has = (session: SessionSummary) => session.id === id;
  return active.find(has) ?? archived.find(has) ?? trash.find(has);
}

export function titleOf(session: { title: string }): string {
  return session.title || text.common.untitled;
}
