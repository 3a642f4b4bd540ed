import { useState } from "react";
import { call } from "../api/client";
import type { FoldEstimate, ProviderView } from "../api/types";
import { changeMemory } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { formatNumber } from "../text/format";
import { Figures } from "./Figures";

const words = text.chat.fold;
const WORDING = {
  "long-message": { title: words.inPartsTitle, body: words.inParts, confirm: words.readInParts },
  "waiting-message": { title: words.waitingTitle, body: words.waiting, confirm: words.readInParts },
  "set-aside": { title: words.setAsideTitle, body: words.setAside, confirm: words.summarize },
};

type FoldQuestionProps = {
  about: keyof typeof WORDING;
  estimate: FoldEstimate;
  onConfirm(): void;
  onClose(): void;
};

function useSummaryProvider(): ProviderView | undefined {
  const own = useView()?.model?.provider;
  const { providers, settings } = useSettings();
  const chosen = settings.compaction.summary_model;
  if (chosen === null || chosen.startsWith(`${own?.name}/`)) return own;
  return providers.find(({ name }) => chosen.startsWith(`${name}/`));
}

export function FoldFigures({
  estimate,
  onThisComputer,
}: {
  estimate: FoldEstimate;
  onThisComputer: boolean;
}) {
  const { steps, minutes, cost } = estimate;
  const unpriced = onThisComputer ? words.free : words.unknown;
  const figures = [
    { name: words.steps, value: formatNumber(steps) },
    { name: words.time, value: words.minutes(minutes) },
    { name: words.cost, value: cost === null ? unpriced : words.about(cost) },
  ];
  return <Figures figures={figures} />;
}

/** Gives the steps, time and cost of a long fold, and asks. */
export function FoldQuestion({ about, estimate, onConfirm, onClose }: FoldQuestionProps) {
  const model = useView()?.model;
  const overLimit = about !== "set-aside" && model?.window_source === "chat_limit";
  const onThisComputer = useSummaryProvider()?.on_this_computer ?? false;
  const { title, body, confirm } = WORDING[about];
  return (
    <ConfirmDialog
      title={overLimit ? words.overLimitTitle : title}
      confirmLabel={confirm}
      unbidden={about !== "set-aside"}
      onConfirm={onConfirm}
      onClose={onClose}
    >
      <p className="figures-lead">{body}</p>
      <FoldFigures estimate={estimate} onThisComputer={onThisComputer} />
    </ConfirmDialog>
  );
}

/** With no estimate the summary model is gone, and the request only brings the question about that. */
export function SummarizeSetAside({ estimate }: { estimate: FoldEstimate | null }) {
  const chat = useChat();
  const busy = useBusy();
  const [asking, setAsking] = useState(false);

  function summarize() {
    setAsking(false);
    void changeMemory(chat, call("summarize_set_aside", { session: chat.session }));
  }

  return (
    <>
      <Button size="small" disabled={busy} onClick={estimate ? () => setAsking(true) : summarize}>
        {estimate ? text.chat.reduced.summarize(estimate.steps) : text.chat.reduced.summarizeUnestimated}
      </Button>
      {asking && estimate && (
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
