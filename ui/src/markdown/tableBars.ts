// The parser splits a table's row at every bar, even in `$P(A|B)$`, and drops the cells that are then
// too many. So the bars that part no cells are masked while it reads the blocks.

import type { MarkdownIt, StateCore } from "markdown-it";
import { formulaAt } from "./mathRules";

/** The parser has replaced any that the text had. */
const MASK = "\0";
const RULE_UNDER_HEADINGS = /^[\s>]*[|:-][\s|:-]*$/;

/** Where the bars between a row's cells are. */
function partings(row: string): number[] {
  const start = row.search(/[^\s>]/);
  const end = row.trimEnd().length - 1;
  return Array.from(row.matchAll(/(?<!\\)\|/g), ({ index }) => index).filter((at) => at > start && at < end);
}

function spanAt(row: string, at: number): string | undefined {
  if (row[at] === "`") return /^(`+)[^`]+\1|^`+/.exec(row.slice(at))?.[0];
  return formulaAt(row, at)?.written;
}

/** Only a row with too many cells is changed, so `|$5|10$|` stays two prices. */
function maskInSpans(row: string, columns: number): string {
  let surplus = partings(row).length + 1 - columns;
  let masked = "";
  while (surplus > 0 && masked.length < row.length) {
    const span = spanAt(row, masked.length) ?? row.charAt(masked.length);
    const bars = partings(span).length;
    if (bars > surplus) {
      masked += span.charAt(0);
      continue;
    }
    masked += bars > 0 ? span.replace(/(?<!\\)\|/g, MASK) : span;
    surplus -= bars;
  }
  return masked + row.slice(masked.length);
}

/** Cells that are still too many join the last one. */
function maskSurplus(row: string, columns: number): string {
  const surplus = new Set(partings(row).slice(columns - 1));
  return row.replace(/\|/g, (bar, at) => (surplus.has(at) ? MASK : bar));
}

function mask(state: StateCore): void {
  if (!state.src.includes("|")) return;
  const lines = state.src.split("\n");
  let columns = 0;
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1] ?? "";
    if (columns === 0 && next.includes("|") && next.includes("-") && RULE_UNDER_HEADINGS.test(next)) {
      columns = partings(next).length + 1;
      lines[index] = maskInSpans(line, columns);
    } else if (!line.includes("|")) {
      columns = 0;
    } else if (columns > 0) {
      lines[index] = maskSurplus(maskInSpans(line, columns), columns);
    }
  }
  state.src = lines.join("\n");
}

function unmask({ tokens }: StateCore): void {
  for (const token of tokens) {
    token.content = token.content.replaceAll(MASK, "|");
    token.markup = token.markup.replaceAll(MASK, "|");
  }
}

export function tableBars(parser: MarkdownIt): void {
  parser.core.ruler.before("block", "mask_bars", mask);
  parser.core.ruler.after("block", "unmask_bars", unmask);
}
