import type { SessionId, SessionSummary } from "../api/types";
import { text } from "../text";
import { formatMonth } from "../text/format";

export type ListRow = { heading: string } | { session: SessionSummary };

export function isBlank(session: SessionSummary): boolean {
  return session.messages === 0 && session.title === "";
}

function midnight(now: number, daysAgo: number): number {
  const day = new Date(now);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() - daysAgo).getTime();
}

/** The chats under their headings. A blank chat is the next one to be used, so it counts as today's. */
export function groupByDate(sessions: SessionSummary[], now: number): ListRow[] {
  const { pinned, today, yesterday, week } = text.sessions.groups;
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

  const groups = new Map<string, ListRow[]>([pinned, today].map((heading) => [heading, []]));
  for (const session of sessions) {
    const heading = session.pinned ? pinned : isBlank(session) ? today : headingAt(session.updated_at);
    const rows = groups.get(heading) ?? [];
    groups.set(heading, rows);
    if (isBlank(session)) rows.unshift({ session });
    else rows.push({ session });
  }
  return [...groups].flatMap(([heading, rows]) => (rows.length ? [{ heading }, ...rows] : []));
}

export function sessionsOf(rows: ListRow[]): SessionSummary[] {
  return rows.flatMap((row) => ("session" in row ? [row.session] : []));
}

/** The chat nearest to `from` that is not `leaving`: itself, or the next one, or else the one before. */
export function successor(listed: SessionSummary[], leaving: SessionSummary[], from: SessionId | undefined) {
  const gone = new Set(leaving.map(({ id }) => id));
  const stays = ({ id }: SessionSummary) => !gone.has(id);
  const index = Math.max(
    0,
    listed.findIndex(({ id }) => id === from),
  );
  return listed.slice(index).find(stays) ?? listed.findLast(stays);
}
