import { useState } from "react";
import type { Recalled, TimelineEntry } from "../api/types";
import { wholeText } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import type { ReadWhole } from "../markdown/CodeBlock";
import { Markdown } from "../markdown/Markdown";
import { text } from "../text";
import { formatShortDate } from "../text/format";
import { Attachments } from "./Attachments";
import { Fold } from "./Fold";
import { useTakeOver } from "./handover";
import { LongText, longTextOf } from "./LongText";
import { TypedText } from "./TypedText";

/** What the person pasted is rarely read again, so it folds sooner than a reply does. */
const OWN_TEXT = { foldsPast: 2400, opening: 1200 };
const FOLDED_OPENING_CHARS = 20_000;

const asMarkdown = (shown: string, readWhole?: ReadWhole) => (
  <Markdown source={shown} readWhole={readWhole} />
);
const asData = (shown: string) => <pre className="tool-data">{shown}</pre>;
const asTyped = (shown: string) => <TypedText words={shown} />;

export function openingOfOwn(typed: string): string {
  return typed.length > OWN_TEXT.foldsPast ? typed.slice(0, OWN_TEXT.opening) : typed;
}

export function MessageBody({ entry }: { entry: TimelineEntry }) {
  const chat = useChat();
  const live = useTakeOver(entry);
  const words = text.chat.message;
  const body = { opening: entry.text, more: entry.more_chars, readWhole: () => wholeText(chat, entry) };

  if (entry.role === "tool") {
    return (
      <Fold label={entry.tool ? words.resultOf(entry.tool) : words.from.tool}>
        <LongText {...body}>{asData}</LongText>
      </Fold>
    );
  }

  if (entry.role === "user") {
    const opening = openingOfOwn(entry.text);
    return (
      <>
        <Attachments attachments={entry.attachments} />
        {entry.text && (
          <div className="bubble">
            <LongText {...body} opening={opening} more={body.more + entry.text.length - opening.length}>
              {asTyped}
            </LongText>
          </div>
        )}
      </>
    );
  }

  return (
    <>
      {entry.reasoning && (
        <Fold label={words.reasoning} startsOpen={live?.reasoningOpen}>
          <LongText
            {...longTextOf(entry.reasoning, FOLDED_OPENING_CHARS)}
            seen={live?.reasoningOpen ? entry.reasoning : undefined}
          >
            {asMarkdown}
          </LongText>
        </Fold>
      )}
      {entry.text && (
        <LongText {...body} seen={live?.reply.text}>
          {asMarkdown}
        </LongText>
      )}
      <Attachments attachments={entry.attachments} />
      {entry.tool_calls.map(({ id, name, arguments: given }) => (
        <Fold key={id} label={words.knownTools.get(name) ?? words.usedTool(name)}>
          <LongText {...longTextOf(given, FOLDED_OPENING_CHARS)}>{asData}</LongText>
        </Fold>
      ))}
      {entry.recalled.length > 0 && <RecallChips recalled={entry.recalled} />}
    </>
  );
}

function RecallChips({ recalled }: { recalled: Recalled[] }) {
  const chat = useChat();
  const [all, setAll] = useState(false);
  const words = text.chat.message;
  return (
    <div className="chips">
      {(all ? recalled : recalled.slice(0, 1)).map(({ entry, position, created_at, opening }) => (
        <button
          key={entry}
          type="button"
          className="chip truncate"
          onClick={() => chat.goTo({ at: "message", position })}
        >
          {words.recalled(created_at === null ? null : formatShortDate(created_at), opening)}
        </button>
      ))}
      {recalled.length > 1 && (
        <button type="button" className="chip" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? words.fewerRecalled : words.moreRecalled(recalled.length - 1)}
        </button>
      )}
    </div>
  );
}
