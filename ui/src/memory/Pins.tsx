import type { FormEvent } from "react";
import { call } from "../api/client";
import type { PinView } from "../api/types";
import { reportFailure } from "../app/report";
import { changeMemory } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { reveal } from "../chat/OtherBranchNotice";
import { unfinished } from "../chat/unfinished";
import { Button } from "../controls/Button";
import { text } from "../text";
import { joined } from "../text/format";
import { Line } from "./Line";

const SHOWN_CHARS = 400;

const useNote = unfinished<string>();

export function Pins({ pins }: { pins: PinView[] }) {
  const chat = useChat();
  const { session } = chat;
  const written = useNote(session, "note");
  const note = written.value ?? "";

  async function pinNote(event: FormEvent) {
    event.preventDefault();
    const pinned = await changeMemory(chat, call("pin_note", { session, text: note.trim() }));
    if (pinned && written.get() === note) written.set(null);
  }

  const words = text.chat.memory;
  return (
    <>
      {pins.length === 0 && <p className="muted">{words.noPins}</p>}
      {pins.map(({ id, entry, text: pinned, files, pictures_unseen, on_other_branch }) => {
        const opening = (
          <span className="pin-body">
            <span className="pin-text" dir="auto">
              {pinned.slice(0, SHOWN_CHARS)}
            </span>
            {files.length > 0 && <span className="pin-text">{joined(files)}</span>}
            {pictures_unseen && <span className="muted">{words.pictureUnseen}</span>}
            {on_other_branch && <span className="muted">{words.pinElsewhere}</span>}
          </span>
        );
        const save = (wording: string) =>
          changeMemory(chat, call("pin_note", { session, text: wording, replacing: id }));
        return (
          <Line
            key={id}
            owner={`pin ${id}`}
            edit={entry === null ? { label: words.editNote, wording: pinned, save } : undefined}
            removeLabel={words.removePin}
            onRemove={() => changeMemory(chat, call("remove_pin", { session, pin: id }))}
          >
            {entry === null ? (
              opening
            ) : (
              <button type="button" onClick={() => reveal(chat, entry).catch(reportFailure)}>
                {opening}
              </button>
            )}
          </Line>
        );
      })}
      <form className="pin-form" onSubmit={pinNote}>
        <input
          className="input"
          dir="auto"
          aria-label={words.note}
          placeholder={words.note}
          value={note}
          onChange={(event) => written.set(event.target.value)}
        />
        <Button type="submit" disabled={note.trim() === ""}>
          {words.pinNote}
        </Button>
      </form>
    </>
  );
}
