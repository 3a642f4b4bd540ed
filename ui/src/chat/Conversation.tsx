import type { ReactNode } from "react";
import { SuggestionsOffer } from "../aboutMe/Suggestions";
import type { SessionView } from "../api/types";
import { runCommand } from "../app/commands";
import { useObserved } from "../app/observable";
import { useWaiting } from "../composer/waiting";
import { Button } from "../controls/Button";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { ContinuedFrom, ContinuedIn } from "../ties/Links";
import { EnteredRow } from "../timeline/EnteredRow";
import { Timeline } from "../timeline/Timeline";
import { continueReply, retry } from "./actions";
import { useBusy, useChat } from "./ChatContext";
import { FailureCard, type Remedies } from "./FailureCard";
import { SavedChoices } from "./SavedChoices";

/** The messages, or what stands in for them. */
export function Conversation(remedies: Remedies) {
  const chat = useChat();
  const page = useObserved(chat.page);
  const unreadable = useObserved(chat.unreadable);
  const { direct } = useWaiting();
  const { empty, problems, models } = text.chat;

  if (unreadable) {
    return (
      <Placeholder title={problems.unreadable} body={wordFailure(unreadable)}>
        <Button onClick={() => chat.refresh()}>{text.common.tryAgain}</Button>
      </Placeholder>
    );
  }
  if (!page) return <p className="chat-placeholder chat-loading muted">{text.common.loading}</p>;
  const { length, epochs, failure, model, options, summary, ties } = page.view;
  if (length > 0 || epochs.length > 0 || direct || (failure && model)) {
    return (
      <Timeline page={page} entered={direct && <EnteredRow message={direct} />}>
        <Unanswered view={page.view} {...remedies} />
        <ContinuedIn chats={ties.continuations} />
      </Timeline>
    );
  }
  if (model) {
    const { temporary } = text.chat.ties;
    const words =
      summary.kind === "temporary" ? { title: temporary.start, body: temporary.invitation } : empty;
    return (
      <Placeholder title={words.title} body={words.body}>
        <ContinuedFrom />
        {summary.kind === "chat" && <SuggestionsOffer />}
        <SavedChoices instructions={options.instructions} adds={options.adds_instructions} />
      </Placeholder>
    );
  }
  return (
    <Placeholder title={empty.noModelTitle} body={empty.noModelBody}>
      <Button variant="primary" onClick={() => runCommand("settings")}>
        {models.connect}
      </Button>
    </Placeholder>
  );
}

function Placeholder({ title, body, children }: { title: string; body: string; children?: ReactNode }) {
  return (
    <div className="chat-placeholder">
      <h2>{title}</h2>
      <p>{body}</p>
      {children}
    </div>
  );
}

function Unanswered({ view, ...remedies }: Remedies & { view: SessionView }) {
  const chat = useChat();
  const busy = useBusy();
  const { direct } = useWaiting();
  const refusal = useObserved(chat.entrance)?.refusal;
  if (busy || direct || refusal || !view.model) return null;
  const words = text.chat.problems;
  const continueButton = view.can_continue && (
    <Button size="small" onClick={(event) => event.detail < 2 && continueReply(chat)}>
      {words.continueReply}
    </Button>
  );
  if (!view.unanswered && !view.failure) {
    return (
      continueButton && (
        <div className="unanswered" tabIndex={-1}>
          {continueButton}
        </div>
      )
    );
  }
  const otherModel = view.attempt?.other_model;
  // A message that was refused is still in the queue.
  const retriable =
    (view.attempt?.can_retry ?? view.unanswered) || view.queue.some(({ hold }) => hold === "failure");
  const retryLabel = view.retry_reads_all && !view.failure ? text.chat.readAll.goOn : words.retry;
  const retryButton = retriable && (
    <Button size="small" onClick={(event) => event.detail < 2 && retry(chat)}>
      {otherModel ? words.retryWith(otherModel.slice(otherModel.indexOf("/") + 1)) : retryLabel}
    </Button>
  );
  return (
    <div className="unanswered" tabIndex={-1}>
      {view.failure ? (
        <FailureCard
          failure={view.failure}
          again={() => retriable && retry(chat)}
          providerAsked={view.attempt?.provider ?? undefined}
          {...remedies}
        >
          {retryButton}
          {continueButton}
        </FailureCard>
      ) : (
        <div className="notice notice-line">
          <p>{view.retry_reads_all ? text.chat.readAll.unfinished : words.unanswered}</p>
          <div className="notice-actions">
            {retryButton}
            {continueButton}
          </div>
        </div>
      )}
    </div>
  );
}
