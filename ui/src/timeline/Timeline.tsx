import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { call } from "../api/client";
import { Contents } from "../chapters/Contents";
import { useChat } from "../chat/ChatContext";
import type { OpenChat, Page } from "../chat/OpenChat";
import { IconButton } from "../controls/Button";
import { BackToReply } from "../recall/BackToReply";
import { text } from "../text";
import { EpochMap } from "./EpochMap";
import { steerByKey } from "./keys";
import { LiveReply } from "./LiveReply";
import { Row } from "./Row";
import type { Landing } from "./range";
import { Viewport } from "./Viewport";
import "./Timeline.css";

const SAVE_PLACE_AFTER_MS = 400;

type TimelineProps = {
  page: Page;
  /** A message on its way into the chat. */
  entered: ReactNode;
  /** Drawn below the last message. */
  children: ReactNode;
};

export function Timeline({ page, entered, children }: TimelineProps) {
  const chat = useChat();
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const exit = useRef<HTMLSpanElement>(null);
  const landed = useRef<Landing | null>(null);
  const [viewport, setViewport] = useState<Viewport | null>(null);

  useLayoutEffect(() => {
    if (!scroller.current || !content.current) return;
    const made = new Viewport(chat, scroller.current, content.current);
    setViewport(made);
    return made.watch();
  }, [chat]);

  useLayoutEffect(() => {
    if (!viewport) return;
    if (landed.current === page.landing) viewport.redrawn();
    else viewport.land(page.landing);
    landed.current = page.landing;
  }, [viewport, page]);

  useEffect(() => (viewport ? keepPlace(chat, viewport) : undefined), [chat, viewport]);

  const { entries, above, landing, range, view } = page;
  const holdsEnd = range.to >= view.length;
  return (
    <div className="timeline">
      {viewport && <Contents view={view} sight={viewport.sight} />}
      <section
        ref={scroller}
        className="timeline-scroller"
        aria-label={text.chat.timeline.label}
        aria-description={text.chat.timeline.keys}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        tabIndex={0}
        onKeyDown={(event) => steerByKey(event, chat, exit.current)}
      >
        <div ref={content} className="timeline-rows chat-column">
          {entries.map((entry, index) => (
            <Row
              key={entry.position}
              entry={entry}
              previousTime={(entries[index - 1] ?? above)?.created_at ?? null}
              last={entry.position === view.length - 1}
              sought={landing.at === "message" && landing.position === entry.position ? landing : null}
            />
          ))}
          {entered}
          {holdsEnd && <LiveReply position={range.to} />}
          {holdsEnd && children}
        </div>
      </section>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the way out for Tab, and back in for Shift+Tab */}
      <span
        ref={exit}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: focus only passes through it
        tabIndex={0}
        onFocus={(event) => scroller.current?.contains(event.relatedTarget) || scroller.current?.focus()}
      />
      {viewport && <BackToReply page={page} sight={viewport.sight} />}
      {viewport && <ToEnd viewport={viewport} />}
      {viewport && <EpochMap view={view} sight={viewport.sight} />}
    </div>
  );
}

function ToEnd({ viewport: { sight } }: { viewport: Viewport }) {
  const chat = useChat();
  const atEnd = useSyncExternalStore(sight.subscribe, () => sight.get().atEnd);
  if (atEnd) return null;
  return (
    <IconButton
      label={text.chat.timeline.toEnd}
      variant="secondary"
      className="timeline-to-end"
      onClick={() => chat.goTo({ at: "end" })}
    >
      <ArrowDown />
    </IconButton>
  );
}

/** Saves where the person is once they pause or reach the end, and when they leave. */
function keepPlace({ session, page }: OpenChat, viewport: Viewport): () => void {
  let saved = JSON.stringify(page.get()?.view.place);
  let timer: number | undefined;
  function save() {
    const place = viewport.place();
    if (JSON.stringify(place) === saved) return;
    saved = JSON.stringify(place);
    // A lost place is not worth an error on screen, as when the chat was just deleted.
    call("save_place", { session, place }).catch(() => {});
  }
  const stop = viewport.sight.subscribe(() => {
    clearTimeout(timer);
    if (viewport.sight.get().atEnd) save();
    else timer = window.setTimeout(save, SAVE_PLACE_AFTER_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
    save();
  };
}
