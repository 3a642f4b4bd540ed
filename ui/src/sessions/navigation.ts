// Which chat is open, and the moves that change it.

import { toast } from "sonner";
import { call, onEvent } from "../api/client";
import type { SearchHit, SessionId, SessionSummary, Shelf } from "../api/types";
import { observable } from "../app/observable";
import { reportFailure } from "../app/report";
import { draftOf, handOverFirstWords } from "../composer/drafts";
import { text } from "../text";
import { groupByDate, isBlank, sessionsOf, successor } from "./groups";
import { findSession, shelves, titleOf, wholeShelves } from "./shelves";

const LAST_OPEN = "last-open-chat";
const UNDO_MS = 10_000;

export type Opened = { session: SessionId; reveal: SearchHit | null; toWrite: boolean };

export const opened = observable<Opened | null>(null);

export function openSession(session: SessionId, how: Partial<Opened> = {}): void {
  localStorage.setItem(LAST_OPEN, session);
  opened.set({ session, reveal: null, toWrite: false, ...how });
}

export async function reopenLastSession(): Promise<void> {
  const id = localStorage.getItem(LAST_OPEN) ?? undefined;
  // At launch only the top of the list has been read.
  if (id && !findSession(shelves.get(), id)) await wholeShelves();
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
    const session = (await findBlank()) ?? (await call("new_session", {}));
    handOverFirstWords(session);
    if (!opened.get()) openSession(session, { toWrite: true });
  } catch (error) {
    handOverFirstWords(null);
    reportFailure(error);
  } finally {
    starting = false;
  }
}

/** The list does not tell of a first message that is still in the queue. */
async function findBlank(): Promise<SessionId | undefined> {
  for (const { id } of (await wholeShelves()).active.filter(isBlank)) {
    const { summary, queue } = (await draftOf(id).describe()).view;
    if (isBlank(summary) && summary.shelf === "active" && queue.length === 0) return id;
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

/** Leaves the open chat if it has gone for good. */
async function leaveVanishedSession(): Promise<void> {
  const open = opened.get()?.session;
  const lists = await wholeShelves();
  if (!open || open !== opened.get()?.session || findSession(lists, open)) return;
  const next = lists.active[0];
  if (next) openSession(next.id, { toWrite: true });
  else opened.set(null);
}

onEvent((event) => {
  const deleted = event.type === "sessions_changed" && event.deleted.includes(opened.get()?.session ?? "");
  if (deleted || event.type === "library_changed") leaveVanishedSession().catch(reportFailure);
});

/** Archives, deletes or restores, and offers Undo. */
export async function shelve(moved: SessionSummary[], shelf: Shelf): Promise<void> {
  const listed = sessionsOf(groupByDate(shelves.get().active, Date.now()));
  const [first] = moved;
  if (!first || !(await move(moved, shelf))) return;
  // Chats are selected on one shelf at a time.
  const from = first.shelf;
  const left = shelf === "active" ? undefined : moved.find(({ id }) => id === opened.get()?.session);
  const next = left && successor(listed, moved, left.id);
  if (next) openSession(next.id);
  else if (left) opened.set(null);
  async function undo() {
    if ((await move(moved, from)) && left) openSession(left.id);
  }
  const words = text.sessions;
  toast(moved.length > 1 ? words.movedMany[shelf](moved.length) : words.moved[shelf](titleOf(first)), {
    id: `shelved-${first.id}-${shelf}`,
    duration: UNDO_MS,
    action: { label: text.common.undo, onClick: () => void undo().catch(reportFailure) },
  });
}

/** All of them, or none. Says whether they moved. */
async function move(sessions: SessionSummary[], shelf: Shelf): Promise<boolean> {
  try {
    await call("shelve_sessions", { sessions: sessions.map(({ id }) => id), shelf });
    return true;
  } catch (error) {
    reportFailure(error);
    return false;
  }
}
