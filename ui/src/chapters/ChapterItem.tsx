import { Pencil } from "lucide-react";
import { useId, useRef, useState } from "react";
import { call } from "../api/client";
import type { ChapterView } from "../api/types";
import { changeMemory } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { unfinished } from "../chat/unfinished";
import { TextBox } from "../composer/TextBox";
import { Button, IconButton } from "../controls/Button";
import { text } from "../text";
import { formatDays } from "../text/format";

const words = text.chat.chapters;
const useNoteEdit = unfinished<string>();

type ChapterItemProps = { chapter: ChapterView; isCurrent: boolean; onJump(): void; onEdited(): void };

export function ChapterItem({ chapter, isCurrent, onJump, onEdited }: ChapterItemProps) {
  const { start, last, position, heading, note, edited } = chapter;
  const chat = useChat();
  const id = useId();
  const edit = useNoteEdit(chat.session, `${start} ${last}`);
  // An editor that only comes back with the list must not take the focus.
  const [begunHere, setBegunHere] = useState(false);
  const link = useRef<HTMLButtonElement>(null);
  const about = [
    formatDays(chapter.began_at, chapter.ended_at),
    chapter.released && words.released,
    edited && words.edited,
  ];

  function jump() {
    chat.goTo({ at: "message", position });
    onJump();
  }

  function beginEdit() {
    setBegunHere(true);
    edit.set(note);
  }

  function closeEdit() {
    edit.set(null);
    link.current?.focus({ preventScroll: true });
  }

  async function save(note: string | null) {
    const typed = edit.get();
    if (!(await changeMemory(chat, call("edit_chapter", { session: chat.session, start, last, note }))))
      return;
    if (edit.get() === typed) closeEdit();
    onEdited();
  }

  return (
    <li className="chapter">
      <button
        ref={link}
        id={id}
        type="button"
        className="chapter-link"
        aria-current={isCurrent || undefined}
        onClick={jump}
      >
        <span className="chapter-about">{about.filter(Boolean).join(" · ")}</span>
        <span className="chapter-heading truncate" dir="auto">
          {heading || words.untitled}
        </span>
        {note && edit.value === null && (
          <span className="chapter-note" dir="auto">
            {note}
          </span>
        )}
        {note && chapter.withheld && <span className="chapter-withheld">{words.withheld}</span>}
      </button>
      {edit.value === null ? (
        <IconButton
          label={note ? words.editNote : words.addNote}
          size="small"
          aria-describedby={id}
          onClick={beginEdit}
        >
          <Pencil />
        </IconButton>
      ) : (
        // biome-ignore lint/a11y/noStaticElementInteractions: Escape closes the editor, and leaves the list open
        <div
          className="chapter-editor"
          onKeyDown={(event) => event.key === "Escape" && event.stopPropagation()}
        >
          <TextBox
            name={`chapter ${edit.key}`}
            label={words.note}
            value={edit.value}
            takesFocus={begunHere}
            onChange={edit.set}
            onEscape={closeEdit}
          />
          <div className="editor-actions">
            {edited && (
              <Button variant="ghost" size="small" onClick={() => save(null)}>
                {words.takeBack}
              </Button>
            )}
            <Button size="small" onClick={closeEdit}>
              {text.common.cancel}
            </Button>
            <Button
              size="small"
              variant="primary"
              disabled={edit.value === note}
              onClick={() => save(edit.value)}
            >
              {text.common.save}
            </Button>
          </div>
        </div>
      )}
    </li>
  );
}
