// These run in the page, in a browser or in the real window, so each sees only its arguments.

/** Selects in the last message, from the start of one run of text to the end of another. */
export function selectWords([first, last]: [string, string]): void {
  const walker = document.createTreeWalker([...document.querySelectorAll(".row")].at(-1) ?? document, 4);
  const range = new Range();
  let started = false;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const words = node.textContent ?? "";
    if (node.parentElement?.closest("math")) continue;
    if (!started && words.includes(first)) {
      range.setStart(node, words.indexOf(first));
      started = true;
    }
    if (started && words.includes(last)) {
      range.setEnd(node, words.indexOf(last) + last.length);
      getSelection()?.removeAllRanges();
      getSelection()?.addRange(range);
      return;
    }
  }
  throw new Error(`there is no text from "${first}" to "${last}"`);
}
