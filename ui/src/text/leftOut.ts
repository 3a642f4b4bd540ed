import type { LeftOut } from "../api/types";
import type { Wording } from "./failures/wording";
import { counted } from "./format";

const were = (count: number, one: string, many: string) =>
  `${counted(count, one, many)} ${count === 1 ? "was" : "were"}`;

/** "Page 2 was", "Pages 2–4, 9 were". */
function pagesWere(pages: number[]): string {
  if (pages.length === 1) return `Page ${pages[0]} was`;
  const runs: [first: number, last: number][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  return `Pages ${runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ")} were`;
}

export const leftOut: Wording<LeftOut> = {
  scanned_pages: ({ pages }) => `${pagesWere(pages)} not read: scanned, with no text.`,
  unreadable_pages: ({ pages }) =>
    `${pagesWere(pages)} not read: damaged, or written in a way that cannot be read.`,
  pictures: ({ count }) => `${were(count, "picture", "pictures")} not read.`,
  objects: ({ count }) =>
    `${were(count, "chart or embedded object", "charts or embedded objects")} not read.`,
  hidden_rows: ({ count }) => `${were(count, "hidden row", "hidden rows")} not read.`,
  hidden_columns: ({ count }) => `${were(count, "hidden column", "hidden columns")} not read.`,
  hidden_sheets: ({ names }) =>
    `${were(names.length, "hidden sheet", "hidden sheets")} not read: ${names.join(", ")}.`,
  whole_file: () => "The file could not be read, so only its name is kept.",
  detail: () => "The picture is so long that it is scaled down, and small writing may be lost.",
};
