import type { ReactNode } from "react";
import type { SearchHit, TimelineEntry } from "../api/types";
import { wholeText } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { CitedFiles } from "../files/CitedFiles";
import { SomeRowsNotice } from "../files/SomeRowsNotice";
import type { ReadWhole } from "../markdown/CodeBlock";
import { Markdown } from "../markdown/Markdown";
import { ReadAllOffer } from "../readAll/ReadAllOffer";
import { ReadingLabel, WithSources } from "../readAll/ReadingLabel";
import { CitationsFold } from "../recall/CitationsFold";
import { CitedText } from "../recall/CitedText";
import { text } from "../text";
import { ContinuedFrom } from "../ties/Links";
import { Sources } from "../tools/Sources";
import { Step } from "../tools/Step";
import { Attachments } from "./Attachments";
import { Fold } from "./Fold";
import { useTakeOver } from "./handover";
import { LongText, longTextOf } from "./LongText";
import type { Cited } from "./range";
import { TypedText } from "./TypedText";

/** What the person pasted or a tool brought is rarely read again, so it folds sooner than a reply does. */
const OWN_TEXT = { foldsPast: 2400, opening: 1200 };
const FOLDED_OPENING_CHARS = 20_000;

const asMarkdown = (shown: string, readWhole?: ReadWhole) => (
  <Markdown source={shown} readWhole={readWhole} />
);
const asData = (shown: string) => (
  <pre className="tool-data" dir="ltr">
    {shown}
  </pre>
);
const asTyped = (shown: string) => <TypedText words={shown} />;

export function openingOfOwn(typed: string): string {
  return typed.length > OWN_TEXT.foldsPast ? typed.slice(0, OWN_TEXT.opening) : typed;
}

type MessageBodyProps = { entry: TimelineEntry; hit?: SearchHit; cited?: Cited };

export function MessageBody({ entry, hit, cited }: MessageBodyProps) {
  const chat = useChat();
  const live = useTakeOver(entry);
  const words = text.chat.message;
  const citedInText = cited?.passage?.source ? undefined : cited;
  const marking =
    (draw: (shown: string, readWhole?: ReadWhole) => ReactNode) =>
    (shown: string, readWhole?: ReadWhole, from = 0) =>
      citedInText ? (
        <CitedText cited={citedInText} shown={shown} from={from} isMarkdown={draw === asMarkdown}>
          {draw(shown, readWhole)}
        </CitedText>
      ) : (
        draw(shown, readWhole)
      );
  const body = {
    opening: entry.text,
    more: entry.more_chars,
    readWhole: () => wholeText(chat, entry),
    sought: hit?.document === null ? hit.passage : citedInText,
  };
  const foundInDocument = hit?.document && (
    <figure className="found-passage">
      <figcaption className="muted">{words.foundIn(hit.document)}</figcaption>
      <blockquote>{asTyped(hit.passage.trim())}</blockquote>
    </figure>
  );

  if (entry.lost) return <p className="muted">{words.lost}</p>;

  if (entry.continued_from !== null) return <ContinuedFrom title={entry.continued_from} />;

  const opening = openingOfOwn(entry.text);
  const foldedSoon = { ...body, opening, more: body.more + entry.text.length - opening.length };

  if (entry.role === "tool") {
    return entry.steps.map((step, index) => (
      <Step key={index} step={step} entry={entry} sought={hit ?? cited} found={foundInDocument}>
        <LongText {...foldedSoon}>{marking(asData)}</LongText>
      </Step>
    ));
  }

  if (entry.role === "user") {
    return (
      <>
        <Attachments attachments={entry.attachments} />
        {foundInDocument}
        {entry.text && (
          <div className="bubble">
            <LongText {...foldedSoon}>{marking(asTyped)}</LongText>
          </div>
        )}
      </>
    );
  }

  const recalled = entry.recalled.slice(entry.reading?.sources);
  // The notice of some rows makes the offer itself.
  const offersReading = recalled.length > 0 && !entry.reading && entry.some_rows_of.length === 0;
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
        <WithSources reply={entry}>
          <LongText {...body} seen={live?.reply.text}>
            {marking(asMarkdown)}
          </LongText>
        </WithSources>
      )}
      <Attachments attachments={entry.attachments} />
      {foundInDocument}
      {entry.steps.map((step, index) => (
        <Step key={index} step={step} entry={entry} />
      ))}
      <Sources pages={entry.sources} />
      <SomeRowsNotice reply={entry} />
      <CitedFiles reply={entry} />
      {entry.reading && <ReadingLabel reply={entry} reading={entry.reading} />}
      {recalled.length > 0 && (
        <CitationsFold
          reply={entry}
          citations={recalled}
          label={text.chat.recall.shown(recalled.length, entry.recalled_chapters, entry.recalled_elsewhere)}
        />
      )}
      {offersReading && <ReadAllOffer reply={entry.id} />}
    </>
  );
}
