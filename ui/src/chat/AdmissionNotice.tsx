import { runCommand } from "../app/commands";
import { useObserved } from "../app/observable";
import { Button } from "../controls/Button";
import { text } from "../text";
import { useBusy, useChat, useView } from "./ChatContext";
import { FailureCard, type Remedies } from "./FailureCard";

/** What the person should know before they write. */
export function AdmissionNotice(remedies: Remedies) {
  const chat = useChat();
  const view = useView();
  const busy = useBusy();
  const entrance = useObserved(chat.entrance);
  const memory = useObserved(chat.memory);
  const words = text.chat.problems;
  if (!view || busy) return null;

  if (entrance?.refusal)
    return <FailureCard failure={entrance.refusal} again={entrance.again} {...remedies} />;
  if (!view.model && view.length > 0) {
    return (
      <div className="notice notice-line">
        <p>{words.noModel}</p>
        <Button size="small" variant="primary" onClick={() => runCommand("settings")}>
          {text.chat.models.connect}
        </Button>
      </div>
    );
  }
  if (entrance?.outcome !== "compaction_required" || !memory?.over_trigger || memory.compaction_paused)
    return null;
  return (
    <p className="notice" data-tone="memory" role="status">
      {memory.compaction_enabled ? words.compactsNext : words.compactionOff}
    </p>
  );
}
