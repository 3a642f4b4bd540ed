import type { ReactNode } from "react";
import { useObserved } from "../app/observable";
import { firstMessages, firstWords } from "../composer/drafts";
import { QueueRow } from "../composer/QueuedMessages";
import { isCompactCommand } from "../composer/submit";
import { TextBox } from "../composer/TextBox";
import { NO_WISHES } from "../recall/wishes";
import { startSession } from "../sessions/navigation";
import { text } from "../text";

/** Takes what is typed and entered until the new chat is there. If it could not be made, Enter tries again. */
export function StartingChat({ sidebarToggle }: { sidebarToggle: ReactNode }) {
  const typed = useObserved(firstWords);
  const entered = useObserved(firstMessages);
  const words = text.chat.composer;

  function enter() {
    const message = firstWords.get();
    if (message.trim() && !isCompactCommand(message)) {
      firstMessages.set([...firstMessages.get(), message]);
      firstWords.set("");
    }
    void startSession();
  }

  return (
    <div className="chat-main">
      <header className="chat-header">{sidebarToggle}</header>
      <p className="chat-placeholder chat-loading muted">{text.common.loading}</p>
      <div className="chat-dock chat-column">
        {entered.length > 0 && (
          <ol className="queue" aria-label={words.queuedList}>
            {entered.map((message, index) => (
              <QueueRow
                key={index}
                state={index === 0 ? words.sending : words.queued}
                message={{ text: message, attachments: [], wishes: NO_WISHES }}
              />
            ))}
          </ol>
        )}
        <div className="composer">
          <TextBox
            name="first words"
            label={words.firstMessage}
            value={typed}
            takesFocus
            onChange={firstWords.set}
            onEnter={enter}
          />
          <div className="composer-bar" />
        </div>
      </div>
    </div>
  );
}
