// A reply that ends is drawn anew, as a stored message. This carries the reader across.

import { useLayoutEffect, useRef, useState } from "react";
import type { PartialReply, TimelineEntry } from "../api/types";
import { useChat } from "../chat/ChatContext";
import type { OpenChat } from "../chat/OpenChat";
import { noteFocus, noteSelection } from "./readerMarks";

interface Handover {
  reply: PartialReply;
  reasoningOpen: boolean;
  /** Each puts something back in the new row. */
  marks: ((row: HTMLElement) => void)[];
}

const handovers = new WeakMap<OpenChat, Handover>();

/** For the row of a reply that is being written. Gives the ref for that row. */
export function useHandOver(reply: PartialReply | null, reasoningOpen: boolean) {
  const chat = useChat();
  const row = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (reply) handovers.set(chat, { reply, reasoningOpen, marks: [] });
  }, [chat, reply, reasoningOpen]);
  useLayoutEffect(() => {
    const element = row.current;
    // This runs while the row is still in the page.
    return () => {
      if (element) handovers.get(chat)?.marks.push(noteFocus(element), noteSelection(element));
    };
  }, [chat]);
  return row;
}

/** For the stored message that takes its place. Null for any other. */
export function useTakeOver({ position, role }: TimelineEntry): Handover | null {
  const chat = useChat();
  const [handover] = useState(() => {
    const offered = handovers.get(chat);
    return role === "assistant" && offered?.reply.position === position ? offered : null;
  });
  useLayoutEffect(() => {
    if (!handover) return;
    if (handovers.get(chat) === handover) handovers.delete(chat);
    const row = document.querySelector<HTMLElement>(`.row[data-position="${handover.reply.position}"]`);
    if (row) for (const putBack of handover.marks.splice(0)) putBack(row);
  }, [chat, handover]);
  return handover;
}
