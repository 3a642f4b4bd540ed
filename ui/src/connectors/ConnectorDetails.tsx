import { type SubmitEvent, useState } from "react";
import { call, failureOf, useEngineEvent } from "../api/client";
import { openLink } from "../api/desktop";
import type { ConnectorSettings, ConnectorView, KeyPlace } from "../api/types";
import { reportFailure } from "../app/report";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { SwitchSetting } from "../settings/SavedFields";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { ConnectorTools } from "./ConnectorTools";
import { commandLine, visible } from "./commandLine";
import { KeychainProblem } from "./KeychainProblem";
import { TextField } from "./TextField";

const words = text.connectors;

export function start(connector: string): void {
  call("start_connector", { connector }).catch(reportFailure);
}

const needsSignIn = ({ last_error }: ConnectorView) =>
  ["sign_in_needed", "sign_in_failed", "sign_in_timed_out"].includes(last_error?.type ?? "");

export function stateOf(view: ConnectorView): string {
  if (view.signing_in) return words.states.signingIn;
  if (needsSignIn(view)) return words.states.needsSignIn;
  return view.last_error && view.state === "stopped" ? words.states.failed : words.states[view.state];
}

function SecretForm({ connector, name }: { connector: string; name: string }) {
  const [value, setValue] = useState("");
  const { failure, run } = useAction();
  function save(key_place: KeyPlace) {
    void run(async () => {
      await call("set_connector_secret", { connector, name, value, key_place });
      setValue("");
      start(connector);
    });
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    save("keychain");
  }
  return (
    <form className="stack" onSubmit={submit}>
      <div className="connector-secret">
        <TextField label={words.secret(name)} secret value={value} onChange={setValue} />
        <Button type="submit" disabled={!value.trim()}>
          {text.common.save}
        </Button>
      </div>
      {failure && <KeychainProblem failure={failure} onUntilClose={() => save("until_close")} />}
    </form>
  );
}

/** How it is doing, and the buttons that change that. */
function Condition({ view, isRemote }: { view: ConnectorView; isRemote: boolean }) {
  const { name: connector, state, last_error, signing_in, signed_in } = view;
  useEngineEvent((event) => {
    if (event.type === "sign_in_page") openLink(event.address).catch(reportFailure);
  });
  const signIn = () =>
    call("sign_in_to_connector", { connector, farewell: words.backFromBrowser }).catch((error) => {
      // What went wrong with the connector shows as its last error.
      if (failureOf(error).code !== "connector") reportFailure(error);
    });
  const signOut = () => call("sign_out_of_connector", { connector }).catch(reportFailure);
  const stop = () => call("stop_connector", { connector }).catch(reportFailure);
  // One button throughout, so that it keeps the focus.
  function nextStep(): { label: string; act(): void } {
    if (signing_in) return { label: text.common.cancel, act: stop };
    if (isRemote && needsSignIn(view)) return { label: words.signIn, act: signIn };
    if (state !== "stopped") return { label: words.stop, act: stop };
    const firstTry = isRemote ? words.connect : words.start;
    return { label: last_error ? text.common.tryAgain : firstTry, act: () => start(connector) };
  }
  const { label, act } = nextStep();
  return (
    <>
      <div className="cluster">
        <p role="status" className="connector-state">
          {stateOf(view)}
        </p>
        {signed_in && (
          <Button size="small" onClick={signOut}>
            {words.signOut}
          </Button>
        )}
        <Button size="small" variant={label === words.signIn ? "primary" : "secondary"} onClick={act}>
          {label}
        </Button>
      </div>
      {signing_in && (
        <p className="connect-note">
          {words.signInInBrowser}{" "}
          <button
            type="button"
            className="text-link"
            onClick={() => openLink(signing_in).catch(reportFailure)}
          >
            {words.openSignInAgain}
          </button>
        </p>
      )}
      {last_error && last_error.type !== "sign_in_needed" && !signing_in && (
        <div className="connector-error">
          <Problem failure={{ message: word(text.failures.connectorErrors, last_error) }} />
        </div>
      )}
      {signed_in === "until_close" && (
        <Problem tone="warning" failure={{ message: words.signedInUntilClose }} />
      )}
    </>
  );
}

type DetailsProps = { view: ConnectorView; settings: ConnectorSettings; onRemoved(): void };

export function ConnectorDetails({ view, settings, onRemoved }: DetailsProps) {
  const { name, last_error } = view;
  const { command, args, env, url, secrets, enabled } = settings;
  const [removing, setRemoving] = useState(false);
  const variables = Object.entries(env).map(([variable, value]) => `${variable}=${value}`);

  function remove() {
    setRemoving(false);
    call("remove_connector", { connector: name }).then(onRemoved, reportFailure);
  }

  return (
    <>
      <Condition view={view} isRemote={url !== null} />
      {last_error?.type === "secret_missing" && (
        <SecretForm key={last_error.name} connector={name} name={last_error.name} />
      )}
      <div className="connector-launch">
        <h3>{url === null ? words.command : words.address}</h3>
        <pre dir="ltr">
          {url === null ? commandLine([...variables, command ?? "", ...args]) : visible(url)}
        </pre>
      </div>
      {secrets.length > 0 && last_error?.type !== "secret_missing" && (
        <details className="connect-more">
          <summary>{words.secrets}</summary>
          <div className="stack">
            {secrets.map((secret) => (
              <SecretForm key={secret} connector={name} name={secret} />
            ))}
          </div>
        </details>
      )}
      <SwitchSetting
        path={["connectors", name, "enabled"]}
        label={words.everywhere}
        hint={words.everywhereHint}
        value={enabled}
      />
      <ConnectorTools view={view} />
      <div>
        <Button onClick={() => setRemoving(true)}>{words.remove}</Button>
      </div>
      {removing && (
        <ConfirmDialog
          danger
          title={words.removeQuestion(name)}
          confirmLabel={words.remove}
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        >
          {words.removeWarning}
        </ConfirmDialog>
      )}
    </>
  );
}
