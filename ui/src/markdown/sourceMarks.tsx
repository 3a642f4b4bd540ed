// `[#3]` is how a reply for which the whole chat was read cites its third source. Anywhere else it is only text.

import type { MarkdownIt, StateInline } from "markdown-it";
import { createContext, use } from "react";
import { text } from "../text";

const MARK = /^\[#\d{1,6}\]/;
const LONGEST_MARK = 9;

export const OpenSource = createContext<((number: number) => void) | null>(null);

function sourceMark(state: StateInline, silent: boolean): boolean {
  // The parser looks ahead in silence for a link's end, and refuses a link that holds another "[…]".
  if (silent || state.src[state.pos] !== "[") return false;
  const [mark] = MARK.exec(state.src.slice(state.pos, state.pos + LONGEST_MARK)) ?? [];
  if (!mark) return false;
  state.push("source_mark", "", 0).content = mark;
  state.pos += mark.length;
  return true;
}

export function sourceMarks(parser: MarkdownIt): void {
  parser.inline.ruler.after("link", "source_mark", sourceMark);
}

export function SourceMark({ mark }: { mark: string }) {
  const open = use(OpenSource);
  if (!open) return mark;
  const number = Number(mark.slice(2, -1));
  const name = text.chat.readAll.source(number);
  return (
    <button type="button" className="source-mark" aria-label={name} title={name} onClick={() => open(number)}>
      {mark}
    </button>
  );
}
