import type { ReactNode } from "react";
import { useObserved } from "../app/observable";
import { firstWords } from "../composer/drafts";
import { TextBox } from "../composer/TextBox";
import { startSession } from "../sessions/navigation";
import { text } from "../text";

/** Takes what is typed until the new chat is there. If it could not be made, Enter tries again. */
export function StartingChat({ sidebarToggle }: { sidebarToggle: ReactNode }) {
  const typed = useObserved(firstWords);
  return (
    <div className="chat-main">
      <header className="chat-header">{sidebarToggle}</header>
      <p className="chat-placeholder chat-loading muted">{text.common.loading}</p>
      <div className="chat-dock chat-column">
        <div className="composer">
          <TextBox
            name="first words"
            label={text.chat.composer.firstMessage}
            value={typed}
            takesFocus
            onChange={firstWords.set}
            onEnter={startSession}
          />
          <div className="composer-bar" />
        </div>
      </div>
    </div>
  );
}
