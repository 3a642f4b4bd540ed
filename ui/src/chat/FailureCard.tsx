import type { ReactNode } from "react";
import type { Failure, FailureCode, Figures as FailureFigures } from "../api/types";
import { runCommand } from "../app/commands";
import { type SettingsSection, showDialog } from "../app/dialogs";
import { Button } from "../controls/Button";
import { Figures } from "../memory/Figures";
import { changeSetting } from "../settings/useSettings";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { Fold } from "../timeline/Fold";
import { changeMemory, changeOptions, chooseModel, compact, retry } from "./actions";
import { useBusy, useChat } from "./ChatContext";

export type Remedies = { onOpenMemory(): void };

const words = text.chat.problems;
const MENDED_IN: Partial<Record<FailureCode, SettingsSection>> = {
  no_model: "providers",
  key: "providers",
  no_keychain: "providers",
  quota: "models",
  unknown_model: "models",
  output_limit_too_high: "models",
  settings: "models",
  local_model: "local",
  budget_exceeded: "memory",
  summary_model_gone: "memory",
};
const BUDGET_LINES = ["instructions", "tools", "pins", "framing", "history", "usable", "shortfall"] as const;

type FailureCardProps = Remedies & {
  failure: Failure;
  /** Does again what failed, once the person has chosen another model. */
  again?(): unknown;
  providerAsked?: string;
  children?: ReactNode;
};

/** What went wrong, and a button for each way on. */
export function FailureCard({ failure, again, providerAsked, onOpenMemory, children }: FailureCardProps) {
  const chat = useChat();
  const busy = useBusy();
  const { code, detail, figures } = failure;
  const budget = figures?.type === "budget" ? figures : null;
  const section = budget?.history === 0 ? "instructions" : MENDED_IN[code];
  const keyOf = code === "key" || code === "no_keychain" ? providerAsked : undefined;
  const refusal = failure.cause.type === "provider" ? failure.cause.error.cause : null;
  const instead = refusal?.type === "not_in_plan" && providerAsked ? refusal.instead : null;

  async function switchModel() {
    if (await chooseModel(chat, `${providerAsked}/${instead}`)) await again?.();
  }

  async function summarizeWithOwn() {
    runCommand("focus-composer");
    if (await changeMemory(chat, changeSetting(["compaction", "summary_model"], null))) await again?.();
  }

  async function limitAndRetry(memory_limit: number) {
    if (await changeOptions(chat, { memory_limit })) await retry(chat);
  }

  return (
    <div className="notice" data-tone={budget ? "warning" : "danger"} role="alert">
      {budget && <p className="notice-title">{words.doesNotFit(budget.limited)}</p>}
      <p>
        {budget
          ? (budget.history > 0 ? words.chatTooLong : words.overheadTooLarge)(budget.limited)
          : wordFailure(failure)}
      </p>
      {budget && <BudgetFigures budget={budget} />}
      {detail && (
        <Fold label={words.detail}>
          <pre className="tool-data" dir="ltr">
            {detail}
          </pre>
        </Fold>
      )}
      <div className="notice-actions">
        {children}
        {figures?.type === "per_minute_cap" && (
          <Button size="small" onClick={() => limitAndRetry(figures.suggested_memory_limit)}>
            {words.setLimit(figures.suggested_memory_limit)}
          </Button>
        )}
        {instead && (
          <Button size="small" onClick={(event) => event.detail < 2 && switchModel()}>
            {words.useInstead(instead)}
          </Button>
        )}
        {code === "summary_model_gone" && (
          <Button size="small" onClick={(event) => event.detail < 2 && summarizeWithOwn()}>
            {words.summarizeWithOwn}
          </Button>
        )}
        {budget?.can_compact && (
          <Button size="small" disabled={busy} onClick={() => compact(chat)}>
            {text.chat.composer.compact}
          </Button>
        )}
        {budget && budget.pins > 0 && (
          <Button size="small" onClick={onOpenMemory}>
            {words.openMemory}
          </Button>
        )}
        {section && (
          <Button size="small" onClick={() => showDialog({ name: "settings", section, keyOf })}>
            {words.openSettings}
          </Button>
        )}
      </div>
    </div>
  );
}

function BudgetFigures({ budget }: { budget: Extract<FailureFigures, { type: "budget" }> }) {
  const lines = BUDGET_LINES.filter((line) => budget[line] > 0);
  const nameOf = (line: (typeof lines)[number]) =>
    words[line === "usable" && budget.limited ? "limit" : line];
  return (
    <Fold label={words.figures}>
      <Figures figures={lines.map((line) => ({ name: nameOf(line), value: words.tokens(budget[line]) }))} />
    </Fold>
  );
}
