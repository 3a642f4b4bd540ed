import type { Embedded, MeaningView, SessionId } from "../api/types";
import { showDialog } from "../app/dialogs";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { text } from "../text";
import { percentRead, startMeaning, useMeaning } from "./useMeaning";

const words = text.meaning.panel;

function describe({ failure, question_failure }: MeaningView, passages: Embedded): string {
  if (question_failure) return words.questionFailed;
  if (passages.done === passages.total) return words.both;
  return failure ? words.stopped(percentRead(passages)) : words.catchingUp(percentRead(passages));
}

/** How this chat's older messages are found. */
export function MeaningLine({ session }: { session: SessionId }) {
  const { view } = useMeaning(session);
  if (!view) return null;
  const { passages } = view;
  if (!passages) {
    return (
      <>
        <p className="muted">{words.words}</p>
        {!view.unavailable && (
          <div>
            <Button size="small" onClick={() => showDialog({ name: "settings", section: "memory" })}>
              {words.setUp}
            </Button>
          </div>
        )}
      </>
    );
  }
  const failure = view.question_failure ?? (passages.done < passages.total ? view.failure : null);
  return (
    <>
      <p className="muted">{describe(view, passages)}</p>
      {failure && (
        <Problem tone="warning" failure={failure}>
          <Button size="small" onClick={() => startMeaning(view)}>
            {text.common.tryAgain}
          </Button>
        </Problem>
      )}
    </>
  );
}
