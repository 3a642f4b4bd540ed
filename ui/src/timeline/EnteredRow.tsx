import type { Draft } from "../api/types";
import { text } from "../text";
import { Attachments } from "./Attachments";
import { openingOfOwn } from "./MessageBody";
import { TypedText } from "./TypedText";

/** A message on its way into the chat, drawn where it will stand. */
export function EnteredRow({ message }: { message: Draft }) {
  const opening = openingOfOwn(message.text);
  return (
    <article className="row" data-role="user" aria-label={text.chat.composer.sending} aria-busy>
      <div className="message">
        <Attachments attachments={message.attachments} />
        {opening && (
          <div className="bubble">
            <TypedText words={opening === message.text ? opening : `${opening}…`} />
          </div>
        )}
        <div className="message-footer" />
      </div>
    </article>
  );
}
