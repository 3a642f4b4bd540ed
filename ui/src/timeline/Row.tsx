import { memo, useEffect, useRef, useState } from "react";
import type { EntryId, TimelineEntry } from "../api/types";
import { useToday } from "../app/today";
import { useChat } from "../chat/ChatContext";
import { text } from "../text";
import { formatDate } from "../text/format";
import { Divider } from "./Divider";
import { MessageBody } from "./MessageBody";
import { editOf, MessageEditor, useMessageEdit } from "./MessageEditor";
import { MessageFooter } from "./MessageFooter";
import type { Landing } from "./range";
import { showMatch } from "./showMatch";
import "./Row.css";

type RowProps = {
  entry: TimelineEntry;
  previousTime: number | null;
  last: boolean;
  /** The jump that led here. Each new one marks the row for a moment. */
  sought: Landing | null;
};

const MARK_MS = 2500;

export const Row = memo(function Row({ entry, previousTime, last, sought }: RowProps) {
  const chat = useChat();
  const element = useRef<HTMLElement>(null);
  const edit = useMessageEdit(chat.session, entry.id);
  // An editor that only comes back into view must not take the focus.
  const [begunHere, setBegunHere] = useState<EntryId | null>(null);
  const [faded, setFaded] = useState<Landing | null>(null);
  useEffect(() => {
    if (!sought) return;
    const timer = setTimeout(() => setFaded(sought), MARK_MS);
    return () => clearTimeout(timer);
  }, [sought]);

  const hit = sought?.at === "message" && sought.hit?.entry === entry.id ? sought.hit : undefined;
  const cited = sought?.at === "message" && sought.cited?.entry === entry.id ? sought.cited : undefined;
  useEffect(() => (hit && element.current ? showMatch(element.current, hit) : undefined), [hit]);

  function beginEdit() {
    setBegunHere(entry.id);
    edit.set(editOf(entry));
  }

  function cancelEdit() {
    edit.set(null);
    element.current?.focus({ preventScroll: true });
  }

  const time = entry.created_at;
  const beginsDay = time !== null && dayOf(time) !== dayOf(previousTime);
  if (onlyCallsTools(entry) && !beginsDay) return null;
  return (
    <article
      ref={element}
      className="row"
      tabIndex={-1}
      aria-label={text.chat.message.from[entry.role]}
      data-position={entry.position}
      data-role={entry.role}
      data-state={entry.state}
      data-last={last || undefined}
    >
      {beginsDay && <DayMark time={time} />}
      {edit.value ? (
        <MessageEditor
          key={entry.id}
          entry={entry}
          edit={edit}
          takesFocus={begunHere === entry.id}
          onCancel={cancelEdit}
        />
      ) : (
        <div className="message" data-sought={(sought && sought !== faded) || undefined}>
          <MessageBody key={entry.id} entry={entry} hit={hit} cited={cited} />
          {(entry.spoken || entry.branch) && <MessageFooter entry={entry} onEdit={beginEdit} />}
        </div>
      )}
      {entry.dividers.map((divider, index) => (
        // Not by id: another version of it has another, and its card should stay open.
        <Divider key={`${index} ${divider.kind}`} divider={divider} undone={false} />
      ))}
      {entry.undone.map((divider) => (
        <Divider key={divider.id} divider={divider} undone />
      ))}
    </article>
  );
});

/** Its calls are drawn with their results, which leaves it nothing to show. */
function onlyCallsTools(entry: TimelineEntry): boolean {
  const { spoken, lost, reasoning, branch, steps, attachments, dividers, undone } = entry;
  const lists = [steps, attachments, dividers, undone];
  return !spoken && !lost && !reasoning && !branch && lists.every((list) => list.length === 0);
}

function dayOf(time: number | null): string | null {
  return time === null ? null : new Date(time).toDateString();
}

function DayMark({ time }: { time: number }) {
  const today = useToday();
  let name = formatDate(time);
  if (dayOf(time) === dayOf(today)) name = text.chat.timeline.today;
  if (dayOf(time) === dayOf(today - 1)) name = text.chat.timeline.yesterday;
  return <p className="day-mark">{name}</p>;
}
