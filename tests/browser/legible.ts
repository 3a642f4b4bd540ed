// These run in the page, so each stands alone.

/** The words on the screen, and those that a screen reader or a tooltip would give. */
export function wordsShown(): string[] {
  const words: string[] = [];
  for (const element of document.querySelectorAll("body *")) {
    if (
      element.closest("textarea, pre, style, #announcements, .request-part > :not(h3)") ||
      !element.checkVisibility()
    )
      continue;
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
      words.push(element.getAttribute(name) ?? "");
    }
    for (const node of element.childNodes) if (node instanceof Text) words.push(node.data);
  }
  return words.filter(Boolean);
}

/** Text that is clipped, shortened, or spills out of its button, of the window or sideways out of a scroller. */
export function cutText(): string[] {
  const SLACK = 1.5;
  function isCut(node: Text): boolean {
    const range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    let scrolls = false;
    for (let frame = node.parentElement; frame; frame = frame.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(frame);
      const edges = frame.getBoundingClientRect();
      const confines = frame.matches("button, .dialog, .notice, .sidebar, .composer");
      const sideways = box.left < edges.left - SLACK || box.right > edges.right + SLACK;
      const upright = box.top < edges.top - 2 * SLACK || box.bottom > edges.bottom + 2 * SLACK;
      scrolls ||= overflowY === "auto" || overflowY === "scroll";
      if (sideways && (confines || overflowX !== "visible")) return true;
      if (upright && !scrolls && (confines || overflowY !== "visible")) return true;
      if (position === "fixed") break;
    }
    return box.left < -SLACK || box.right > innerWidth + SLACK || (!scrolls && box.bottom > innerHeight);
  }

  const cut: string[] = [];
  for (const element of document.querySelectorAll("body *")) {
    // What is shortened on purpose has all its words in a tooltip, or shows only under the pointer.
    const mayShorten = element.matches("[title].truncate, [title] > .truncate, .message-origin *");
    if (mayShorten || element.closest(".visually-hidden, textarea, select, pre")) continue;
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    for (const node of element.childNodes) {
      if (node instanceof Text && node.data.trim() && isCut(node)) cut.push(node.data);
    }
  }
  return cut;
}
