// Which chat is open, and the moves that change it.

import { toast } from "sonner";
import { call } from "../api/client";
import type { EntryId, SessionId, SessionSummary, Shelf } from "../api/types";
import { observable } from "../app/observable";
import { reportFailure } from "../app/report";
import { draftOf, firstWords } from "../composer/drafts";
import { text } from "../text";
import { groupByDate, isBlank, sessionsOf } from "./groups";
import { findSession, readShelves, shelves, titleOf } from "./shelves";

const LAST_OPEN = "last-open-chat";
const UNDO_MS = 10_000;

export type Opened = { session: SessionId; reveal: { entry: EntryId } | null; toWrite: boolean };

export const opened = observable<Opened | null>(null);

export function openSession(session: SessionId, how: Partial<Opened> = {}): void {
  localStorage.setItem(LAST_OPEN, session);
  opened.set({ session, reveal: null, toWrite: false, ...how });
}

export async function reopenLastSession(): Promise<void> {
  const id = localStorage.getItem(LAST_OPEN) ?? undefined;
  // At launch only the top of the list has been read.
  if (id && !findSession(shelves.get(), id)) await readShelves();
  const last = findSession(shelves.get(), id);
  const session = last && last.shelf !== "trash" ? last : shelves.get().active[0];
  if (session) openSession(session.id, { toWrite: true });
}

let starting = false;

/**
 * Leaves the open chat at once, so that no more is typed there. Then opens the blank chat, making one
 * only where there is none, unless the person has gone elsewhere meanwhile.
 */
export async function startSession(): Promise<void> {
  opened.set(null);
  if (starting) return;
  starting = true;
  try {
    await readShelves();
    const blank = shelves.get().active.find(isBlank)?.id;
    const session = blank ?? (await call("new_session", {}));
    if (!blank) await readShelves();
    const typed = firstWords.get();
    if (typed) draftOf(session).change((draft) => ({ text: draft.text + typed }));
    firstWords.set("");
    if (!opened.get()) openSession(session, { toWrite: true });
  } catch (error) {
    reportFailure(error);
  } finally {
    starting = false;
  }
}

function neighbour(step: 1 | -1): SessionSummary | undefined {
  const listed = sessionsOf(groupByDate(shelves.get().active, Date.now()));
  return listed[listed.findIndex(({ id }) => id === opened.get()?.session) + step];
}

export function openNeighbour(step: 1 | -1): void {
  const session = neighbour(step);
  if (session) openSession(session.id);
}

/** Reads the lists again after chats may have gone for good, and leaves the open one if it has. */
export async function leaveVanishedSession(): Promise<void> {
  await readShelves();
  if (findSession(shelves.get(), opened.get()?.session)) return;
  const next = shelves.get().active[0];
  if (next) openSession(next.id, { toWrite: true });
  else opened.set(null);
}

/** Archives, deletes or restores, and offers Undo. */
export async function shelve(session: SessionSummary, shelf: Shelf): Promise<void> {
  const leaving = shelf !== "active" && opened.get()?.session === session.id;
  const next = neighbour(1) ?? neighbour(-1);
  await call("shelve_session", { session: session.id, shelf });
  if (leaving && next) openSession(next.id);
  else if (leaving) opened.set(null);
  async function undo() {
    await call("shelve_session", { session: session.id, shelf: session.shelf });
    if (leaving) openSession(session.id);
  }
  toast(text.sessions.moved[shelf](titleOf(session)), {
    id: `shelved-${session.id}-${shelf}`,
    duration: UNDO_MS,
    action: { label: text.common.undo, onClick: () => void undo().catch(reportFailure) },
  });
}
