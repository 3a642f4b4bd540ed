import type { ReactNode } from "react";
import type { StepView, TimelineEntry } from "../api/types";
import { changeMemory, toggleExcluded } from "../chat/actions";
import { useBusy, useChat } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { openFile, START } from "../files/openFile";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { word } from "../text/failures/wording";
import { Attachments } from "../timeline/Attachments";
import { Fold } from "../timeline/Fold";
import { Given } from "./Given";
import { PageLinks } from "./Sources";
import { wordStep } from "./wording";
import "./tools.css";

type StepProps = {
  step: StepView;
  entry: TimelineEntry;
  /** A search hit or a citation that leads here. */
  sought?: object | undefined;
  /** Where a search found its words in a result that is kept as a document. */
  found?: ReactNode;
  /** The result's text. */
  children?: ReactNode;
};

/** One line for one call of a tool, which opens on what it was given and what it brought. */
export function Step({ step, entry, sought, found, children }: StepProps) {
  const words = text.chat.tools.step;
  const { action, failure, links } = step;
  const end = step.end ?? "unknown";
  const hidden = entry.state === "excluded" ? text.chat.message.state.excluded : undefined;
  const isOver = end === "done" || end === "failed";
  return (
    <Fold
      label={wordStep(action, end === "done" ? "done" : "tried")}
      note={end === "done" ? hidden : words.end[end]}
      opensFor={sought}
    >
      <div className="step">
        {failure && <p>{wordFailure(failure)}</p>}
        {failure?.detail && <p className="muted">{failure.detail}</p>}
        {!isOver && <p>{words.why[end]}</p>}
        <Given action={action} written={step.arguments} />
        {links.length > 0 && <PageLinks label={words.found} pages={links} />}
        {found}
        {/* Any other result's text only tells the model what is said above. */}
        {isOver && !failure && (
          <Result step={step} entry={entry}>
            {children}
          </Result>
        )}
      </div>
    </Fold>
  );
}

function Result({ step, entry, children }: Pick<StepProps, "step" | "entry" | "children">) {
  const chat = useChat();
  const busy = useBusy();
  const words = text.chat.tools.step;
  const [first] = entry.attachments;
  const kept = first?.kind === "document" && (step.in_part || step.is_material) ? first : undefined;
  const name = wordStep(step.action, "done");
  return (
    <>
      {step.in_part && kept && (
        <p>
          {words.inPart}{" "}
          <button
            type="button"
            className="text-link"
            onClick={() =>
              openFile.set({ session: chat.session, id: kept.id, name, spot: START, about: words.whole })
            }
          >
            {words.openWhole}
          </button>
        </p>
      )}
      {kept && kept.left_out.length > 0 && (
        <p>{kept.left_out.map((it) => word(text.leftOut, it)).join(" ")}</p>
      )}
      {entry.text && (
        <figure className="step-result">
          <figcaption className="muted">{words.result}</figcaption>
          {children}
        </figure>
      )}
      <Attachments attachments={entry.attachments.filter((file) => file !== kept)} />
      {step.is_material && (
        <Button
          size="small"
          disabled={busy}
          data-holds-view
          onClick={() => changeMemory(chat, toggleExcluded(chat, entry))}
        >
          {entry.state === "excluded" ? text.chat.message.include : text.chat.message.exclude}
        </Button>
      )}
    </>
  );
}
