import type { SessionId, SessionSummary } from "../api/types";
import { text } from "../text";
import { compareNames, formatMonth } from "../text/format";

/** A row that is `nested` stands under its project. */
export type ListRow = { heading: string } | { session: SessionSummary; nested?: true };

/** A list also holds projects and their files. */
export function isSpokenIn({ kind }: SessionSummary): boolean {
  return kind === "chat" || kind === "temporary";
}

export function isBlank(session: SessionSummary): boolean {
  return isSpokenIn(session) && session.messages === 0 && session.title === "";
}

function midnight(now: number, daysAgo: number): number {
  const day = new Date(now);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() - daysAgo).getTime();
}

/**
 * One shelf under its headings. A blank chat is the next one to be used, so it counts as today's.
 * A project's files are on its page, and are listed only in the trash.
 */
export function listRows(sessions: SessionSummary[], now: number, unfolded: SessionId[] = []): ListRow[] {
  const { temporary, pinned, projects, today, yesterday, week } = text.sessions.groups;
  const recent = [
    { heading: today, since: midnight(now, 0) },
    { heading: yesterday, since: midnight(now, 1) },
    { heading: week, since: midnight(now, 6) },
  ];
  // Formatting a month for each of thousands of chats would slow the launch.
  let month = { heading: "", since: Number.POSITIVE_INFINITY };
  function headingAt(time: number): string {
    const group = recent.find(({ since }) => time >= since);
    if (!group && time < month.since) {
      month = { heading: formatMonth(time, now), since: midnight(time, new Date(time).getDate() - 1) };
    }
    return (group ?? month).heading;
  }

  const groups = new Map<string, ListRow[]>(
    [temporary, pinned, projects, today].map((heading) => [heading, []]),
  );
  const named = projectsOf(sessions);
  const members = new Map<SessionId | null, ListRow[]>(named.map(({ id }) => [id, []]));
  for (const session of sessions) {
    if (session.kind === "project" || (session.kind === "file" && session.shelf !== "trash")) continue;
    const siblings = session.pinned ? undefined : members.get(session.project);
    if (siblings) {
      siblings.push({ session, nested: true });
      continue;
    }
    let heading = session.pinned ? pinned : isBlank(session) ? today : headingAt(session.updated_at);
    if (session.kind === "temporary") heading = temporary;
    const rows = groups.get(heading) ?? [];
    groups.set(heading, rows);
    if (isBlank(session)) rows.unshift({ session });
    else rows.push({ session });
  }
  // Folding a project must not hide that a reply has failed.
  const under = ({ id }: SessionSummary) =>
    (members.get(id) ?? []).filter(
      (row) => unfolded.includes(id) || ("session" in row && row.session.failed),
    );
  groups.set(
    projects,
    named.flatMap((session) => [{ session }, ...under(session)]),
  );
  return [...groups].flatMap(([heading, rows]) => (rows.length ? [{ heading }, ...rows] : []));
}

/** By name, so that each keeps its place. */
export function projectsOf(sessions: SessionSummary[]): SessionSummary[] {
  return sessions.filter(({ kind }) => kind === "project").sort((a, b) => compareNames(a.title, b.title));
}

export function sessionsOf(rows: ListRow[]): SessionSummary[] {
  return rows.flatMap((row) => ("session" in row ? [row.session] : []));
}

/** The row nearest to `from` that is not `leaving`, alone or with its project: itself, the next, or the one before. */
export function successor(listed: SessionSummary[], leaving: SessionSummary[], from: SessionId | undefined) {
  const gone = new Set(leaving.map(({ id }) => id));
  const stays = ({ id, project }: SessionSummary) => !gone.has(id) && !gone.has(project ?? "");
  const index = Math.max(
    0,
    listed.findIndex(({ id }) => id === from),
  );
  return listed.slice(index).find(stays) ?? listed.findLast(stays);
}
