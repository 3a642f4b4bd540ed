import { call, failureOf, onEvent } from "../api/client";
import type {
  Activity,
  Event,
  ExpansionOffer,
  Failure,
  Memory,
  Outcome,
  PartialReply,
  SessionId,
  SessionView,
  TimelineEntry,
} from "../api/types";
import { observable } from "../app/observable";
import { reportFailure } from "../app/report";
import { draftOf } from "../composer/drafts";
import { type Landing, type Range, rangeAfterChange, rangeFor } from "../timeline/range";
import { continued } from "./replyStream";
import { unlessEqual } from "./unlessEqual";

/** A description and the entries that go with it. They change together, so nothing flickers. */
export interface Page {
  view: SessionView;
  range: Range;
  entries: TimelineEntry[];
  /** The entry before the range, whose date decides the first day mark. */
  above: TimelineEntry | undefined;
  /** A new object asks the timeline to go there. */
  landing: Landing;
}

/** How admission went. Both are absent once a turn has made it old news. */
interface Entrance {
  /** Repeats the request that was refused. */
  again?: (() => unknown) | undefined;
  outcome?: Outcome;
  refusal?: Failure;
}

function entranceOf(outcome: Outcome | null, refusal: Failure | null): Entrance {
  if (refusal) return refusal.code === "busy" ? {} : { refusal };
  return outcome ? { outcome } : {};
}

let lastStep: Promise<unknown> = Promise.resolve();

/** Chats are opened and left one step at a time, so that the engine ends up with the one on screen. */
function inOrder(step: () => Promise<unknown>): void {
  lastStep = lastStep.then(step).catch(reportFailure);
}

/** The chat on screen, kept in step with the engine. */
export class OpenChat {
  readonly session: SessionId;
  readonly page = observable<Page | null>(null);
  readonly unreadable = observable<Failure | null>(null);
  /** Null until admission has run. */
  readonly entrance = observable<Entrance | null>(null);
  readonly activity = observable<Activity | null>(null);
  readonly reply = observable<PartialReply | null>(null);
  /** The meter, with the draft. Null where it cannot be measured. */
  readonly memory = observable<Memory | null>(null);
  /** What the model has room to be shown again. */
  readonly offer = observable<ExpansionOffer | null>(null);
  /** Whether another reply has been asked for, and the engine has yet to say that it began. */
  asking = false;
  /** Whether the view is at the end, and stays there as the chat grows. */
  following = true;

  #wanted: { view?: true; range?: Range; landing?: Landing } = {};
  #shown = false;
  #loading = false;
  /** Events since the description in flight was asked for. It may or may not include them. */
  #overtaking: Event[] = [];

  constructor(session: SessionId) {
    this.session = session;
  }

  /** False once the person has left it. */
  get shown(): boolean {
    return this.#shown;
  }

  /** Returns the function that stops listening. */
  start(): () => void {
    const stop = onEvent((event) => this.#hear(event));
    this.#shown = true;
    inOrder(() => this.#open());
    // Reading does not wait for admission, which may be waiting for a server.
    this.refresh();
    return () => {
      this.#shown = false;
      stop();
      inOrder(() => call("leave_session", { session: this.session }));
    };
  }

  async #open(): Promise<void> {
    // A slice must not be made for a chat that the person has left.
    if (!this.#shown) return;
    const entrance = await call("open_session", { session: this.session }).then(
      ({ outcome }) => entranceOf(outcome, null),
      (error) => entranceOf(null, failureOf(error)),
    );
    // An event that came meanwhile is the later news.
    if (!this.entrance.get()) this.entrance.set(entrance);
    this.refresh();
  }

  refresh(): void {
    this.#wanted.view = true;
    void this.#load();
  }

  goTo(landing: Landing): void {
    this.#wanted.landing = landing;
    void this.#load();
  }

  /** Ignored during a load: the timeline asks again once it has drawn the result. */
  slideTo(range: Range): void {
    if (this.#loading || this.unreadable.get()) return;
    this.#wanted.range = range;
    void this.#load();
  }

  #hear(event: Event): void {
    if (event.type === "library_changed") this.refresh();
    if (event.type === "sessions_changed" && this.#showsAnyOf(event)) this.refresh();
    if (!("session" in event) || (event.session ?? this.session) !== this.session) return;
    if (this.#loading) this.#overtaking.push(event);
    if (event.type === "reply_delta") {
      const reply = continued(this.reply.get(), event, this.page.get()?.view.length ?? -1);
      if (reply === "gap") this.refresh();
      else this.reply.set(reply);
    } else if (event.type === "activity_changed") {
      this.activity.set(event.activity);
      if (!event.activity) this.refresh();
    } else if (event.type === "session_changed") {
      this.refresh();
    } else if (event.type === "admitted") {
      this.entrance.set(entranceOf(event.outcome, event.refusal));
      this.refresh();
    } else if (event.type === "turn_finished" || event.type === "turn_failed") {
      this.entrance.set({});
    }
  }

  /** It names its project, its parent and its continuations, and may cite what has been deleted. */
  #showsAnyOf({ changed, deleted }: Extract<Event, { type: "sessions_changed" }>): boolean {
    const ties = this.page.get()?.view.ties;
    const links = ties ? [ties.project, ties.parent, ...ties.continuations] : [];
    return deleted.length > 0 || changed.some(({ id }) => links.some((link) => link?.id === id));
  }

  async #load(): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    // Wishes made in the same breath share one load.
    await Promise.resolve();
    const wanted = this.#wanted;
    this.#wanted = {};
    this.#overtaking = [];
    try {
      const before = this.page.get();
      const { view, shown } =
        before && !wanted.view ? { view: before.view, shown: null } : await draftOf(this.session).describe();
      const landing = wanted.landing ?? before?.landing ?? savedLanding(view);
      const held =
        before &&
        rangeAfterChange(wanted.range ?? before.range, before.view.length, view.length, this.following);
      const range = held && !wanted.landing ? held : rangeFor(landing, view.length, held);
      const rows = await this.#read(range, before?.entries ?? []);
      if (landing !== before?.landing) this.following = landing.at === "end";
      if (shown) this.#catchUp(view);
      this.unreadable.set(null);
      this.page.set({ view: unlessEqual(before?.view, view), range, landing, ...rows });
      shown?.();
    } catch (error) {
      this.unreadable.set(failureOf(error));
    }
    this.#loading = false;
    if (Object.keys(this.#wanted).length > 0) void this.#load();
  }

  async #read(range: Range, held: TimelineEntry[]): Promise<Pick<Page, "entries" | "above">> {
    const from = Math.max(0, range.from - 1);
    const count = range.to - from;
    const fresh = await call("timeline", { session: this.session, from, count, whole: false });
    const known = new Map(held.map((entry) => [entry.id, entry]));
    const entries = fresh.map((entry) => unlessEqual(known.get(entry.id), entry));
    const above = from < range.from ? entries.shift() : undefined;
    return { entries, above };
  }

  #catchUp(view: SessionView): void {
    let reply = view.streaming;
    let activity = view.summary.activity;
    for (const event of this.#overtaking) {
      if (event.type === "activity_changed") activity = event.activity;
      if (event.type !== "reply_delta") continue;
      const longer = continued(reply, event, view.length);
      if (longer !== "gap") reply = longer;
    }
    this.reply.set(reply);
    this.activity.set(activity);
  }
}

function savedLanding({ place, length }: SessionView): Landing {
  return place && place.position < length ? { at: "place", ...place } : { at: "end" };
}
