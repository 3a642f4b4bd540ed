import { type ReactNode, useState } from "react";
import { call } from "../api/client";
import type { Memory } from "../api/types";
import { changeOptions } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FoldQuestion } from "../memory/FoldQuestion";
import { ReadAllQuestion } from "../readAll/ReadAllQuestion";
import { text } from "../text";
import type { Outgoing } from "./drafts";

type Answer = "yes" | "no" | "cancel";

/** Whether what must be read in parts is an earlier message that waits, and not the draft. */
function isAboutAnother(memory: Memory | null): boolean {
  if (!memory?.waiting_messages) return false;
  const alone = memory.parts.filter(({ kind }) => kind === "instructions" || kind === "draft");
  return alone.reduce((sum, { tokens }) => sum + tokens, 0) <= memory.usable_tokens;
}

/** Asks what has to be asked before a message that takes long or costs much. Render `question`. */
export function useSendQuestions() {
  const chat = useChat();
  const [question, setQuestion] = useState<ReactNode>(null);

  async function ask(dialog: (answer: (answer: Answer) => void) => ReactNode): Promise<Answer> {
    const answer = await new Promise<Answer>((resolve) => setQuestion(dialog(resolve)));
    setQuestion(null);
    return answer;
  }

  // Whatever stops the measuring stops the sending too, and is told then.
  const measure = (message: Outgoing) => call("measure_draft", message).catch(() => null);

  async function maySend(message: Outgoing): Promise<boolean> {
    let memory = await measure(message);
    // An edit leaves the waiting message on the old branch.
    if (memory && isAboutAnother(memory)) memory = { ...memory, reading_in_parts: null };
    return (await askAbout(message, memory)) !== "cancel";
  }

  /** "agreed" is to the cost of reading it in parts, or of reading everything for it. */
  async function askAbout(message: Outgoing, measured: Memory | null): Promise<"send" | "agreed" | "cancel"> {
    const whole = measured?.reading_all;
    if (whole) {
      const answer = await ask((answer) => (
        <ReadAllQuestion estimate={whole} onConfirm={() => answer("yes")} onClose={() => answer("cancel")} />
      ));
      return answer === "yes" ? "agreed" : "cancel";
    }
    let memory = measured;
    const limit = memory?.suggested_memory_limit;
    if (limit) {
      const cost = memory?.next_cost ?? 0;
      const answer = await ask((answer) => <LimitOffer limit={limit} cost={cost} onAnswer={answer} />);
      const options = answer === "yes" ? { memory_limit: limit } : { memory_limit_declined: true };
      if (answer === "cancel" || !(await changeOptions(chat, options))) return "cancel";
      memory = await measure(message);
    }
    const estimate = memory?.reading_in_parts;
    if (!estimate) return "send";
    const answer = await ask((answer) => (
      <FoldQuestion
        about={isAboutAnother(memory) ? "waiting-message" : "long-message"}
        estimate={estimate}
        onConfirm={() => answer("yes")}
        onClose={() => answer("cancel")}
      />
    ));
    return answer === "yes" ? "agreed" : "cancel";
  }

  return { question, measure, askAbout, maySend };
}

function LimitOffer({
  limit,
  cost,
  onAnswer,
}: {
  limit: number;
  cost: number;
  onAnswer(answer: Answer): void;
}) {
  const words = text.chat.composer;
  // No answer starts with the focus, or a key that was meant for the box would give it.
  const actions = (
    <>
      <Button onClick={() => onAnswer("no")}>{words.declineLimit}</Button>
      <Button variant="primary" onClick={() => onAnswer("yes")}>
        {words.acceptLimit}
      </Button>
    </>
  );
  return (
    <Dialog role="alertdialog" title={words.limitTitle} actions={actions} onClose={() => onAnswer("cancel")}>
      <p>{words.limitOffer(cost, limit)}</p>
    </Dialog>
  );
}
