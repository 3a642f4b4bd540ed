import type { TimelineEntry } from "../api/types";
import { ReadAllOffer } from "../readAll/ReadAllOffer";
import { text } from "../text";
import "./files.css";

/** Under a reply that was shown part of a table. */
export function SomeRowsNotice({ reply }: { reply: TimelineEntry }) {
  if (reply.some_rows_of.length === 0) return null;
  return (
    <div className="notice some-rows" data-tone="warning">
      <p>{text.chat.files.someRows(reply.some_rows_of)}</p>
      <div className="notice-actions">
        <ReadAllOffer reply={reply.id} />
      </div>
    </div>
  );
}
