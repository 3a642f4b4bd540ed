import { useEffect, useEffectEvent } from "react";
import type { Memory, QueuedMessage } from "../api/types";
import { runCommand } from "../app/commands";
import { releaseQueue } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { text } from "../text";
import { draftOf, outgoing } from "./drafts";
import { useSendQuestions } from "./useSendQuestions";

/** Asks about a queued message that would take long or cost much: by itself if that interrupts nothing. */
export function SendQuestion({ message }: { message: QueuedMessage }) {
  const chat = useChat();
  const draft = draftOf(chat.session);
  const { question, measure, askAbout } = useSendQuestions();
  const asked = outgoing(chat.session, message);

  async function ask(memory: Memory | null) {
    const verdict = await askAbout(asked, memory);
    if (verdict === "cancel") draft.unqueue(message, true);
    else await releaseQueue(chat, "question", verdict === "agreed" ? message.id : null);
  }

  const askUnlessOccupied = useEffectEvent(async () => {
    const memory = await measure(asked);
    const focused = document.activeElement;
    const elsewhere = focused !== document.body && !focused?.closest(".chat-dock");
    if (elsewhere || draft.get().text !== "") return;
    if (memory?.suggested_memory_limit || memory?.reading_in_parts || memory?.reading_all) await ask(memory);
  });
  useEffect(() => void askUnlessOccupied(), []);

  async function review() {
    // This button goes with its row, so the dialog must hand the focus back to the box.
    runCommand("focus-composer");
    await ask(await measure(asked));
  }

  return (
    <>
      <Button size="small" onClick={review}>
        {text.chat.composer.review}
      </Button>
      {question}
    </>
  );
}
