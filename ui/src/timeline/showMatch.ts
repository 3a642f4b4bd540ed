import type { SearchHit, SnippetPiece } from "../api/types";

const HIGHLIGHT = "found";
const WORDS = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
/** Markdown's signs are in the snippet, but not on screen. */
const BETWEEN_WORDS = "[^\\p{L}\\p{N}]*";

/** A row that comes back into view is marked again, but does not pull the view to itself. */
const reached = new WeakSet<SearchHit>();

/** Marks what a search found once the row has drawn it, and scrolls there. Returns the function that stops. */
export function showMatch(row: HTMLElement, hit: SearchHit): () => void {
  let frame = 0;
  function mark() {
    const within = row.querySelector(hit.document === null ? ".message" : ".found-passage blockquote");
    if (!within || row.querySelector("[data-unfolding]")) return;
    const ranges = rangesOf(hit.snippet, within);
    const [first] = ranges;
    if (!first) return;
    if (CSS.highlights) CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
    if (reached.has(hit)) return;
    reached.add(hit);
    // Older WebKit has no highlights.
    if (!CSS.highlights)
      getSelection()?.setBaseAndExtent(
        first.startContainer,
        first.startOffset,
        first.endContainer,
        first.endOffset,
      );
    scrollTo(first, row);
  }
  function markSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(mark);
  }
  const observer = new MutationObserver(markSoon);
  observer.observe(row, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["data-unfolding"],
  });
  markSoon();
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    CSS.highlights?.delete(HIGHLIGHT);
  };
}

function scrollTo(match: Range, row: HTMLElement): void {
  const scroller = row.closest(".timeline-scroller");
  if (!scroller) return;
  const { top, height } = scroller.getBoundingClientRect();
  const below = match.getBoundingClientRect().top - top;
  // A warning may lie over the top of the view.
  if (below < height / 4 || below > height * 0.7) scroller.scrollTop += below - height / 3;
}

function rangesOf(snippet: SnippetPiece[], within: Element): Range[] {
  const nodes: Text[] = [];
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (walker.currentNode instanceof Text) nodes.push(walker.currentNode);
  const shown = nodes.map((node) => node.data).join("");
  const ranges: Range[] = [];
  for (const [index, piece] of snippet.entries()) {
    if (!piece.matched) continue;
    const span = locate(shown, snippet.slice(0, index), piece, snippet.slice(index + 1));
    if (span) ranges.push(rangeAt(nodes, ...span));
  }
  return ranges;
}

/** The words around a match tell it from the same word elsewhere in the message. */
function locate(
  shown: string,
  before: SnippetPiece[],
  match: SnippetPiece,
  after: SnippetPiece[],
): [number, number] | null {
  const pattern = (pieces: SnippetPiece[]) =>
    pieces.flatMap(({ text }) => text.match(WORDS) ?? []).join(BETWEEN_WORDS);
  const lead = pattern(before) && pattern(before) + BETWEEN_WORDS;
  const trail = BETWEEN_WORDS + pattern(after);
  for (const [start, end] of [
    [lead, trail],
    ["", trail],
    [lead, ""],
    ["", ""],
  ]) {
    const found = new RegExp(`(${start})(${pattern([match])})${end}`, "u").exec(shown);
    if (!found) continue;
    const [, led = "", words = ""] = found;
    return [found.index + led.length, found.index + led.length + words.length];
  }
  return null;
}

function rangeAt(nodes: Text[], start: number, end: number): Range {
  const range = new Range();
  let passed = 0;
  for (const node of nodes) {
    if (passed <= start && start < passed + node.length) range.setStart(node, start - passed);
    if (passed < end && end <= passed + node.length) range.setEnd(node, end - passed);
    passed += node.length;
  }
  return range;
}
