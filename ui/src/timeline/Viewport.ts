import type { Place } from "../api/types";
import { observable } from "../app/observable";
import type { OpenChat } from "../chat/OpenChat";
import { type Landing, PAGE } from "./range";

/** In heights of the view: load when less than this is left, and drop what is further than that. */
const LOAD_WITHIN = 2;
const KEEP_WITHIN = 4;
/** A streaming reply moves the end away while the person scrolls towards it. */
const END_REACH_PIXELS = 32;

/** What is on screen, as positions with fractions. */
export interface Sight {
  first: number;
  last: number;
  atEnd: boolean;
}

interface Row {
  element: HTMLElement;
  position: number;
  /** From the top of the content, so that scrolling does not change it. */
  top: number;
  height: number;
}

/**
 * Keeps what is being read still while rows come, go and change size, and asks for more rows.
 * WebKit has no scroll anchoring and caps an element's height, so rows lie in normal flow with no
 * stand-in for the rest of the chat, and each shift above the anchor is undone before it is painted.
 */
export class Viewport {
  readonly sight = observable<Sight>({ first: 0, last: 0, atEnd: true });
  readonly #chat: OpenChat;
  readonly #scroller: HTMLElement;
  readonly #content: HTMLElement;
  #anchor: Row | undefined;
  /** The row of something that the person unfolded. It is the anchor until they scroll. */
  #held: number | null = null;
  /** These two are as they were at the last look. */
  #scrollTop = 0;
  #end = 0;
  /** WebKit scrolls by whole pixels. What it rounds away is carried, so that it never adds up. */
  #remainder = 0;

  constructor(chat: OpenChat, scroller: HTMLElement, content: HTMLElement) {
    this.#chat = chat;
    this.#scroller = scroller;
    this.#content = content;
  }

