import { call, onEvent } from "../api/client";
import type { OpenChat } from "../chat/OpenChat";
import { unlessEqual } from "../chat/unlessEqual";
import { draftOf, outgoing } from "../composer/drafts";

const REST_BETWEEN_MS = 120;

/** Keeps `chat.memory` true to the chat and its draft. Returns the function that stops it. */
export function startMeasuring(chat: OpenChat): () => void {
  const draft = draftOf(chat.session);
  let stale = false;
  let running = false;
  let view = chat.page.get()?.view;

  async function measure() {
    stale = true;
    // Before admission, a long chat would show for a moment as many times full.
    if (running || !chat.entrance.get()) return;
    running = true;
    while (stale) {
      stale = false;
      // Admission has said why, where there is no model or nothing fits.
      const memory = await call("measure_draft", outgoing(chat.session, draft.get())).catch(() => null);
      chat.memory.set(unlessEqual(chat.memory.get(), memory));
      await new Promise((resolve) => setTimeout(resolve, REST_BETWEEN_MS));
    }
    running = false;
  }

  const stops = [
    draft.subscribe(measure),
    chat.entrance.subscribe(measure),
    onEvent(({ type }) => type === "connectors_changed" && void measure()),
    chat.page.subscribe(() => {
      if (view !== chat.page.get()?.view) void measure();
      view = chat.page.get()?.view;
    }),
  ];
  return () => {
    stale = false;
    for (const stop of stops) stop();
  };
}
