import createParser, { type StateCore, type StateInline, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { directions } from "./direction";
import { footnotes } from "./footnotes";
import { mathRules } from "./mathRules";
import { sourceMarks } from "./sourceMarks";
import { tableBars } from "./tableBars";

/** Models write `<br>` in table cells, which have no other line break. All other HTML stays text. */
function lineBreakTag(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== "<") return false;
  const tag = /^<br ?\/?>/i.exec(state.src.slice(state.pos, state.pos + 6));
  if (!tag) return false;
  if (!silent) state.push("hardbreak", "br", 0);
  state.pos += tag[0].length;
  return true;
}

function taskMarks(state: StateCore): void {
  state.tokens.forEach((token, index) => {
    const words = token.children?.[0];
    const item = state.tokens[index - 2];
    if (words?.type !== "text" || item?.type !== "list_item_open" || !/^\[[ x]\] /i.test(words.content))
      return;
    item.attrSet("task", words.content[1] === " " ? "open" : "done");
    words.content = words.content.slice("[ ] ".length);
  });
}

const parser = createParser({ html: false, linkify: true, breaks: true })
  .use(cjkFriendly)
  .use(mathRules)
  .use(tableBars)
  .use(footnotes)
  .use(sourceMarks)
  .use(directions);
parser.inline.ruler.push("line_break_tag", lineBreakTag);
parser.core.ruler.push("task_marks", taskMarks);
// File names such as `main.py` and `README.md` end like domains.
parser.linkify.set({ fuzzyLink: false });
// Addresses are judged where they are drawn, so that a refused link still shows its words.
parser.validateLink = () => true;

export function parse(source: string): Token[] {
  return parser.parse(source, {});
}
