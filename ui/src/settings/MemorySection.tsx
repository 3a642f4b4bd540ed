import { reportFailure } from "../app/report";
import { MeaningSetting } from "../meaning/MeaningSetting";
import { text } from "../text";
import { ModelField } from "./ModelField";
import { AutomaticSetting, NumberSetting, SwitchSetting } from "./SavedFields";
import { useModels } from "./useModels";
import { changeSetting, useSettings } from "./useSettings";

const words = text.settings.memory;
const TOKENS = [0, 2_000_000] as const;

/** The engine checks these too, and how they add up. */
const VALUES = [
  { key: "trigger", range: [50, 100], percent: true },
  { key: "tail_share", range: [0, 40], percent: true },
  { key: "tail_max_tokens", range: TOKENS },
  { key: "facts_share", range: [0, 30], percent: true },
  { key: "earlier_share", range: [0, 30], percent: true },
  { key: "earlier_max_tokens", range: TOKENS },
  { key: "summary_share", range: [2, 30], percent: true },
  { key: "summary_max_tokens", range: [64, 64_000] },
  { key: "recall_max_tokens", range: TOKENS },
] as const;

export function MemorySection() {
  const { compaction, recall, send_dates } = useSettings().settings;
  const providers = useModels();
  const setting = <Key extends keyof typeof compaction>(key: Key) => ({
    path: ["compaction", key],
    value: compaction[key],
  });
  return (
    <>
      <SwitchSetting
        path={["recall", "across_chats"]}
        value={recall.across_chats}
        label={text.chat.ties.across}
        hint={text.chat.ties.setting}
      />
      <SwitchSetting {...setting("enabled")} label={words.enabled} hint={words.enabledHint} />
      <AutomaticSetting
        {...setting("prepare_in_background")}
        label={words.background}
        hint={words.backgroundHint}
      />
      <SwitchSetting {...setting("allow_new_context")} label={words.newContext} hint={words.newContextHint} />
      <SwitchSetting
        {...setting("recall_more_when_charged")}
        label={words.recallMore}
        hint={words.recallMoreHint}
      />
      <SwitchSetting path={["send_dates"]} value={send_dates} label={words.dates} hint={words.datesHint} />
      <ModelField
        label={words.summaryModel}
        hint={words.summaryModelHint}
        providers={providers}
        value={compaction.summary_model}
        noneLabel={words.chatsOwn}
        onChange={(model) => changeSetting(["compaction", "summary_model"], model).catch(reportFailure)}
      />
      <MeaningSetting />
      <details>
        <summary>{words.fineTuning}</summary>
        <div className="stack">
          <p className="muted">{words.reset}</p>
          {VALUES.map(({ key, ...limits }) => (
            <NumberSetting key={key} {...setting(key)} {...limits} label={words.values[key]} />
          ))}
        </div>
      </details>
    </>
  );
}
