// A note stays where it was written, under its own label. The usual plugins gather and renumber notes,
// which needs the whole text: a reply that is still arriving, or folded, has only its start.

import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";

const MARK = /^\[\^([^\s[\]]{1,40})\]/;
const LONGEST_MARK = 43;

function note(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number) => state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
  const [mark] = MARK.exec(lineAt(first)) ?? [];
  if (!mark || lineAt(first)[mark.length] !== ":") return false;
  if (silent) return true;
  const lines = [
    `${mark} ${lineAt(first)
      .slice(mark.length + 1)
      .trim()}`,
  ];
  let next = first + 1;
  for (let line = next; line < end; line++) {
    if (state.isEmpty(line)) continue;
    if ((state.sCount[line] ?? 0) < state.blkIndent + 2 || MARK.test(lineAt(line))) break;
    lines.push(lineAt(line));
    next = line + 1;
  }
  const opening = state.push("footnote_open", "p", 1);
  opening.map = [first, next];
  opening.attrSet("class", "footnote");
  Object.assign(state.push("inline", "", 0), { content: lines.join("\n"), children: [] });
  state.push("footnote_close", "p", -1);
  state.env[mark] = true;
  state.line = next;
  return true;
}

function reference(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== "[") return false;
  const [mark, label] = MARK.exec(state.src.slice(state.pos, state.pos + LONGEST_MARK)) ?? [];
  // Without its note, `[^abc]` is more likely a regular expression.
  if (!mark || !label || !(state.env[mark] || /^\d+$/.test(label))) return false;
  // The parser looks ahead in silence for a link's end, and refuses a link that holds another "[…]".
  if (silent) return false;
  state.push("sup_open", "sup", 1);
  state.push("text", "", 0).content = `[${label}]`;
  state.push("sup_close", "sup", -1);
  state.pos += mark.length;
  return true;
}

export function footnotes(parser: MarkdownIt): void {
  parser.block.ruler.before("reference", "footnote", note, { alt: ["paragraph", "reference"] });
  parser.inline.ruler.after("link", "footnote", reference);
}
