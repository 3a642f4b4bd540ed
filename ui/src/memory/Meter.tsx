import type { Memory } from "../api/types";
import { text } from "../text";
import { formatPercent } from "../text/format";
import "./Meter.css";

const words = text.chat.memory;

/** The parts of the next request side by side, and a mark where compaction begins. */
export function MeterBar({ memory }: { memory: Memory }) {
  return (
    <span className="meter" title={words.compactsAt(formatPercent(memory.trigger_percent / 100))}>
      <span className="meter-parts">
        {memory.parts.map(({ kind, tokens, percent }) =>
          tokens > 0 ? (
            <span
              key={kind}
              title={words.part[kind]}
              style={{ width: `${percent}%`, background: `var(--part-${kind})` }}
            />
          ) : null,
        )}
      </span>
      <span className="meter-trigger" style={{ insetInlineStart: `${memory.trigger_percent}%` }} />
    </span>
  );
}

export function MeterWithLabel({ memory, onClick }: { memory: Memory; onClick(): void }) {
  const fullness = words.full(formatPercent(memory.percent / 100));
  const trigger = words.compactsAt(formatPercent(memory.trigger_percent / 100));
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a meter element can draw only one part */}
      <span
        role="meter"
        aria-label={words.label}
        aria-valuemin={0}
        aria-valuemax={memory.usable_tokens}
        aria-valuenow={Math.min(memory.used_tokens, memory.usable_tokens)}
        aria-valuetext={`${fullness}. ${trigger}`}
      >
        <MeterBar memory={memory} />
      </span>
      <button
        type="button"
        className="meter-label muted truncate"
        data-over={memory.over_trigger}
        onClick={onClick}
      >
        {fullness}
        {memory.over_trigger && memory.compaction_enabled && !memory.compaction_paused && (
          <span className="meter-outlook"> · {words.compactsNext}</span>
        )}
      </button>
    </>
  );
}
