// A place in a text is found on screen by the letters before it, since Markdown's signs and spaces are not drawn.

import type { Token } from "markdown-it";
import { urlOf } from "./links";
import { parse } from "./parse";

const LETTER = /[\p{L}\p{N}\p{M}]/gu;
const PUNCTUATION = /^[^\p{L}\p{N}\p{M}\s]*/u;
/** What is drawn in other words than the text's. */
const UNCOUNTED = ".code-block-header, .remote-image, [data-formula]";

export function lettersIn(text: string): number {
  return text.match(LETTER)?.length ?? 0;
}

export function lettersDrawn(markdown: string): number {
  return lettersIn(parse(markdown).map(wordsOf).join(""));
}

function wordsOf(token: Token): string {
  if (token.type === "inline") return (token.children ?? []).map(wordsOf).join("");
  if (token.type === "math" || token.type === "math_display") return "";
  if (token.type === "image" && urlOf(String(token.attrGet("src")), ["http:", "https:"])) return "";
  return token.content;
}

/** The letters `start..end` of what is drawn, as far as there are any, with the punctuation that follows them. */
export function rangeOfLetters(within: Element, start: number, end: number): Range[] {
  const range = new Range();
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  let passed = 0;
  while (passed < end && walker.nextNode()) {
    const node = walker.currentNode;
    if (!(node instanceof Text) || node.parentElement?.closest(UNCOUNTED)) continue;
    let after: number | undefined;
    for (const letter of node.data.matchAll(LETTER)) {
      if (passed === end) break;
      if (passed === start) range.setStart(node, letter.index);
      if (passed >= start) after = letter.index + letter[0].length;
      passed += 1;
    }
    if (after) range.setEnd(node, after + (PUNCTUATION.exec(node.data.slice(after))?.[0].length ?? 0));
  }
  return range.collapsed ? [] : [range];
}
