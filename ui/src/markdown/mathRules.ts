import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";

/** Bounds the search for a closing mark, so that a text full of dollar signs parses in linear time. */
const LONGEST_FORMULA = 2000;
const MOST_FORMULA_LINES = 100;

const ENVIRONMENT = /^\\begin\{((?:equation|align(?:ed|at)?|gather(?:ed)?|cases|array|[pbBvV]?matrix)\*?)\}/;

// Pandoc's rule, which keeps prices as text: no space inside either dollar sign, and no digit
// straight after the closing one.
const INLINE_FORMS = [
  { pattern: /^\$\$(?!\$)([^`]+?)\$\$/, display: true },
  { pattern: /^\\\[(\s[^`]+?|[^`\]]*?[\\^_=][^`]*?)\\\]/, display: true },
  { pattern: /^\\\(([^`]+?)\\\)/, display: false },
  { pattern: /^\$(?![\s$])((?:\\.|[^\\$\n`])+?)(?<![\s(])\$(?!\w)/, display: false },
  { pattern: new RegExp(`^(${ENVIRONMENT.source}[^\`]+?\\\\end\\{\\2\\})`), display: true },
];

/** Guides rate prices in dollar signs, as in "$$ to $$$". `between` is what two such runs enclose. */
function isPriceRange(between: string): boolean {
  if (/[\\^_=+<>{}]/.test(between)) return false;
  const hasWords = /\s/.test(between) && /\p{L}{2}/u.test(between);
  return hasWords || between.includes("$") || !/[\p{L}\d]/u.test(between);
}

/** The formula that starts at `start`, if one does. */
export function formulaAt(source: string, start: number, end = source.length) {
  const first = source[start];
  if (first !== "$" && first !== "\\") return null;
  // As in US$5.
  if (first === "$" && /\w/.test(source[start - 1] ?? "")) return null;
  const rest = source.slice(start, Math.min(end, start + LONGEST_FORMULA));
  for (const { pattern, display } of INLINE_FORMS) {
    const [written, formula] = pattern.exec(rest) ?? [];
    if (!written || !formula) continue;
    const doubled = written.startsWith("$$");
    const inLongerRun = first === "$" && (source[start - 1] === "$" || rest[written.length] === "$");
    if (doubled && inLongerRun) return null;
    if ((doubled || inLongerRun) && isPriceRange(formula)) return null;
    return { written, formula: formula.trim(), display };
  }
  return null;
}

function inlineMath(state: StateInline, silent: boolean): boolean {
  const found = formulaAt(state.src, state.pos, state.posMax);
  if (!found) return false;
  if (!silent) {
    const token = state.push(found.display ? "math_display" : "math", "", 0);
    token.content = found.formula;
    token.markup = found.written;
  }
  state.pos += found.written.length;
  return true;
}

/** The mark that would close a formula of several lines that this line opens. */
function closingMark(line: string): string | null {
  if (line.startsWith("$$")) return "$$";
  if (line.startsWith("\\[")) return "\\]";
  const environment = ENVIRONMENT.exec(line)?.[1];
  return environment ? `\\end{${environment}}` : null;
}

/** Whether a paragraph holds the first line of a formula whose last line has yet to come. */
export function awaitsClosingMark(paragraph: string): boolean {
  return paragraph.split("\n").some((line) => {
    if (line === "$$" || line === "\\[") return true;
    const environment = ENVIRONMENT.exec(line)?.[1];
    return environment !== undefined && !paragraph.includes(`\\end{${environment}}`);
  });
}

/** A formula on lines of its own, whose content could otherwise be read as a list or a heading. */
function blockMath(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number) => state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
  const opening = lineAt(first);
  const close = closingMark(opening);
  if (!close || opening.includes(close, 2)) return false;
  for (let line = first + 1; line < Math.min(end, first + MOST_FORMULA_LINES); line++) {
    if (!lineAt(line).includes(close)) continue;
    if (!lineAt(line).endsWith(close)) return false;
    const written = state.getLines(first, line + 1, state.blkIndent, false).trim();
    const formula = ENVIRONMENT.test(written) ? written : written.slice(2, -2);
    const marksStandAlone = opening === close && lineAt(line) === close;
    if (close === "$$" && !marksStandAlone && isPriceRange(formula)) return false;
    if (silent) return true;
    const token = state.push("math_display", "", 0);
    token.content = formula;
    token.markup = written;
    token.block = true;
    token.map = [first, line + 1];
    state.line = line + 1;
    return true;
  }
  return false;
}

/** A formula's token has its TeX as `content`, and all that was written, marks included, as `markup`. */
export function mathRules(parser: MarkdownIt): void {
  parser.inline.ruler.before("escape", "math", inlineMath);
  parser.block.ruler.before("fence", "math", blockMath, { alt: ["paragraph", "list"] });
}
