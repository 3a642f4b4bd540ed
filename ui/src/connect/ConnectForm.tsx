import { type SubmitEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import { openLink } from "../api/desktop";
import type {
  Connected,
  KeyPlace,
  PassedOver,
  ProviderKind,
  ProviderPreset,
  ProviderSettings,
} from "../api/types";
import { useReply } from "../api/useReply";
import { reportFailure } from "../app/report";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { Problem } from "../controls/Problem";
import { text } from "../text";
import { word } from "../text/failures/wording";

const words = text.connect.form;

type Target = { provider: string | null; kind: ProviderKind; preset: string | null; base_url: string };
type OnConnected = { onConnected?(connected: Connected): void };

type ConnectFormProps = OnConnected & {
  target: Target;
  onChange(target: Target): void;
  /** A hosted service, whose address few people change. */
  hosted: boolean;
  /** Starts with the focus in the key's field. */
  asksForKey?: boolean;
};

function tellOf({ refused, error, answered }: PassedOver): void {
  toast.warning(words.passedOver(refused, answered), {
    description: word(text.failures.providerCauses, error.cause),
    duration: Infinity,
    closeButton: true,
  });
}

function ConnectForm({ target, onChange, hosted, asksForKey, onConnected }: ConnectFormProps) {
  const [key, setKey] = useState("");
  const [model, setModel] = useState("");
  const [noModels, setNoModels] = useState(false);
  const { busy, failure, run } = useAction();
  // Trying again after a success changes that provider, and adds no second one.
  const [provider, setProvider] = useState(target.provider);
  const adding = provider === null;
  const form = useRef<HTMLFormElement>(null);
  const keyField = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (asksForKey) keyField.current?.focus();
  }, [asksForKey]);
  const cancelTest = useEffectEvent(() => {
    if (busy) call("cancel_connect", {}).catch(reportFailure);
  });
  useEffect(() => () => cancelTest(), []);

  function connect(key_place: KeyPlace) {
    void run(async () => {
      const connection = {
        ...target,
        provider,
        base_url: target.base_url.trim(),
        key: key.trim() || null,
        key_place,
        model: model.trim() || null,
      };
      const connected = await call("connect", { connection });
      if (connected.passed_over) tellOf(connected.passed_over);
      // The person has gone back, or on to another service.
      if (!form.current) return;
      setNoModels(connected.models.length === 0);
      setProvider(connected.provider);
      if (connected.models.length) onConnected?.(connected);
    });
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    connect("keychain");
  }

  const address = (
    <Field label={words.address}>
      {(control) => (
        <input
          {...control}
          dir="ltr"
          inputMode="url"
          spellCheck={false}
          value={target.base_url}
          onChange={(event) => onChange({ ...target, base_url: event.target.value })}
        />
      )}
    </Field>
  );
  const modelName = (
    <Field label={words.model} hint={words.modelHint}>
      {(control) => (
        <input
          {...control}
          dir="ltr"
          spellCheck={false}
          value={model}
          onChange={(event) => setModel(event.target.value)}
        />
      )}
    </Field>
  );
  return (
    <form ref={form} className="stack" onSubmit={submit}>
      {!hosted && address}
      <Field label={hosted ? words.key : words.optionalKey} hint={adding ? words.keyHint : words.keepKeyHint}>
        {(control) => (
          <input
            {...control}
            ref={keyField}
            data-autofocus={asksForKey || undefined}
            dir="ltr"
            type="password"
            autoComplete="off"
            value={key}
            onChange={(event) => setKey(event.target.value)}
          />
        )}
      </Field>
      {hosted ? (
        <details className="connect-more">
          <summary>{words.otherAddress}</summary>
          <div className="stack">
            {address}
            {modelName}
          </div>
        </details>
      ) : (
        modelName
      )}
      <p className="muted">{words.trial(hosted)}</p>
      {failure?.code === "no_keychain" ? (
        <Problem tone="warning" failure={{ message: words.noKeychain }}>
          <Button onClick={() => connect("until_close")}>{words.untilClose}</Button>
        </Problem>
      ) : (
        failure && <Problem failure={failure} />
      )}
      {noModels && <Problem tone="warning" failure={{ message: words.connectedWithoutModels }} />}
      <div>
        <Button
          variant="primary"
          type="submit"
          disabled={!target.base_url.trim() || (hosted && adding && !key.trim())}
        >
          {busy ? words.testing : words.connect}
        </Button>
      </div>
    </form>
  );
}

function targetOf(preset: ProviderPreset | undefined): Target {
  return {
    provider: null,
    kind: preset?.kind ?? "openai-chat",
    preset: preset?.id ?? null,
    base_url: preset?.base_url ?? "",
  };
}

export function NewConnection({ hosted, onConnected }: { hosted: boolean } & OnConnected) {
  const { reply, failure } = useReply("list_presets", {});
  const [edited, setEdited] = useState<Target>();
  if (!reply) return failure ? <Problem failure={failure} /> : null;
  const presets = reply.filter((preset) => preset.needs_key === hosted);
  const target = edited ?? targetOf(presets[0]);
  const preset = presets.find(({ id }) => id === target.preset);
  const keyUrl = preset?.key_url;
  return (
    <div className="stack">
      {hosted && <p className="connect-note">{words.subscription}</p>}
      <Field
        label={words.service}
        hint={
          keyUrl && (
            <button type="button" className="text-link" onClick={() => openLink(keyUrl).catch(reportFailure)}>
              {words.getKey(preset.label)}
            </button>
          )
        }
      >
        {(control) => (
          <select
            {...control}
            value={target.preset ?? ""}
            onChange={(event) => setEdited(targetOf(presets.find(({ id }) => id === event.target.value)))}
          >
            {presets.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
            {!hosted && <option value="">{words.otherServer}</option>}
          </select>
        )}
      </Field>
      {!preset && (
        <Field label={words.protocol}>
          {(control) => (
            <select
              {...control}
              value={target.kind}
              onChange={(event) => setEdited({ ...target, kind: event.target.value as ProviderKind })}
            >
              {Object.entries(words.protocols).map(([kind, label]) => (
                <option key={kind} value={kind}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {/* Each service gets a new form, so that one's key is never sent to another. */}
      <ConnectForm
        key={target.preset}
        target={target}
        onChange={setEdited}
        hosted={hosted}
        onConnected={onConnected}
      />
    </div>
  );
}

export function ChangeConnection({
  name,
  settings,
  asksForKey,
  onConnected,
}: { name: string; settings: ProviderSettings; asksForKey: boolean } & OnConnected) {
  const { kind, preset, base_url } = settings;
  const presets = useReply("list_presets", {}).reply;
  const usual = presets?.find((other) => (preset ? other.id === preset : other.kind === kind));
  const [edited, setEdited] = useState<Target>();
  const target = edited ?? { provider: name, kind, preset, base_url: base_url ?? usual?.base_url ?? "" };
  const hosted = Boolean(usual?.needs_key) && (base_url === null || base_url === usual?.base_url);
  return (
    presets && (
      <ConnectForm
        target={target}
        asksForKey={asksForKey}
        onChange={setEdited}
        hosted={hosted}
        onConnected={onConnected}
      />
    )
  );
}
