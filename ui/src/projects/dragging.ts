// Dragging chats onto a project, by pointer events: the web view's own drag and drop is unreliable.

import type { PointerEvent as Press } from "react";
import type { SessionSummary } from "../api/types";
import { reportFailure } from "../app/report";
import { findSession, shelves } from "../sessions/shelves";
import { text } from "../text";
import { type Destination, moveChats, named } from "./moving";
import "./dragging.css";

/** Less is a click by an unsteady hand. */
const DRAG_AFTER_PIXELS = 8;
const SCROLL_WITHIN_PIXELS = 32;
const SCROLL_STEP_PIXELS = 12;

/** Undefined where letting go would change nothing. */
function destinationAt(under: Element | null, chats: SessionSummary[]): Destination | undefined {
  if (!under?.closest(".session-list")) return undefined;
  const id = under.closest("li")?.dataset.project;
  if (chats.every(({ project }) => project === (id ?? null))) return undefined;
  return id ? findSession(shelves.get(), id) : null;
}

/** Follows a press on a row of the list. A finger scrolls instead, and has the menu. */
export function dragChats(press: Press, chats: SessionSummary[], onMoved: () => void): void {
  const list = press.currentTarget.closest(".session-list");
  const movable = chats.every(({ kind, shelf }) => kind === "chat" && shelf === "active");
  if (!list || !movable || press.button !== 0 || press.pointerType === "touch") return;
  const label = Object.assign(document.createElement("div"), { className: "dragged truncate" });
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let [x, y] = [press.clientX, press.clientY];
  let marked: Element | null | undefined;
  let frame = 0;

  function follow(list: Element) {
    const { top, bottom, right } = list.getBoundingClientRect();
    if (x < right && y < top + SCROLL_WITHIN_PIXELS) list.scrollTop -= SCROLL_STEP_PIXELS;
    if (x < right && y > bottom - SCROLL_WITHIN_PIXELS) list.scrollTop += SCROLL_STEP_PIXELS;
    const to = destinationAt(document.elementFromPoint(x, y), chats);
    marked?.removeAttribute("data-drop-target");
    marked = to && list.querySelector(`[data-session="${CSS.escape(to.id)}"]`)?.parentElement;
    marked?.setAttribute("data-drop-target", "");
    const { move } = text.projects;
    label.textContent = to ? move.to(to.title) : to === null ? move.out : move.what(...named(chats));
    label.style.translate = `${x + 14}px ${y + 10}px`;
    frame = requestAnimationFrame(() => follow(list));
  }

  function end() {
    listening.abort();
    cancelAnimationFrame(frame);
    marked?.removeAttribute("data-drop-target");
    label.remove();
  }

  function onMove({ clientX, clientY, buttons }: PointerEvent) {
    // It was let go outside the window.
    if (buttons === 0) return end();
    [x, y] = [clientX, clientY];
    if (!list || label.isConnected || Math.hypot(x - press.clientX, y - press.clientY) < DRAG_AFTER_PIXELS)
      return;
    document.body.append(label);
    follow(list);
  }

  function onRelease() {
    const to = label.isConnected ? destinationAt(document.elementFromPoint(x, y), chats) : undefined;
    end();
    if (to !== undefined) moveChats(chats, to).then(onMoved, reportFailure);
  }

  function onKey(event: KeyboardEvent) {
    if (event.key !== "Escape" || !label.isConnected) return;
    event.stopPropagation();
    end();
  }

  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onRelease, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", onKey, options);
}
