import { useState } from "react";
import type { SessionId } from "../api/types";
import { useObserved } from "../app/observable";
import { Button } from "../controls/Button";
import { Rows } from "../controls/Rows";
import { openSession, startSession } from "../sessions/navigation";
import { shelves, titleOf } from "../sessions/shelves";
import { text } from "../text";
import { formatShortDate } from "../text/format";

const words = text.projects;
const SHOWN_AT_FIRST = 5;

export function ProjectChats({ project }: { project: SessionId }) {
  const { active, archived } = useObserved(shelves);
  const [showsAll, setShowsAll] = useState(false);
  const chats = [...active, ...archived].filter((chat) => chat.kind === "chat" && chat.project === project);
  return (
    <section>
      <div className="project-heading">
        <h2>{words.chats}</h2>
        <Button size="small" variant="primary" onClick={() => startSession({ project })}>
          {words.newChat}
        </Button>
      </div>
      {chats.length === 0 && <p className="muted">{words.noChats}</p>}
      {chats.length > 0 && (
        <Rows label={words.chats}>
          {(showsAll ? chats : chats.slice(0, SHOWN_AT_FIRST)).map((chat) => {
            const details = [
              chat.shelf === "archived" && text.sessions.shelves.archived,
              chat.private && text.sessions.private,
              text.sessions.messages(chat.messages),
              formatShortDate(chat.updated_at),
            ];
            return (
              <li key={chat.id}>
                <button
                  type="button"
                  className="project-chat"
                  onClick={() => openSession(chat.id, { toWrite: true })}
                >
                  <bdi className="truncate">{titleOf(chat)}</bdi>
                  <span className="muted">{details.filter(Boolean).join(" · ")}</span>
                </button>
              </li>
            );
          })}
        </Rows>
      )}
      {chats.length > SHOWN_AT_FIRST && (
        <Button size="small" variant="ghost" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? text.chat.recall.showFewer : words.showAll(chats.length)}
        </Button>
      )}
    </section>
  );
}
