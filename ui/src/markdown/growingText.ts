import type { Token } from "markdown-it";
import remend, { type RemendOptions } from "remend";
import { awaitsClosingMark } from "./mathRules";
import { parse } from "./parse";

/** A list longer than this settles item by item. */
const LONG_LIST_CHARS = 2000;
const HEALING: RemendOptions = { linkMode: "text-only", katex: false, htmlTags: false, singleTilde: false };

/** A text that is still being written. */
export interface GrowingText {
  /** The blocks that can no longer change. */
  settled: string[];
  /** The finished lines after them. */
  openLines: string;
  lastLine: string;
  inCode: boolean;
  /** All but the last line. */
  read: string;
}

export const NO_TEXT: GrowingText = { settled: [], openLines: "", lastLine: "", inCode: false, read: "" };

/** Reads only what follows the settled blocks, so a frame costs the same however long the reply. */
export function grow(before: GrowingText, source: string): GrowingText {
  const earlier = source.startsWith(before.read) ? before : NO_TEXT;
  // A half-written line can pose as a new block, as "2" does before it becomes "2. Next".
  const read = source.slice(0, source.lastIndexOf("\n") + 1);
  const lastLine = source.slice(read.length);
  if (read.length === earlier.read.length) return { ...earlier, lastLine };

  const lines = earlier.openLines + read.slice(earlier.read.length);
  const tokens = parse(lines);
  const startsBlock = ({ level, map, type }: Token) =>
    map && (level === 0 || (level === 1 && type === "list_item_open" && lines.length > LONG_LIST_CHARS));
  const finishedLines = tokens.some(opensFormula) ? 0 : (tokens.findLast(startsBlock)?.map?.[0] ?? 0);
  const finished = lines.split(/(?<=\n|\r(?!\n))/, finishedLines).join("");
  return {
    settled: finished ? [...earlier.settled, finished] : earlier.settled,
    openLines: lines.slice(finished.length),
    lastLine,
    inCode: tokens.findLast(({ nesting }) => nesting === 0)?.type === "fence",
    read,
  };
}

/** The block being written, with any mark that is still open closed for it. */
export function openBlock({ openLines, lastLine, inCode }: GrowingText): string {
  return openLines + (inCode || lastLine.includes("```") ? lastLine : remend(lastLine, HEALING));
}

/** Until its closing mark arrives, a formula's lines look like blocks of their own. */
function opensFormula({ type, content }: Token): boolean {
  return type === "inline" && awaitsClosingMark(content);
}
