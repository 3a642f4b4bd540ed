import type { Extent, PageKind, PageLabel } from "../api/types";
import type { Wording } from "./failures/wording";
import { counted, formatNumber, joined } from "./format";

const kinds = {
  page: { one: "page", many: "pages", short: "p.", title: "Page" },
  slide: { one: "slide", many: "slides", short: "slide", title: "Slide" },
  sheet: { one: "sheet", many: "sheets", short: "sheet", title: "Sheet" },
} satisfies Record<PageKind, object>;

const extent: Wording<Extent> = {
  pages: ({ kind, count }) => counted(count, kinds[kind].one, kinds[kind].many),
  rows: ({ count }) => counted(count, "row", "rows"),
  about_pages: ({ count }) => (count === 0 ? "less than a page" : `about ${counted(count, "page", "pages")}`),
};

export const files = {
  extent,
  pixels: (width: number, height: number) => `${width} × ${height}`,
  /** "lease.pdf, p. 88". */
  place: (name: string, page: PageLabel | null) =>
    page ? `${name}, ${kinds[page.kind].short} ${page.name ? `“${page.name}”` : page.number}` : name,
  lookedUp: "Looked up in",
  someRows: (names: string[]) =>
    `The model was shown only some of the rows of ${joined(names)}. A total or a count may be wrong.`,
  given: "The text that the model is given for this file.",
  page: (kind: PageKind) => kinds[kind].title,
  /** After the box with the page's number. */
  of: (count: number) => `of ${formatNumber(count)}`,
  previous: "Previous",
  next: "Next",
  readEarlier: "Read by an earlier version",
  mayBeMisread:
    "An earlier version of Throughline read this file, and may have missed parts. Reading it again attaches it to your next message, and leaves this text as it is.",
  readAgain: "Read it again",
  reading: "Reading…",
  imagesCrowdedOut: "This message is too large for the model to answer with its pictures in view.",
  pictureUnread: "This picture could not be read.",
  picturesUnread: (names: string[]) => `The model was not shown ${joined(names)}, which could not be read.`,
};
