import { X } from "lucide-react";
import { type Ref, useState } from "react";
import type { Memory, MessageState, SessionView } from "../api/types";
import { useObserved } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import { Button, IconButton } from "../controls/Button";
import { Markdown } from "../markdown/Markdown";
import { MeaningLine } from "../meaning/MeaningLine";
import { DraftRecall } from "../recall/DraftRecall";
import { text } from "../text";
import { formatMoney, formatNumber, formatPercent } from "../text/format";
import { Reach } from "../ties/Reach";
import { Fold } from "../timeline/Fold";
import { ExactRequest } from "./ExactRequest";
import { ExpansionChoices } from "./Expansion";
import { Facts } from "./Facts";
import { Figures } from "./Figures";
import { SummarizeSetAside } from "./FoldQuestion";
import { MeterBar } from "./Meter";
import { Pins } from "./Pins";
import "./MemoryPanel.css";

const words = text.chat.memory;
const STATES: MessageState[] = ["verbatim", "summarized", "set_aside", "released", "excluded"];

type MemoryPanelProps = { ref: Ref<HTMLElement>; view: SessionView; onClose(): void };

export function MemoryPanel({ ref, view, onClose }: MemoryPanelProps) {
  const memory = useObserved(useChat().memory);
  const [showsRequest, setShowsRequest] = useState(false);
  return (
    <section
      ref={ref}
      tabIndex={-1}
      className="memory-panel"
      aria-label={words.label}
      onKeyDown={(event) =>
        event.key === "Escape" && event.currentTarget.contains(document.activeElement) && onClose()
      }
    >
      <div className="memory-panel-header">
        <h2>{words.title}</h2>
        <IconButton label={words.close} size="small" onClick={onClose}>
          <X />
        </IconButton>
      </div>
      {memory && <Parts memory={memory} />}
      {!view.model && <p className="muted">{words.unmeasured}</p>}
      {view.summary.messages > 0 && <States view={view} waiting={memory?.waiting_messages ?? 0} />}
      {memory && view.states.set_aside > 0 && <SummarizeSetAside estimate={memory.summarizing_set_aside} />}
      <DraftRecall view={view} />
      <ExpansionChoices view={view} />
      <h3>{text.chat.facts.title}</h3>
      <Facts key={view.summary.id} />
      <h3>{words.pinned}</h3>
      <Pins pins={view.pins} />
      <Reach view={view} />
      <Costs view={view} next={memory?.next_cost ?? null} />
      {view.model && (
        <Button className="memory-panel-request" onClick={() => setShowsRequest(true)}>
          {words.showRequest}
        </Button>
      )}
      {showsRequest && <ExactRequest onClose={() => setShowsRequest(false)} />}
    </section>
  );
}

function outlook(memory: Memory): string {
  const { compaction_enabled, compaction_paused, over_trigger, messages_left, waiting_messages } = memory;
  if (waiting_messages > 0) return words.waits(waiting_messages);
  if (!compaction_enabled) return words.compactionOff;
  if (compaction_paused) return words.compactionPaused;
  return over_trigger ? words.overTrigger : words.room(messages_left);
}

function Parts({ memory }: { memory: Memory }) {
  const figures = memory.parts
    .filter(({ tokens }) => tokens > 0)
    .map(({ kind, tokens }) => ({
      name: words.part[kind],
      value: formatNumber(tokens),
      colour: `var(--part-${kind})`,
    }));
  const { recalled_tokens, summary } = memory;
  // It takes only room that is free, so the meter leaves it out.
  const recalled = { name: words.recalled, value: formatNumber(recalled_tokens), colour: "transparent" };
  return (
    <>
      <p className="muted">
        {words.holds(memory.usable_tokens, formatPercent(memory.percent / 100))} {outlook(memory)}{" "}
        {words.compacting}
      </p>
      <MeterBar memory={memory} />
      <Fold label={words.figures}>
        <p className="muted">{words.used(memory.used_tokens, memory.usable_tokens)}</p>
        <Figures figures={recalled_tokens > 0 ? [...figures, recalled] : figures} />
        {recalled_tokens > 0 && (
          <p className="muted">{words.withRecall(memory.used_tokens + recalled_tokens)}</p>
        )}
      </Fold>
      {memory.tools_to_find !== null && (
        <p className="muted">{text.chat.tools.toFind(memory.tools_to_find)}</p>
      )}
      {summary && (
        <Fold label={words.readSummary}>
          <Markdown source={summary} />
        </Fold>
      )}
    </>
  );
}

function States({ view, waiting }: { view: SessionView; waiting: number }) {
  const { summary, options } = view;
  const states = { ...view.states, verbatim: view.states.verbatim - waiting };
  const figures = STATES.filter((state) => states[state] > 0).map((state) => ({
    name: words.state[state],
    value: formatNumber(states[state]),
    colour: `var(--state-${state})`,
  }));
  if (waiting > 0)
    figures.push({ name: words.waiting, value: formatNumber(waiting), colour: "var(--state-set_aside)" });
  return (
    <>
      <h3>{words.where(summary.messages)}</h3>
      <Figures figures={figures} />
      {states.summarized + states.set_aside > 0 && (
        <p className="muted">{options.recall ? words.recallOn : words.recallOff}</p>
      )}
      {states.summarized + states.set_aside > 0 && options.recall && <MeaningLine session={summary.id} />}
    </>
  );
}

function Costs({ view, next }: { view: SessionView; next: number | null }) {
  const isUnpriced = view.model?.price === null && !view.model.provider.on_this_computer;
  const hasFigures = next !== null || view.chat_cost > 0;
  if (!hasFigures && !isUnpriced) return null;
  const figures = [
    ...(next === null ? [] : [{ name: words.nextMessage, value: formatMoney(next) }]),
    { name: words.thisChat, value: formatMoney(view.chat_cost) },
    { name: words.thisMonth, value: formatMoney(view.month_cost) },
  ];
  return (
    <>
      <h3>{words.cost}</h3>
      {hasFigures && <Figures figures={figures} />}
      {isUnpriced && <p className="muted">{words.unpriced}</p>}
    </>
  );
}
