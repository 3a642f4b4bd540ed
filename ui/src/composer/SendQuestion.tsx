import { useEffect, useEffectEvent, useState } from "react";
import { call } from "../api/client";
import type { ChatOptions, Memory, QueuedMessage } from "../api/types";
import { runCommand } from "../app/commands";
import { changeOptions, releaseQueue } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FoldQuestion } from "../memory/FoldQuestion";
import { text } from "../text";
import { draftOf, outgoing } from "./drafts";

const words = text.chat.composer;

/** Asks about a queued message that would take long or cost much: by itself if that interrupts nothing. */
export function SendQuestion({ message }: { message: QueuedMessage }) {
  const chat = useChat();
  const draft = draftOf(chat.session);
  const [figures, setFigures] = useState<Memory | null>(null);

  /** Null where nothing is left to ask. Whatever stops the measuring stops the sending too, and is told then. */
  async function measure(): Promise<Memory | null> {
    const memory = await call("measure_draft", outgoing(chat.session, message)).catch(() => null);
    return memory?.suggested_memory_limit || memory?.reading_in_parts ? memory : null;
  }

  const askUnlessOccupied = useEffectEvent(async () => {
    const memory = await measure();
    const focused = document.activeElement;
    const elsewhere = focused !== document.body && !focused?.closest(".chat-dock");
    if (!elsewhere && draft.get().text === "") setFigures(memory);
  });
  useEffect(() => void askUnlessOccupied(), []);

  async function askOrSend() {
    const memory = await measure();
    if (memory) setFigures(memory);
    else await releaseQueue(chat, null);
  }

  async function setLimit(options: Partial<ChatOptions>) {
    setFigures(null);
    if (await changeOptions(chat, options)) await askOrSend();
  }

  function agree() {
    setFigures(null);
    void releaseQueue(chat, message.id);
  }

  function cancel() {
    setFigures(null);
    draft.unqueue(message, true);
  }

  const limit = figures?.suggested_memory_limit;
  const limitActions = limit && (
    <>
      <Button onClick={() => setLimit({ memory_limit_declined: true })}>{words.declineLimit}</Button>
      <Button variant="primary" onClick={() => setLimit({ memory_limit: limit })}>
        {words.acceptLimit}
      </Button>
    </>
  );
  // No answer starts with the focus, or a key that was meant for the box would give it.
  return (
    <>
      <Button
        size="small"
        onClick={() => {
          // This button goes with its row, so the dialog must hand the focus back to the box.
          runCommand("focus-composer");
          void askOrSend();
        }}
      >
        {words.review}
      </Button>
      {limit && (
        <Dialog role="alertdialog" title={words.limitTitle} actions={limitActions} onClose={cancel}>
          <p>{words.limitOffer(figures.next_cost ?? 0, limit)}</p>
        </Dialog>
      )}
      {!limit && figures?.reading_in_parts && (
        <FoldQuestion
          about="long-message"
          estimate={figures.reading_in_parts}
          onConfirm={agree}
          onClose={cancel}
        />
      )}
    </>
  );
}
