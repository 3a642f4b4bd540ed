import { Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Draft, QueuedMessage } from "../api/types";
import { runCommand } from "../app/commands";
import { releaseQueue } from "../chat/actions";
import { useBusy, useChat } from "../chat/ChatContext";
import { Button, IconButton } from "../controls/Button";
import { text } from "../text";
import { draftOf } from "./drafts";
import { SendQuestion } from "./SendQuestion";
import { useWaiting } from "./waiting";

const SHOWN_CHARS = 200;
const words = text.chat.composer;

export function QueuedMessages() {
  const chat = useChat();
  const busy = useBusy();
  const { queue } = useWaiting();
  if (queue.length === 0) return null;
  // Sending one sends all that are held, so only the first offers it.
  const firstHeld = queue.find(({ hold }) => hold !== null);

  function unqueue(message: QueuedMessage | null, toDraft: boolean) {
    if (message) draftOf(chat.session).unqueue(message, toDraft);
    runCommand("focus-composer");
  }

  return (
    <ol className="queue" aria-label={words.queuedList}>
      {queue.map((message, index) => {
        const { id, hold, direct } = message;
        const stored = id === null ? null : { ...message, id };
        const state = hold ? words.held[hold] : direct ? words.sending : words.queued;
        return (
          <QueueRow key={id ?? `entered ${index}`} state={state} message={message}>
            {stored && hold === "question" && <SendQuestion message={stored} />}
            {message === firstHeld && hold !== "question" && !busy && (
              <Button size="small" onClick={() => releaseQueue(chat, null, null)}>
                {words.sendNow}
              </Button>
            )}
            <IconButton
              label={words.editQueued}
              size="small"
              disabled={!stored}
              onClick={() => unqueue(stored, true)}
            >
              <Pencil />
            </IconButton>
            <IconButton
              label={words.removeQueued}
              size="small"
              disabled={!stored}
              onClick={() => unqueue(stored, false)}
            >
              <X />
            </IconButton>
          </QueueRow>
        );
      })}
    </ol>
  );
}

export function QueueRow({
  state,
  message,
  children,
}: {
  state: string;
  message: Draft;
  children?: ReactNode;
}) {
  const { wanted, unwanted, read_all } = message.wishes;
  return (
    <li>
      <span className="muted">{state}</span>
      <span className="truncate" dir="auto">
        {message.text.slice(0, SHOWN_CHARS) || message.attachments[0]?.name}
      </span>
      {read_all && <span className="muted truncate">{text.chat.readAll.queued}</span>}
      {wanted.length > 0 && (
        <span className="muted truncate">{text.chat.recall.usingCount(wanted.length)}</span>
      )}
      {unwanted.length > 0 && (
        <span className="muted truncate">{text.chat.recall.leavingOut(unwanted.length)}</span>
      )}
      {children}
    </li>
  );
}
