import { useEffect, useState } from "react";
import { call, failureOf } from "../api/client";
import type { Failure, Preview, RequestPart } from "../api/types";
import { useChat } from "../chat/ChatContext";
import { draftOf, outgoing } from "../composer/drafts";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { CopyButton } from "../markdown/CopyButton";
import { text } from "../text";
import { LongText, longTextOf } from "../timeline/LongText";
import { TypedText } from "../timeline/TypedText";

const JSON_OPENING_CHARS = 60_000;
const PART_OPENING_CHARS = 3000;
const PARTS_AT_ONCE = 200;
const words = text.chat.memory;

export function ExactRequest({ onClose }: { onClose(): void }) {
  const { session } = useChat();
  const [preview, setPreview] = useState<Preview | null>(null);
  const [failure, setFailure] = useState<Failure | null>(null);
  useEffect(() => {
    call("preview", outgoing(session, draftOf(session).get())).then(setPreview, (error) =>
      setFailure(failureOf(error)),
    );
  }, [session]);

  return (
    <Dialog title={words.requestTitle} size="large" onClose={onClose}>
      {failure && <Problem failure={failure} />}
      {preview && <Request preview={preview} />}
      {!failure && !preview && <p className="muted">{text.common.loading}</p>}
    </Dialog>
  );
}

function Request({ preview: { sent_tokens, compaction_due, request, parts } }: { preview: Preview }) {
  const [view, setView] = useState<"readable" | "json">("readable");
  const json = () => JSON.stringify(request, null, 2);
  return (
    <>
      <div className="exact-request-note">
        <p className="muted">
          {(compaction_due ? words.requestBeforeCompaction : words.requestNote)(sent_tokens)}
        </p>
        <Choices
          compact
          label={words.requestView}
          options={(["readable", "json"] as const).map((value) => ({ value, label: words[value] }))}
          value={view}
          onChange={setView}
        />
        <CopyButton label={words.copyJson} read={json} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <div key={view} className="exact-request" tabIndex={0}>
        {view === "readable" ? (
          <Parts parts={parts} />
        ) : (
          <LongText {...longTextOf(json(), JSON_OPENING_CHARS)}>
            {(shown) => (
              <pre className="tool-data" dir="ltr">
                {shown}
              </pre>
            )}
          </LongText>
        )}
      </div>
    </>
  );
}

function Parts({ parts }: { parts: RequestPart[] }) {
  const [count, setCount] = useState(PARTS_AT_ONCE);
  return (
    <>
      {parts.slice(0, count).map((part, index) => (
        <Part key={index} part={part} />
      ))}
      {count < parts.length && (
        <Button size="small" onClick={() => setCount(count + PARTS_AT_ONCE)}>
          {words.moreParts(parts.length - count)}
        </Button>
      )}
    </>
  );
}

function Part({ part: { kind, role, text: said, tool_calls } }: { part: RequestPart }) {
  const { from, usedTool } = text.chat.message;
  return (
    <div className="request-part" data-kind={kind}>
      <h3>{kind === "message" ? from[role ?? "user"] : words.requestPart[kind]}</h3>
      <LongText {...longTextOf(said, PART_OPENING_CHARS)}>{(shown) => <TypedText words={shown} />}</LongText>
      {tool_calls.map(({ id, name, arguments: given }) => (
        <pre key={id} className="tool-data" dir="ltr">
          {usedTool(name)} {given}
        </pre>
      ))}
    </div>
  );
}
