import type { LeftOut } from "../api/types";
import type { Wording } from "./failures/wording";
import { counted, joined, pageRuns } from "./format";

const were = (count: number, one: string, many: string) =>
  `${counted(count, one, many)} ${count === 1 ? "was" : "were"}`;

/** "Page 2 was", "Pages 2–4, 9 were". */
const pagesWere = (pages: number[]) =>
  pages.length === 1 ? `Page ${pages[0]} was` : `Pages ${pageRuns(pages)} were`;

export const leftOut: Wording<LeftOut> = {
  scanned_pages: ({ pages }) =>
    `${pagesWere(pages)} scanned. Only a model that sees can read scans, 20 pages at most.`,
  unreadable_pages: ({ pages }) =>
    `${pagesWere(pages)} not read: damaged, or written in a way that cannot be read.`,
  pictures: ({ count }) => `${were(count, "picture", "pictures")} not read.`,
  objects: ({ count }) =>
    `${were(count, "chart or embedded object", "charts or embedded objects")} not read.`,
  hidden_rows: ({ count }) => `${were(count, "hidden row", "hidden rows")} not read.`,
  hidden_columns: ({ count }) => `${were(count, "hidden column", "hidden columns")} not read.`,
  hidden_sheets: ({ names }) =>
    `${were(names.length, "hidden sheet", "hidden sheets")} not read: ${joined(names)}.`,
  hidden_text: () => "Text that is marked as hidden was not read.",
  scripts: () => "The page’s scripts were not read.",
  around_main_text: () =>
    "Only the page’s main text was read, without its menus and what else stands around it.",
  whole_file: () => "The file could not be read, so only its name is kept.",
  detail: () => "The picture is so long that it is scaled down, and small writing may be lost.",
};
