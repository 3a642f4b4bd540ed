import { type MouseEvent, type SubmitEvent, useState } from "react";
import { call } from "../api/client";
import type { ConnectorDraft, KeyPlace } from "../api/types";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { text } from "../text";
import { joined } from "../text/format";
import { commandLine, visible } from "./commandLine";
import { KeychainProblem } from "./KeychainProblem";
import { TextField } from "./TextField";

const words = text.connectors;

type Filled = Record<string, string>;

/** All that will run or be sent, as filled in so far. A secret that was typed shows as dots. */
function preview({ command, args, url, values, blanks }: ConnectorDraft, filled: Filled): string {
  const longestFirst = [...blanks].sort((a, b) => b.text.length - a.text.length);
  function fill(word: string): string {
    for (const blank of longestFirst) {
      const filling = filled[blank.text]?.trim();
      if (filling) word = word.split(blank.text).join(blank.is_secret ? "•••" : filling);
    }
    return word;
  }
  const pairs = Object.entries(values);
  const lines =
    url === null
      ? [
          ...pairs.map(([name, value]) => `${name}=${commandLine([fill(value)])}`),
          commandLine([command ?? "", ...args].map(fill)),
        ]
      : [fill(url), ...pairs.map(([name, value]) => `${name}: ${fill(value)}`)];
  return lines.map(visible).join("\n");
}

/** The second half of a double click would agree to the next connector unseen. */
function ignoreRepeat(event: MouseEvent) {
  if (event.detail > 1) event.preventDefault();
}

type DraftFormProps = { draft: ConnectorDraft; onAdded(name: string): void; onSkip?(): void };

export function DraftForm({ draft, onAdded, onSkip }: DraftFormProps) {
  const [name, setName] = useState(draft.name);
  const [filled, setFilled] = useState<Filled>({});
  const [clientId, setClientId] = useState("");
  const [clientSecret, setClientSecret] = useState("");
  const { failure, run } = useAction();
  const isProgram = draft.url === null;

  function add(key_place: KeyPlace) {
    const connector = {
      draft: { ...draft, name },
      filled,
      client_id: clientId,
      client_secret: clientSecret,
      key_place,
    };
    void run(async () => onAdded(await call("add_connector", { connector })));
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    add("keychain");
  }

  return (
    <form className="stack" onSubmit={submit}>
      <TextField label={words.name} value={name} onChange={setName} />
      {draft.blanks.map((blank) => (
        <TextField
          key={blank.text}
          label={(blank.is_optional ? words.fillInOptional : words.fillIn)(blank.text)}
          secret={blank.is_secret}
          value={filled[blank.text] ?? ""}
          onChange={(filling) => setFilled({ ...filled, [blank.text]: filling })}
        />
      ))}
      <div className="connector-launch">
        <h3>{isProgram ? words.willRun : words.willContact}</h3>
        <pre dir="ltr">{preview(draft, filled)}</pre>
        <p>{isProgram ? words.runWarning : words.contactWarning}</p>
        {Object.keys(draft.values).length > 0 && <p className="muted">{words.valuesKept}</p>}
        {draft.unused.length > 0 && <p className="muted">{words.unused(joined(draft.unused))}</p>}
      </div>
      {!isProgram && (
        <details className="connect-more">
          <summary>{words.ownClient}</summary>
          <div className="stack">
            <TextField label={words.clientId} value={clientId} onChange={setClientId} />
            <TextField label={words.clientSecret} secret value={clientSecret} onChange={setClientSecret} />
          </div>
        </details>
      )}
      {failure && <KeychainProblem failure={failure} onUntilClose={() => add("until_close")} />}
      <div className="cluster">
        <Button variant="primary" type="submit" onClick={ignoreRepeat}>
          {isProgram ? words.addAndRun : words.addAndConnect}
        </Button>
        {onSkip && <Button onClick={onSkip}>{words.skip}</Button>}
      </div>
    </form>
  );
}
