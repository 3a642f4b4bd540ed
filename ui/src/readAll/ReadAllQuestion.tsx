import type { ReadingEstimate } from "../api/types";
import { useView } from "../chat/ChatContext";
import { ConfirmDialog } from "../controls/Dialog";
import { FoldFigures } from "../memory/FoldQuestion";
import { text } from "../text";
import { wordGaps, wordOthers } from "./gaps";

const words = text.chat.readAll;

type ReadAllQuestionProps = {
  estimate: ReadingEstimate;
  /** Otherwise it is about a queued message, and may open by itself. */
  replacesReply?: boolean;
  onConfirm(): void;
  onClose(): void;
};

/** Says what would be read, how long that takes and what it costs, and asks. */
export function ReadAllQuestion({ estimate, replacesReply, onConfirm, onClose }: ReadAllQuestionProps) {
  const { messages, files, steps_done, left, on_this_computer } = estimate;
  const ties = useView()?.ties;
  const lead = [
    words.lead(messages, files),
    wordOthers(estimate),
    ties?.may_draw && ties.across_chats && words.notAllChats,
    words.memoryStays,
    wordGaps(estimate),
    steps_done > 0 && words.goesOn(steps_done),
    replacesReply && words.newVersion,
  ];
  return (
    <ConfirmDialog
      title={words.title}
      confirmLabel={words.confirm}
      unbidden={!replacesReply}
      onConfirm={onConfirm}
      onClose={onClose}
    >
      <p className="figures-lead">{lead.filter(Boolean).join(" ")}</p>
      <FoldFigures estimate={left} onThisComputer={on_this_computer} />
    </ConfirmDialog>
  );
}
