// A text as HTML for the clipboard. It never enters this page. Mail and documents take no style sheet,
// so the little styling that it needs is inline.

import createParser, { type Token } from "markdown-it";
import { text } from "../text";
import { LINK_PROTOCOLS, urlOf } from "./links";
import { parse } from "./parse";

const { renderer, utils, options } = createParser({ breaks: true });
const { escapeHtml } = utils;

const CELL = "border:1px solid #bbb;padding:4px 8px";
const STYLES: Partial<Record<string, string>> = {
  table_open: "border-collapse:collapse",
  th_open: CELL,
  td_open: CELL,
  blockquote_open: "margin-inline:0;padding-inline-start:12px;border-inline-start:3px solid #bbb",
};

function code({ content }: Token): string {
  return `<pre dir="ltr"><code>${escapeHtml(content.replace(/\n$/, ""))}</code></pre>`;
}

/** Few programs take MathML, and those that do not would paste it as garbage. */
function formula({ markup, block }: Token): string {
  const written = escapeHtml(markup).replaceAll("\n", "<br>");
  return block ? `<p dir="ltr">${written}</p>` : `<span dir="ltr">${written}</span>`;
}

/** As on the screen, an image is not loaded unasked. */
function image(token: Token): string {
  const name = escapeHtml(token.content || text.chat.markdown.image);
  const url = urlOf(String(token.attrGet("src")), LINK_PROTOCOLS);
  return url ? `<a href="${escapeHtml(url.href)}">${name}</a>` : name;
}

function link(token: Token): string {
  const url = urlOf(String(token.attrGet("href")), LINK_PROTOCOLS);
  return url ? `<a href="${escapeHtml(url.href)}">` : "<a>";
}

function item(token: Token): string {
  const task = token.attrGet("task");
  if (!task) return "<li>";
  return task === "done" ? "<li>☑ " : "<li>☐ ";
}

const RULES = {
  fence: code,
  code_block: code,
  math: formula,
  math_display: formula,
  image,
  link_open: link,
  list_item_open: item,
};
for (const [type, rule] of Object.entries(RULES)) {
  renderer.rules[type] = (tokens, index) => (tokens[index] ? rule(tokens[index]) : "");
}

export function pasteable(source: string): string {
  const tokens = parse(source);
  for (const token of tokens) {
    const style = STYLES[token.type];
    if (style) token.attrSet("style", [style, token.attrGet("style")].filter(Boolean).join(";"));
  }
  return renderer.render(tokens, options, {});
}
