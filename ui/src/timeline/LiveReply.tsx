import { useEffect, useState } from "react";
import type { PartialReply } from "../api/types";
import { type Observable, useObserved } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import { GrowingMarkdown } from "../markdown/Markdown";
import { text } from "../text";
import { Fold } from "./Fold";
import { useHandOver } from "./handover";

/** The reply that is being written at `position`, or a sign that one is on its way. */
export function LiveReply({ position }: { position: number }) {
  const chat = useChat();
  const activity = useObserved(chat.activity);
  useRedrawOncePerFrame(chat.reply);
  const streaming = chat.reply.get();
  const reply = streaming?.position === position ? streaming : null;
  if (!reply && (!activity || ["compacting", "reading_all", "asking"].includes(activity.type))) return null;
  return <LiveRow key={position} position={position} reply={reply} />;
}

function LiveRow({ position, reply }: { position: number; reply: PartialReply | null }) {
  const [reasoningOpen, setReasoningOpen] = useState(false);
  const row = useHandOver(reply, reasoningOpen);
  const words = text.chat.message;
  return (
    <article
      ref={row}
      className="row"
      tabIndex={-1}
      aria-label={words.from.assistant}
      aria-busy
      data-position={position}
    >
      <div className="message">
        {reply?.reasoning && (
          <Fold label={reply.text ? words.reasoning : words.thinking} onToggle={setReasoningOpen}>
            <GrowingMarkdown source={reply.reasoning} />
          </Fold>
        )}
        {reply?.text && <GrowingMarkdown source={reply.text} />}
        <div className="message-footer">
          <span className="writing" role="img" aria-label={text.chat.timeline.working} />
        </div>
      </div>
    </article>
  );
}

function useRedrawOncePerFrame<Value>(store: Observable<Value>): void {
  const [, setDrawn] = useState(store.get);
  useEffect(() => {
    let frame = 0;
    const stop = store.subscribe(() => {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        setDrawn(store.get);
      });
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
    };
  }, [store]);
}
