// Each notes something of the reader's in a row, and gives the function that puts it in another row
// with the same words.

type Point = [node: Node, offset: number];

function stopsIn(row: HTMLElement): Element[] {
  return [row, ...row.querySelectorAll("a, button, [tabindex]")];
}

export function noteFocus(row: HTMLElement): (next: HTMLElement) => void {
  const index = document.activeElement ? stopsIn(row).indexOf(document.activeElement) : -1;
  return (next) => {
    if (index < 0) return;
    const stop = stopsIn(next)[index];
    (stop instanceof HTMLElement ? stop : next).focus({ preventScroll: true });
  };
}

function* textsIn(row: HTMLElement): Generator<Text> {
  for (const part of row.querySelectorAll(".markdown")) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) yield walker.currentNode as Text;
  }
}

function charactersBefore(row: HTMLElement, [node, offset]: Point): number {
  const point = new Range();
  point.setStart(node, offset);
  let count = 0;
  for (const text of textsIn(row)) {
    if (text === node) return count + offset;
    if (point.comparePoint(text, 0) >= 0) break;
    count += text.length;
  }
  return count;
}

/** Between two texts, a selection starts in the second and ends in the first. */
function pointAfter(row: HTMLElement, characters: number, side: "start" | "end"): Point {
  let left = characters;
  let last: Point = [row, 0];
  for (const text of textsIn(row)) {
    if (left < text.length || (left === text.length && side === "end")) return [text, left];
    left -= text.length;
    last = [text, text.length];
  }
  return last;
}

function notePoint(row: HTMLElement, point: Point, side: "start" | "end"): (next: HTMLElement) => Point {
  if (!row.contains(point[0])) return () => point;
  const characters = charactersBefore(row, point);
  return (next) => pointAfter(next, characters, side);
}

export function noteSelection(row: HTMLElement): (next: HTMLElement) => void {
  const selection = getSelection();
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : null;
  if (!selection || !range?.intersectsNode(row)) return () => {};
  const start = notePoint(row, [range.startContainer, range.startOffset], "start");
  const end = notePoint(row, [range.endContainer, range.endOffset], "end");
  const backwards = selection.anchorNode === range.endContainer && selection.anchorOffset === range.endOffset;
  return (next) => {
    const [anchor, focus] = backwards ? [end(next), start(next)] : [start(next), end(next)];
    selection.setBaseAndExtent(...anchor, ...focus);
  };
}
