import { X } from "lucide-react";
import type { FormEvent } from "react";
import { call } from "../api/client";
import type { PinView } from "../api/types";
import { reportFailure } from "../app/report";
import { changeMemory } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { reveal } from "../chat/OtherBranchNotice";
import { unfinished } from "../chat/unfinished";
import { Button, IconButton } from "../controls/Button";
import { text } from "../text";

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
            {files.length > 0 && <span className="pin-text">{files.join(", ")}</span>}
            {pictures_unseen && <span className="muted">{words.pictureUnseen}</span>}
            {on_other_branch && <span className="muted">{words.pinElsewhere}</span>}
          </span>
        );
        return (
          <div key={id} className="pin">
            {entry === null ? (
              opening
            ) : (
              <button type="button" onClick={() => reveal(chat, entry).catch(reportFailure)}>
                {opening}
              </button>
            )}
            <IconButton
              label={words.removePin}
              size="small"
              onClick={() => changeMemory(chat, call("remove_pin", { session, pin: id }))}
            >
              <X />
            </IconButton>
          </div>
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
