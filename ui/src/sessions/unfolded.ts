import type { SessionId } from "../api/types";
import { observable } from "../app/observable";

const KEY = "unfolded-projects";

/** The projects whose chats the list shows. */
export const unfolded = observable<SessionId[]>(localStorage.getItem(KEY)?.split(" ") ?? []);

export function unfold(project: SessionId, open = true): void {
  if (unfolded.get().includes(project) === open) return;
  unfolded.set(open ? [...unfolded.get(), project] : unfolded.get().filter((id) => id !== project));
  localStorage.setItem(KEY, unfolded.get().join(" "));
}
