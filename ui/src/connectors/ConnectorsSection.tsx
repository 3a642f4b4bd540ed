import { type SubmitEvent, useState } from "react";
import { call, useEngineEvent } from "../api/client";
import type { ConnectorDraft, ConnectorView } from "../api/types";
import { useReply } from "../api/useReply";
import { useAction } from "../app/useAction";
import { useStep } from "../connect/useStep";
import { Step } from "../connect/WaysToConnect";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { Problem } from "../controls/Problem";
import { Row, Rows } from "../controls/Rows";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { ConnectorDetails, start, stateOf } from "./ConnectorDetails";
import { DraftForm } from "./DraftForm";
import "./connectors.css";

const words = text.connectors;

type PasteFormProps = {
  pasted: string;
  onChange(pasted: string): void;
  onRead(drafts: ConnectorDraft[]): void;
};

function PasteForm({ pasted, onChange, onRead }: PasteFormProps) {
  const { failure, run } = useAction();
  function submit(event: SubmitEvent) {
    event.preventDefault();
    void run(async () => onRead(await call("read_connectors", { text: pasted })));
  }
  return (
    <form className="stack" onSubmit={submit}>
      <h3>{words.add}</h3>
      <Field label={words.paste} hint={words.pasteHint}>
        {(control) => (
          <textarea
            {...control}
            dir="ltr"
            rows={4}
            spellCheck={false}
            value={pasted}
            onChange={(event) => onChange(event.target.value)}
          />
        )}
      </Field>
      {failure && <Problem failure={failure} />}
      <div>
        <Button variant="primary" type="submit" disabled={!pasted.trim()}>
          {words.next}
        </Button>
      </div>
    </form>
  );
}

function ConnectorRow({ view, focused, onOpen }: { view: ConnectorView; focused: boolean; onOpen(): void }) {
  const detail = view.tools ? `${stateOf(view)} · ${words.toolCount(view.tools.length)}` : stateOf(view);
  return (
    <Row title={view.name} detail={detail}>
      <Button size="small" aria-label={words.openNamed(view.name)} autoFocus={focused} onClick={onOpen}>
        {words.open}
      </Button>
    </Row>
  );
}

export function ConnectorsSection() {
  const { connectors } = useSettings().settings;
  const { reply: views, failure, reload } = useReply("list_connectors", {});
  useEngineEvent(({ type }) => (type === "connectors_changed" || type === "settings_changed") && reload());
  const { step, left, enter, back } = useStep<string>();
  const [pasted, setPasted] = useState("");
  const [review, setReview] = useState<{ drafts: ConnectorDraft[]; position: number }>();

  const draft = review?.drafts[review.position];
  if (review && draft) {
    const { drafts, position } = review;
    const goOn = () => setReview({ drafts, position: position + 1 });
    const added = (name: string) => {
      start(name);
      setPasted("");
      goOn();
      if (drafts.length === 1) enter(name);
    };
    const title = drafts.length > 1 ? words.reviewOneOf(position + 1, drafts.length) : words.add;
    return (
      <Step key={position} title={title} onBack={() => setReview(undefined)}>
        <DraftForm draft={draft} onAdded={added} onSkip={drafts.length > 1 ? goOn : undefined} />
      </Step>
    );
  }

  const opened = views?.find(({ name }) => name === step);
  const settings = opened && connectors[opened.name];
  if (opened && settings) {
    return (
      <Step key={opened.name} title={opened.name} onBack={back}>
        <ConnectorDetails view={opened} settings={settings} onRemoved={back} />
      </Step>
    );
  }

  return (
    <>
      <p className="muted">{words.about}</p>
      {failure && <Problem failure={failure} />}
      {views && views.length > 0 && (
        <Rows label={words.list}>
          {views.map((view) => (
            <ConnectorRow
              key={view.name}
              view={view}
              focused={left === view.name}
              onOpen={() => enter(view.name)}
            />
          ))}
        </Rows>
      )}
      <PasteForm
        pasted={pasted}
        onChange={setPasted}
        onRead={(drafts) => setReview({ drafts, position: 0 })}
      />
    </>
  );
}
