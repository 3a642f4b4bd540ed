import { expect, test } from "vitest";
import type { SessionSummary } from "../api/types";
import { formatMonth } from "../text/format";
import { listRows } from "./groups";

const at = (time: string) => new Date(time).getTime();
const now = at("2026-03-18T00:30");

function outline(...chats: [title: string, time: string, more?: Partial<SessionSummary>][]) {
  const usual = {
    messages: 2,
    files: 0,
    source: null,
    pinned: false,
    shelf: "active",
    activity: null,
    failed: false,
    kind: "chat",
    project: null,
    private: false,
  } as const;
  const sessions = chats.map(([title, time, more]) => ({
    ...usual,
    id: title,
    title,
    updated_at: at(time),
    ...more,
  }));
  return listRows(sessions, now, ["Garden"]).map((row) =>
    "heading" in row ? `# ${row.heading}` : row.session.id,
  );
}

test("days turn at the person's midnight, and months of different years stay apart", () => {
  const times = [
    "2026-03-18T00:00",
    "2026-03-17T23:59",
    "2026-03-12T00:00",
    "2026-03-11T23:59",
    "2026-03-01T00:00",
    "2025-03-31T12:00",
  ];
  expect(outline(...times.map((time, index): [string, string] => [`${index}`, time]))).toEqual([
    ...["# Today", "0", "# Yesterday", "1", "# This week", "2"],
    ...[`# ${formatMonth(now, now)}`, "3", "4", `# ${formatMonth(at("2025-03-31T12:00"), now)}`, "5"],
  ]);
});

test("pinned chats come first, and an old blank chat leads today's", () => {
  expect(
    outline(
      ["pinned", "2020-01-01T12:00", { pinned: true }],
      ["recent", "2026-03-18T00:10"],
      ["blank", "2025-01-01T12:00", { title: "", messages: 0 }],
    ),
  ).toEqual(["# Pinned", "pinned", "# Today", "blank", "recent"]);
});

test("a chat stands under its project unless it is pinned or that is on another shelf, and files only in the trash", () => {
  const time = "2026-03-18T00:10";
  expect(
    outline(
      ["pinned", time, { pinned: true, project: "Garden" }],
      ["Taxes", time, { kind: "project" }],
      ["folded away", time, { project: "Taxes" }],
      ["failed", time, { project: "Taxes", failed: true }],
      ["roses", time, { project: "Garden" }],
      ["plan.pdf", time, { kind: "file", project: "Garden" }],
      ["old.pdf", time, { kind: "file", project: "elsewhere", shelf: "trash" }],
      ["secret", time, { kind: "temporary" }],
      ["Garden", time, { kind: "project" }],
    ),
  ).toEqual([
    "# Temporary",
    "secret",
    "# Pinned",
    "pinned",
    "# Projects",
    "Garden",
    "roses",
    "Taxes",
    "failed",
    "# Today",
    "old.pdf",
  ]);
});
