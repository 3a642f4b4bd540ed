import { useEffect, useId, useRef } from "react";
import { call } from "../api/client";
import type { Suggestion } from "../api/types";
import { useReply } from "../api/useReply";
import { announce } from "../app/announce";
import { closeDialog } from "../app/dialogs";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { Rows } from "../controls/Rows";
import { followCitation } from "../recall/openCitation";
import { titleOf } from "../sessions/shelves";
import { text } from "../text";
import { formatShortDate } from "../text/format";
import { showAboutMe } from "./Remember";
import { unseenSuggestions } from "./unseen";
import { useSuggestions } from "./useSuggestions";
import "./Suggestions.css";

const words = text.aboutMe.suggestions;
const SHOWN_IN_BRIEF = 3;

/** Lines for "About me", to accept or dismiss one by one. `brief` is for a place other than Settings. */
export function Suggestions({ brief = false }: { brief?: boolean }) {
  const { status, failure, lines, drop } = useSuggestions();
  const judging = useAction();
  const heading = useRef<HTMLHeadingElement>(null);
  const hasLines = lines.length > 0;
  useEffect(() => {
    if (hasLines) unseenSuggestions.set(false);
  }, [hasLines]);

  async function judge(line: Suggestion, accepted: boolean) {
    if (accepted) await call("remember", { text: line.text });
    // An accepted line too, or it would come back once the person has reworded it.
    await call("dismiss_suggestion", { session: line.session, fact: line.fact });
    heading.current?.focus({ preventScroll: true });
    drop(line);
    announce(accepted ? text.aboutMe.added : words.dismissed);
  }

  // Saying what it needs would offer the model a second time, and again after a no.
  if (brief && !status?.can_find && !hasLines && !failure) return null;

  const isComplete = status?.can_find && status.unread_chats === 0;
  const sentences = status && [
    hasLines ? words.lead : isComplete && words.none,
    !isComplete && (status.can_find ? words.unread(status.unread_chats) : words.needsModel),
    brief && (!isComplete || lines.length > SHOWN_IN_BRIEF) && words.later,
  ];
  const problem = judging.failure ?? failure;
  return (
    <section className="suggestions">
      <h3 ref={heading} tabIndex={-1}>
        {words.title}
      </h3>
      <p className="muted">{sentences?.filter(Boolean).join(" ") ?? (!failure && text.common.loading)}</p>
      {problem && <Problem failure={problem} />}
      {hasLines && (
        <Rows label={words.title}>
          {(brief ? lines.slice(0, SHOWN_IN_BRIEF) : lines).map((line) => (
            <Line
              key={line.text}
              line={line}
              onJudge={(accepted) => judging.run(() => judge(line, accepted))}
            />
          ))}
        </Rows>
      )}
    </section>
  );
}

function Line({ line, onJudge }: { line: Suggestion; onJudge(accepted: boolean): void }) {
  const id = useId();
  function showSource() {
    closeDialog();
    followCitation(null, line.session, line.citation);
  }
  // The next line moves under the pointer, so the second half of a double click is ignored.
  const answer = (accepted: boolean) => ({
    size: "small" as const,
    "aria-describedby": id,
    onClick: ({ detail }: { detail: number }) => detail < 2 && onJudge(accepted),
  });
  return (
    <li className="card-row">
      <div className="card-row-text">
        <p id={id} dir="auto">
          {line.text}
        </p>
        <button type="button" className="text-link" onClick={showSource}>
          {words.source(titleOf(line), line.said_at !== null && formatShortDate(line.said_at))}
        </button>
      </div>
      <Button {...answer(true)}>{text.aboutMe.add}</Button>
      <Button variant="ghost" {...answer(false)}>
        {words.dismiss}
      </Button>
    </li>
  );
}

/** In a new chat, for lines that were found only after the import's report was closed. */
export function SuggestionsOffer() {
  return unseenSuggestions.get() && <Offer />;
}

function Offer() {
  const { reply } = useReply("suggest_about_me", {});
  return (
    Boolean(reply?.lines.length) && (
      <button type="button" className="text-link" onClick={showAboutMe}>
        {words.offer}
      </button>
    )
  );
}
