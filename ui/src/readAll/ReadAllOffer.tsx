import { useState } from "react";
import { call } from "../api/client";
import type { EntryId, ReadingEstimate } from "../api/types";
import { reportFailure } from "../app/report";
import { useAction } from "../app/useAction";
import { readAllFor } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import { text } from "../text";
import { ReadAllQuestion } from "./ReadAllQuestion";
import "./readAll.css";

/** For any place under a reply that saw only part of the chat: answers its question again, from all of it. */
export function ReadAllOffer({ reply }: { reply: EntryId }) {
  const chat = useChat();
  const busy = useBusy();
  const hasModel = Boolean(useView()?.model);
  const estimating = useAction();
  const [estimate, setEstimate] = useState<ReadingEstimate | null>(null);
  if (!hasModel) return null;

  const ask = () =>
    estimating.run(() =>
      call("estimate_reading", { session: chat.session, entry: reply }).then(setEstimate, reportFailure),
    );

  function confirm() {
    setEstimate(null);
    void readAllFor(chat, reply);
  }

  return (
    <>
      <button
        type="button"
        className="read-all-offer"
        disabled={busy}
        aria-busy={estimating.busy}
        onClick={ask}
      >
        {text.chat.readAll.offer}
      </button>
      {estimate && (
        <ReadAllQuestion
          estimate={estimate}
          replacesReply
          onConfirm={confirm}
          onClose={() => setEstimate(null)}
        />
      )}
    </>
  );
}
