import type { MarkdownIt, StateCore } from "markdown-it";

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
/** Chinese and Japanese have no spaces, so each sign counts. An address is no word of any language. */
const WORD = /https?:\S+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{L}[\p{L}\p{M}]*/gu;

export function hasRightToLeft(words: string): boolean {
  return RIGHT_TO_LEFT.test(words);
}

/** The browser goes by the first letter, which may belong to a name. That decides only a close case. */
export function directionOf(prose: string): "rtl" | "ltr" | "auto" {
  if (!hasRightToLeft(prose)) return "auto";
  const words = prose.match(WORD)?.filter((word) => !word.includes(":")) ?? [];
  const share = words.filter(hasRightToLeft).length / words.length;
  if (share > 1 / 2) return "rtl";
  return share < 1 / 5 ? "ltr" : "auto";
}

/** Each outermost block finds its own direction, so one reply can mix Arabic and English. */
function direct({ tokens }: StateCore): void {
  let opening = tokens[0];
  let prose = "";
  for (const token of tokens) {
    for (const child of token.children ?? []) if (child.type === "text") prose += ` ${child.content}`;
    if (token.level > 0) continue;
    if (token.nesting === -1) opening?.attrSet("dir", directionOf(prose));
    opening = token;
    prose = "";
  }
}

export function directions(parser: MarkdownIt): void {
  parser.core.ruler.push("directions", direct);
}
