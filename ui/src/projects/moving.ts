import { toast } from "sonner";
import { call } from "../api/client";
import type { SessionId, SessionSummary } from "../api/types";
import { reportFailure } from "../app/report";
import { UNDO_MS } from "../sessions/navigation";
import { findSession, shelves, titleOf } from "../sessions/shelves";
import { text } from "../text";

const words = text.projects.move;

export type Destination = Pick<SessionSummary, "id" | "title" | "private"> | null;

/** What a sentence needs to name them. */
export function named(chats: SessionSummary[]): [count: number, title: string] {
  return [chats.length, chats[0] ? titleOf(chats[0]) : ""];
}

const move = (chats: SessionSummary[], project: SessionId | null) =>
  call("move_sessions", { sessions: chats.map(({ id }) => id), project });

/** Into a project or out of theirs, and offers Undo. */
export async function moveChats(chats: SessionSummary[], to: Destination): Promise<void> {
  const moved = chats.filter(({ project }) => project !== (to?.id ?? null));
  if (moved.length === 0) return;
  const origins = [...new Set(moved.map(({ project }) => project))];
  const from = (origin: SessionId | null) => moved.filter(({ project }) => project === origin);
  const losesWall = (origin: SessionId | null) =>
    findSession(shelves.get(), origin ?? undefined)?.private && from(origin).some((chat) => !chat.private);
  await move(moved, to?.id ?? null);
  async function undo() {
    for (const origin of origins) await move(from(origin), origin);
  }
  toast(to ? words.done(...named(moved), to.title) : words.doneOut(...named(moved)), {
    description: !to?.private && origins.some(losesWall) ? words.noLongerPrivate : undefined,
    duration: UNDO_MS,
    action: { label: text.common.undo, onClick: () => void undo().catch(reportFailure) },
  });
}
