const FORMULA = "[data-formula]";

function elementOf(node: Node): Element | null {
  return node instanceof Element ? node : node.parentElement;
}

/** What is selected, with whole formulas, inside copies of the list or table that it is part of. */
function cloneSelected(selected: Range): Node {
  const range = selected.cloneRange();
  const first = elementOf(range.startContainer)?.closest(FORMULA);
  const last = elementOf(range.endContainer)?.closest(FORMULA);
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  let clone: Node = range.cloneContents();
  let around = elementOf(range.commonAncestorContainer);
  for (; around?.matches(".markdown *"); around = around.parentElement) {
    const wrapper = around.cloneNode();
    wrapper.appendChild(clone);
    clone = wrapper;
  }
  return clone;
}

/** A typeset formula is a heap of glyphs in no useful order, so a selection takes what was written. */
export function copyFormulasAsWritten(event: ClipboardEvent): void {
  const selection = getSelection();
  if (!event.clipboardData || !selection || selection.isCollapsed) return;
  const copy = document.createElement("div");
  copy.append(cloneSelected(selection.getRangeAt(0)));
  const formulas = copy.querySelectorAll<HTMLElement>(FORMULA);
  if (formulas.length === 0) return;
  // biome-ignore-start lint/performance/useDomNodeTextContent: `textContent` knows no line breaks
  for (const formula of formulas) formula.innerText = formula.dataset.formula ?? "";
  for (const control of copy.querySelectorAll(".message-footer, .code-block-header, .long-text-actions, svg"))
    control.remove();
  // Only what is laid out has line breaks in its `innerText`.
  copy.className = "visually-hidden";
  document.body.append(copy);
  event.clipboardData.setData("text/plain", copy.innerText.trim());
  event.clipboardData.setData("text/html", copy.innerHTML);
  // biome-ignore-end lint/performance/useDomNodeTextContent: see above
  copy.remove();
  event.preventDefault();
}
