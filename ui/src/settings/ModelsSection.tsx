import { useState } from "react";
import { useEngineEvent } from "../api/client";
import type { Price } from "../api/types";
import { useReply } from "../api/useReply";
import { reportFailure } from "../app/report";
import { Problem } from "../controls/Problem";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { formatMoney } from "../text/format";
import { ModelField } from "./ModelField";
import { AutomaticSetting, NumberSetting } from "./SavedFields";
import { useModels } from "./useModels";
import { useProviderLabel } from "./useProviderLabel";
import { changeSetting, useSettings } from "./useSettings";

const words = text.settings.models;
const WINDOWS = [2_048, 2_000_000] as const;
const REPLIES = [16, 500_000] as const;

const amounts = ({ input, output }: Price) => [formatMoney(input), formatMoney(output)] as const;

function ModelLimits({ model }: { model: string }) {
  const { reply: view, failure, reload } = useReply("describe_model", { model });
  useEngineEvent((event) => event.type === "settings_changed" && reload());
  const { providers } = useSettings().settings;
  const [provider = "", ...rest] = model.split("/");
  const id = rest.join("/");
  const overrides = providers[provider]?.models[id];
  const path = (key: string) => ["providers", provider, "models", id, key];

  if (!view) return failure ? <Problem failure={failure} /> : <p className="muted">{text.common.loading}</p>;
  return (
    <>
      <NumberSetting
        path={path("context_window")}
        label={words.window}
        hint={words.windowIs(view.window, words.sources[view.window_source])}
        value={overrides?.context_window ?? null}
        range={WINDOWS}
      />
      <NumberSetting
        path={path("max_output_tokens")}
        label={words.output}
        hint={words.outputHint(view.max_output_tokens)}
        value={overrides?.max_output_tokens ?? null}
        range={REPLIES}
      />
      {(["tools", "vision"] as const).map((ability) => {
        const value = overrides?.[ability] ?? null;
        const isLimited = ability === "tools" && view.tools && !view.own_tools;
        const automatic = isLimited ? words.connectorsOnly : words.automaticIs(view[ability]);
        return (
          <AutomaticSetting
            key={ability}
            path={path(ability)}
            label={words[ability]}
            value={value}
            automaticLabel={value === null ? automatic : undefined}
          />
        );
      })}
      {view.retires_at !== null && <p className="muted">{text.chat.models.retires(view.retires_at)}</p>}
      {!view.price && !view.provider.on_this_computer && <p className="muted">{text.chat.memory.unpriced}</p>}
      {view.price && (
        <p className="muted">
          {words.price(...amounts(view.price))}{" "}
          {view.long_price &&
            words.longPrice(view.long_price.above_tokens, ...amounts(view.long_price.price))}
        </p>
      )}
    </>
  );
}

export function ModelsSection() {
  const { model } = useSettings().settings;
  const providers = useModels();
  const labelOf = useProviderLabel();
  const [chosen, setChosen] = useState<string | null>(null);
  const examined = chosen ?? model;
  return (
    <>
      <ModelField
        label={words.forNewChats}
        hint={words.forNewChatsHint}
        providers={providers}
        value={model}
        noneLabel={model ? undefined : words.choose}
        onChange={(value) => changeSetting(["model"], value).catch(reportFailure)}
      />
      {providers.map(
        ({ provider, problem }) =>
          problem && (
            <Problem
              key={provider.name}
              tone="warning"
              failure={{
                message: labelOf(provider),
                detail: word(text.failures.providerCauses, problem.cause),
              }}
            />
          ),
      )}
      {examined && (
        <>
          <hr />
          <ModelField label={words.details} providers={providers} value={examined} onChange={setChosen} />
          <ModelLimits key={examined} model={examined} />
        </>
      )}
    </>
  );
}