  /** Returns the function that stops watching. */
  watch(): () => void {
    const observer = new ResizeObserver(() => this.#settle());
    observer.observe(this.#content);
    observer.observe(this.#scroller);
    const stop = new AbortController();
    const options = { passive: true, signal: stop.signal };
    this.#scroller.addEventListener("scroll", () => this.#settle(), options);
    this.#scroller.addEventListener("wheel", ({ deltaY }) => deltaY < 0 && this.#letGo(), options);
    this.#scroller.addEventListener("keydown", ({ key }) => key.endsWith("Up") && this.#letGo(), options);
    this.#scroller.addEventListener("touchmove", () => this.#letGo(), options);
    this.#scroller.addEventListener("click", (event) => this.#click(event), options);
    // This runs just before the page is drawn, and takes in any scrolling since the last look.
    const unsubscribe = this.#chat.page.subscribe(() => this.#settle());
    return () => {
      unsubscribe();
      observer.disconnect();
      stop.abort();
    };
  }

  place(): Place | null {
    if (this.sight.get().atEnd || !this.#anchor) return null;
    return { position: this.#anchor.position, offset: this.#scrollTop - this.#anchor.top };
  }

  /** Call once a new page is in the document. WebKit may have lost its place while rows were swapped. */
  redrawn(): void {
    this.#restore(this.#scrollTop);
  }

  #settle(): void {
    const end = this.#endScrollTop();
    const now = this.#scroller.scrollTop;
    const scrolled = this.#pushedUpByShrinking(now, end) ? 0 : now - this.#scrollTop;
    if (Math.abs(scrolled) >= 1) {
      this.#held = null;
      this.#chat.following = scrolled > 0 && end - now <= END_REACH_PIXELS && this.#holdsEnd();
    }
    this.#restore(this.#scrollTop + scrolled);
  }

  /** `scrollTop` is where the view would be if no row had moved. */
  #restore(scrollTop: number): void {
    const rows = this.#rows();
    const anchor = rows.find((row) => row.position === this.#anchor?.position);
    const shift = anchor && this.#anchor ? anchor.top - this.#anchor.top : 0;
    if (this.#chat.following) this.#scrollTo(this.#endScrollTop());
    else if (shift !== 0 || scrollTop !== this.#scroller.scrollTop)
      this.#scrollTo(scrollTop + shift + this.#remainder);
    this.#look(rows);
  }

  land(landing: Landing): void {
    const rows = this.#rows();
    const row = landing.at === "end" ? undefined : rows.find((row) => row.position + 1 > landing.position);
    this.#held = landing.at === "point" ? null : (row?.position ?? null);
    this.#scrollTo(row ? row.top + this.#offsetOf(landing, row) : this.#endScrollTop());
    this.#chat.following = landing.at === "end" || (landing.at === "point" && this.#atEnd());
    // The button that led here may have left the page.
    if (row && (landing.at === "citations" || (landing.at === "message" && landing.cited)))
      targetOf(landing, row.element).focus({ preventScroll: true });
    this.#look(rows);
  }

  #pushedUpByShrinking(now: number, end: number): boolean {
    const risen = this.#scrollTop - now;
    // While the chat is busy, its end can shrink and grow again between two looks, as when a formula is typeset.
    // It may even end at its old height, and then only a held pointer tells a drag from that.
    const busy = this.#chat.reply.get() !== null || this.#chat.activity.get() !== null;
    const reflowed = end !== this.#end || (busy && !this.#scroller.matches(":active"));
    const twitched = this.#chat.following && reflowed && risen < this.#scroller.clientHeight / 3;
    return risen > 0 && (now >= end - 1 || twitched);
  }

  #offsetOf(landing: Landing, { element, height }: Row): number {
    if (landing.at === "place") return landing.offset;
    if (landing.at === "point") return landing.position === 0 ? -Infinity : (landing.position % 1) * height;
    const within =
      targetOf(landing, element).getBoundingClientRect().top - element.getBoundingClientRect().top;
    return within - this.#scroller.clientHeight / 3;
  }

  #scrollTo(target: number): void {
    const top = Math.max(0, target);
    if (Math.abs(top - this.#scroller.scrollTop) >= 0.5) this.#scroller.scrollTop = Math.round(top);
    const missed = top - this.#scroller.scrollTop;
    this.#remainder = Math.abs(missed) < 1 ? missed : 0;
  }

  #look(rows: Row[]): void {
    const top = this.#scroller.scrollTop;
    const bottom = top + this.#scroller.clientHeight;
    const seen = rows.filter((row) => row.top + row.height > top && row.top < bottom);
    this.#scrollTop = top;
    this.#end = this.#endScrollTop();
    // A row that starts above the view can grow out of sight, so it is the last choice.
    this.#anchor =
      seen.find((row) => row.position === this.#held) ?? seen.find((row) => row.top >= top) ?? seen[0];
    const sight = { first: pointAt(seen[0], top), last: pointAt(seen.at(-1), bottom), atEnd: this.#atEnd() };
    this.sight.set(sight);
    this.#slide(rows, top, bottom);
  }

  #slide(rows: Row[], top: number, bottom: number): void {
    const page = this.#chat.page.get();
    const height = bottom - top;
    if (!page || height === 0) return;
    const { from, to } = page.range;
    const keep = KEEP_WITHIN * height;
    if (from > 0 && top < LOAD_WITHIN * height) {
      const far = rows.find((row) => row.top > bottom + keep);
      this.#chat.slideTo({ from: Math.max(0, from - PAGE), to: far?.position ?? to });
    } else if (!this.#holdsEnd() && this.#endScrollTop() - top < LOAD_WITHIN * height) {
      const near = rows.find((row) => row.top + row.height > top - keep);
      this.#chat.slideTo({ from: near?.position ?? from, to: Math.min(page.view.length, to + PAGE) });
    }
  }

  /** Input comes before the scroll that it causes, which matters while a reply pulls the other way. */
  #letGo(): void {
    if (this.#scrollTop > 0) this.#chat.following = false;
  }

  #click({ target }: MouseEvent): void {
    const control = target instanceof Element ? target.closest("[aria-expanded], [data-holds-view]") : null;
    const element = control?.closest("[data-position]");
    const row = this.#rows().find((row) => row.element === element);
    if (!row) return;
    this.#chat.following = false;
    this.#held = row.position;
    this.#anchor = row;
  }

  #rows(): Row[] {
    const origin = this.#content.getBoundingClientRect().top;
    const elements = this.#content.querySelectorAll<HTMLElement>(":scope > [data-position]");
    return Array.from(elements, (element) => {
      const { top, height } = element.getBoundingClientRect();
      return { element, position: Number(element.dataset.position), top: top - origin, height };
    });
  }

  #endScrollTop(): number {
    return this.#scroller.scrollHeight - this.#scroller.clientHeight;
  }

  #holdsEnd(): boolean {
    const page = this.#chat.page.get();
    return page !== null && page.range.to >= page.view.length;
  }

  #atEnd(): boolean {
    return this.#holdsEnd() && this.#endScrollTop() - this.#scroller.scrollTop <= END_REACH_PIXELS;
  }
}

function targetOf(landing: Landing, row: HTMLElement): HTMLElement {
  if (landing.at === "divider") return row.querySelector(".divider:not([data-undone])") ?? row;
  if (landing.at === "citations") return row.querySelector(".recalled [aria-current]") ?? row;
  return row;
}

function pointAt(row: Row | undefined, y: number): number {
  return row ? row.position + Math.min(1, Math.max(0, (y - row.top) / row.height)) : 0;
}
