// Which chat or project is open, and the moves that change it.

import { call, type Fields, onEvent } from "../api/client";
import type { SearchHit, SessionId, SessionSummary, Shelf } from "../api/types";
import { observable } from "../app/observable";
import { reportFailure, tell } from "../app/report";
import { draftOf, handOverFirstWords } from "../composer/drafts";
import { text } from "../text";
import type { Landing } from "../timeline/range";
import { isBlank, isSpokenIn, listRows, sessionsOf, successor } from "./groups";
import { findSession, shelves, titleOf, wholeShelves } from "./shelves";
import { unfolded } from "./unfolded";

const LAST_OPEN = "last-open-chat";
export const UNDO_MS = 10_000;

export type Opened = {
  session: SessionId;
  isProject: boolean;
  reveal: SearchHit | null;
  landing: Landing | null;
  toWrite: boolean;
};

type Beginning = Fields<"new_session">;

export const ORDINARY: Beginning = {};
/** It outlasts a failure, so that words meant for a temporary chat never go to one that is kept. */
let wanted = ORDINARY;
let starting = false;

export const opened = observable<Opened | null>(null);

export function openSession(session: SessionId, how: Partial<Opened> = {}): void {
  localStorage.setItem(LAST_OPEN, session);
  if (!starting) wanted = ORDINARY;
  const isProject = findSession(shelves.get(), session)?.kind === "project";
  opened.set({ session, isProject, reveal: null, landing: null, toWrite: false, ...how });
}

/** Also one that the list has yet to hear of. */
export function openProject(project: SessionId): void {
  openSession(project, { isProject: true });
}

const firstChat = () => shelves.get().active.find(({ kind }) => kind === "chat");
const listedNow = () => sessionsOf(listRows(shelves.get().active, Date.now(), unfolded.get()));

export async function reopenLastSession(): Promise<void> {
  const id = localStorage.getItem(LAST_OPEN) ?? undefined;
  // At launch only the top of the list has been read.
  if (id && !findSession(shelves.get(), id)) await wholeShelves();
  const last = findSession(shelves.get(), id);
  const session = last && last.shelf !== "trash" ? last : firstChat();
  if (session) openSession(session.id, { toWrite: true });
}

/**
 * Leaves the open chat at once, so that no more is typed there. Then opens the blank chat, making one
 * only where there is none, unless the person has gone elsewhere meanwhile.
 */
export async function startSession(beginning = wanted): Promise<void> {
  wanted = beginning;
  opened.set(null);
  if (starting) return;
  starting = true;
  try {
    const session = await blankAsWanted();
    wanted = ORDINARY;
    handOverFirstWords(session);
    if (!opened.get()) openSession(session, { toWrite: true });
  } catch (error) {
    handOverFirstWords(null);
    reportFailure(error);
  } finally {
    starting = false;
  }
}

async function blankAsWanted(): Promise<SessionId> {
  const asked = wanted;
  const session = (await findBlank(asked)) ?? (await call("new_session", asked));
  return asked === wanted ? session : blankAsWanted();
}

/** The list does not tell of a first message that is still in the queue. */
async function findBlank({ project, temporary }: Beginning): Promise<SessionId | undefined> {
  const fits = (chat: SessionSummary) =>
    isBlank(chat) && chat.kind === (temporary ? "temporary" : "chat") && chat.project === (project ?? null);
  for (const { id } of (await wholeShelves()).active.filter(fits)) {
    const { summary, queue } = (await draftOf(id).describe()).view;
    if (fits(summary) && summary.shelf === "active" && queue.length === 0) return id;
  }
}

function neighbour(step: 1 | -1): SessionSummary | undefined {
  const listed = listedNow();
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
  if (open && open === opened.get()?.session && !findSession(lists, open)) leave();
}

function leave(): void {
  const next = firstChat();
  if (next) openSession(next.id, { toWrite: true });
  else opened.set(null);
}

onEvent((event) => {
  const deleted = event.type === "sessions_changed" && event.deleted.includes(opened.get()?.session ?? "");
  if (deleted || event.type === "library_changed") leaveVanishedSession().catch(reportFailure);
});

/** It is left first, so that nothing on screen asks for it afterwards. */
export async function closeTemporary(session: SessionId): Promise<void> {
  if (opened.get()?.session === session) leave();
  await call("close_temporary", { session });
  tell(text.chat.ties.temporary.closed);
}

/** Archives, deletes or restores, and offers Undo. */
export async function shelve(moved: SessionSummary[], shelf: Shelf): Promise<void> {
  const listed = listedNow().filter(isSpokenIn);
  const [first] = moved;
  if (!first || !(await move(moved, shelf))) return;
  // Chats are selected on one shelf at a time.
  const from = first.shelf;
  const open = findSession(shelves.get(), opened.get()?.session);
  const left = shelf !== "active" && moved.some(({ id }) => id === open?.id || id === open?.project) && open;
  const next = left && successor(listed, moved, left.id);
  if (next) openSession(next.id);
  else if (left) opened.set(null);
  async function undo() {
    if ((await move(moved, from)) && left) openSession(left.id);
  }
  const words = text.sessions;
  const wordOne = first.kind === "file" && shelf === "active" ? words.fileIsBack : words.moved[shelf];
  tell(moved.length > 1 ? words.movedMany[shelf](moved.length) : wordOne(titleOf(first)), {
    description: first.kind === "project" ? words.withMembers : undefined,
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
