import { useEffect, useEffectEvent } from "react";
import { call } from "../api/client";
import type { AttachmentView, TimelineEntry } from "../api/types";
import { runCommand } from "../app/commands";
import { reportFailure } from "../app/report";
import { useAction } from "../app/useAction";
import { changeMemory, startTurn, wholeText } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import { type Unfinished, unfinished } from "../chat/unfinished";
import { outgoing } from "../composer/drafts";
import { TextBox } from "../composer/TextBox";
import { useSendQuestions } from "../composer/useSendQuestions";
import { Button } from "../controls/Button";
import { NO_WISHES } from "../recall/wishes";
import { text } from "../text";
import { Attachments } from "./Attachments";

/** `wording` is null while the rest of a long message is fetched. */
type Edit = { wording: string | null; attachments: AttachmentView[] };

export const useMessageEdit = unfinished<Edit>();

export function editOf(entry: TimelineEntry): Edit {
  return { wording: entry.more_chars ? null : entry.text, attachments: entry.attachments };
}

type MessageEditorProps = {
  entry: TimelineEntry;
  edit: Unfinished<Edit>;
  takesFocus: boolean;
  onCancel(): void;
};

export function MessageEditor({ entry, edit, takesFocus, onCancel }: MessageEditorProps) {
  const chat = useChat();
  const busy = useBusy();
  const aboveDivider = useView()?.epochs.some(({ position }) => position >= entry.position);
  const { question, maySend } = useSendQuestions();
  const sending = useAction();
  const { wording, attachments } = edit.value ?? editOf(entry);

  const fetchRest = useEffectEvent(async () => {
    const whole = await wholeText(chat, entry);
    if (edit.get()?.wording === null) edit.set({ wording: whole, attachments });
  });
  useEffect(() => {
    if (wording === null) fetchRest().catch(reportFailure);
  }, [wording]);
  if (wording === null) return <p className="muted">{text.common.loading}</p>;

  const isReply = entry.role === "assistant";
  const sendable = !busy && (wording.trim() !== "" || (!isReply && attachments.length > 0));
  const send = () =>
    sending.run(async () => {
      if (!sendable) return;
      // At once: what is typed from here on is the next message, and this editor is about to go.
      runCommand("focus-composer");
      if (isReply) {
        const saving = call("edit_reply", { session: chat.session, entry: entry.id, text: wording });
        if (await changeMemory(chat, saving)) edit.set(null);
        return;
      }
      const message = outgoing(chat.session, { text: wording, attachments, wishes: NO_WISHES });
      if (!(await maySend(message))) return;
      if (await startTurn(chat, call("send", { ...message, replacing: entry.id, wait: false })))
        edit.set(null);
    });

  const words = text.chat.message;
  const remove = (removed: AttachmentView) =>
    edit.set({ wording, attachments: attachments.filter((it) => it !== removed) });
  const [plainHint, dividerHint] = isReply
    ? [words.editingReply, words.editingReplyAboveDivider]
    : [words.editing, words.editingAboveDivider];
  return (
    <div className="message-editor">
      <Attachments attachments={attachments} onRemove={isReply ? undefined : remove} />
      <TextBox
        name={`message ${edit.key}`}
        label={isReply ? words.editReply : words.edit}
        value={wording}
        takesFocus={takesFocus}
        onChange={(typed) => edit.set({ wording: typed, attachments })}
        onEnter={send}
        onEscape={onCancel}
      />
      <div className="editor-actions">
        <p className="muted">{aboveDivider ? dividerHint : plainHint}</p>
        <Button onClick={onCancel}>{text.common.cancel}</Button>
        <Button variant="primary" disabled={!sendable} onClick={send}>
          {isReply ? text.common.save : words.sendEdit}
        </Button>
      </div>
      {question}
    </div>
  );
}
