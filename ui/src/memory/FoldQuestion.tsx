import { useState } from "react";
import { call } from "../api/client";
import type { FoldEstimate } from "../api/types";
import { changeMemory } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { text } from "../text";
import { formatNumber } from "../text/format";
import { Figures } from "./Figures";

const words = text.chat.fold;
const WORDING = {
  "long-message": { title: words.inPartsTitle, body: words.inParts, confirm: words.readInParts },
  "set-aside": { title: words.setAsideTitle, body: words.setAside, confirm: words.summarize },
};

type FoldQuestionProps = {
  about: keyof typeof WORDING;
  estimate: FoldEstimate;
  onConfirm(): void;
  onClose(): void;
};

/** Gives the steps, time and cost of a long fold, and asks. */
export function FoldQuestion({
  about,
  estimate: { steps, minutes, cost },
  onConfirm,
  onClose,
}: FoldQuestionProps) {
  const unpriced = useView()?.model?.provider.on_this_computer ? words.free : words.unknown;
  const { title, body, confirm } = WORDING[about];
  const figures = [
    { name: words.steps, value: formatNumber(steps) },
    { name: words.time, value: words.minutes(minutes) },
    { name: words.cost, value: cost === null ? unpriced : words.about(cost) },
  ];
  return (
    <ConfirmDialog
      title={title}
      confirmLabel={confirm}
      unbidden={about === "long-message"}
      onConfirm={onConfirm}
      onClose={onClose}
    >
      <p className="figures-lead">{body}</p>
      <Figures figures={figures} />
    </ConfirmDialog>
  );
}

export function SummarizeSetAside({ estimate }: { estimate: FoldEstimate }) {
  const chat = useChat();
  const busy = useBusy();
  const [asking, setAsking] = useState(false);

  function summarize() {
    setAsking(false);
    void changeMemory(chat, call("summarize_set_aside", { session: chat.session }));
  }

  return (
    <>
      <Button size="small" disabled={busy} onClick={() => setAsking(true)}>
        {text.chat.reduced.summarize(estimate.steps)}
      </Button>
      {asking && (
        <FoldQuestion
          about="set-aside"
          estimate={estimate}
          onConfirm={summarize}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
