import { type SubmitEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { call } from "../api/client";
import { openLink } from "../api/desktop";
import type { KeyPlace, SearchChoice, SearchService } from "../api/types";
import { reportFailure } from "../app/report";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { Problem } from "../controls/Problem";
import { readSettings, useSettings } from "../settings/useSettings";
import { text } from "../text";
import { searchServiceNames } from "../text/searchServices";
import "./web.css";

const words = text.web;
const shared = text.connect.form;

const KEY_PAGES: Record<SearchService, string | null> = {
  tavily: "https://app.tavily.com",
  brave: "https://api-dashboard.search.brave.com",
  ollama: "https://ollama.com/settings/keys",
  searxng: null,
};

type SearchServiceFormProps = {
  submitLabel: string;
  /** Makes it a question: the usual service is offered, and the others on request. */
  onCancel?(): void;
  onSaved?(): void;
};

/** Says who will see the searches, and saves the choice of service once that has answered. */
export function SearchServiceForm({ submitLabel, onCancel, onSaved }: SearchServiceFormProps) {
  const { web } = useSettings().settings;
  const saved = { service: web.search ?? "tavily", address: web.base_url ?? "", key: "" };
  const [edited, setEdited] = useState<typeof saved>();
  const draft = edited ?? saved;
  const { service } = draft;
  const [address, key] = [draft.address.trim(), draft.key.trim()];
  const isSavedServer = service === saved.service && address === saved.address;
  const hasKey = isSavedServer && (web.key_kept || web.api_key_env !== null);
  const isOwnServer = service === "searxng";
  const isComplete = isOwnServer ? address !== "" : service === "tavily" || hasKey || key !== "";
  const isInUse = web.search !== null && isSavedServer && !key;
  const receiver = address || searchServiceNames[service];
  const keyPage = KEY_PAGES[service];
  const [addressWasSet] = useState(address !== "");

  const { busy, failure, run } = useAction();
  const form = useRef<HTMLFormElement>(null);
  const cancelTest = useEffectEvent(() => {
    if (busy) call("cancel_connect", {}).catch(reportFailure);
  });
  useEffect(() => () => cancelTest(), []);
  useEffect(() => {
    if (failure) form.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [failure]);

  function save(key_place: KeyPlace, keep_key = hasKey) {
    void run(async () => {
      const choice: SearchChoice = {
        service,
        base_url: address || null,
        key: key || null,
        keep_key,
        key_place,
      };
      await call("choose_search", { choice });
      await readSettings();
      setEdited(undefined);
      if (form.current) onSaved?.();
    });
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    save("keychain");
  }

  const addressField = (
    <Field label={words.address}>
      {(control) => (
        <input
          {...control}
          dir="ltr"
          inputMode="url"
          spellCheck={false}
          value={draft.address}
          onChange={(event) => setEdited({ ...draft, address: event.target.value })}
        />
      )}
    </Field>
  );
  const fields = (
    <>
      <Field
        label={words.service}
        hint={
          <>
            {words.services[service]}{" "}
            {keyPage && (
              <button
                type="button"
                className="text-link"
                onClick={() => openLink(keyPage).catch(reportFailure)}
              >
                {shared.getKey(searchServiceNames[service])}
              </button>
            )}
          </>
        }
      >
        {(control) => (
          <select
            {...control}
            value={service}
            onChange={(event) => {
              // One service's key and address are never offered to another.
              const chosen = event.target.value as SearchService;
              setEdited(chosen === saved.service ? saved : { service: chosen, address: "", key: "" });
            }}
          >
            {Object.entries(searchServiceNames).map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {isOwnServer ? (
        addressField
      ) : (
        <>
          <Field
            label={service === "tavily" ? words.optionalKey : shared.key}
            hint={hasKey ? shared.keepKeyHint : shared.keyHint}
          >
            {(control) => (
              <input
                {...control}
                type="password"
                autoComplete="off"
                value={draft.key}
                onChange={(event) => setEdited({ ...draft, key: event.target.value })}
              />
            )}
          </Field>
          <details className="web-more" open={addressWasSet}>
            <summary>{words.otherAddress}</summary>
            {addressField}
          </details>
        </>
      )}
      {(service !== "tavily" || address || key) && !isInUse && <p className="muted">{words.trial}</p>}
    </>
  );
  return (
    <form ref={form} className="stack" onSubmit={submit}>
      <div className="web-note" aria-live="polite">
        <p>{isOwnServer ? words.yourServer : words.seesSearches(receiver)}</p>
        <p>{words.eachMessage}</p>
        <p>{words.sitesSee}</p>
      </div>
      {onCancel ? (
        <details className="web-more">
          <summary>{words.consent.otherServices}</summary>
          <div className="stack">{fields}</div>
        </details>
      ) : (
        fields
      )}
      {failure?.code === "no_keychain" && key ? (
        <Problem tone="warning" failure={{ message: shared.noKeychain }}>
          <Button onClick={() => save("until_close")}>{shared.untilClose}</Button>
        </Problem>
      ) : (
        failure && <Problem failure={failure} />
      )}
      <div className="web-actions">
        <p role="status" className="muted">
          {isInUse && words.inUse(receiver)}
        </p>
        {onCancel && <Button onClick={onCancel}>{text.common.cancel}</Button>}
        {service === "tavily" && hasKey && !key && (
          <Button onClick={() => save("keychain", false)}>{words.removeKey}</Button>
        )}
        <Button variant="primary" type="submit" disabled={!isComplete} data-autofocus={onCancel && true}>
          {busy ? shared.testing : submitLabel}
        </Button>
      </div>
    </form>
  );
}
