// From a chat to its project, its parent and its continuations.

import { Folder } from "lucide-react";
import type { ChatLink } from "../api/types";
import { useView } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { openProject, openSession } from "../sessions/navigation";
import { titleOf } from "../sessions/shelves";
import { text } from "../text";
import "./ties.css";

const words = text.chat.ties;

export function ProjectLink({ project }: { project: ChatLink }) {
  const label = text.projects.open(project.title);
  return (
    <Button
      variant="ghost"
      className="project-link"
      aria-label={label}
      title={label}
      onClick={() => openProject(project.id)}
    >
      <Folder />
      <bdi className="truncate">{project.title}</bdi>
    </Button>
  );
}

function Link({ sentence, chat }: { sentence(inTrash: boolean): string; chat: ChatLink }) {
  const [before, after] = sentence(chat.shelf === "trash").split("{chat}");
  return (
    <p className="chat-link muted">
      {before}
      <button type="button" className="text-link" onClick={() => openSession(chat.id)}>
        <bdi>{words.named(titleOf(chat))}</bdi>
      </button>
      {after}
    </p>
  );
}

/** `title` is all that is known of a parent to which the chat has no tie. */
export function ContinuedFrom({ title }: { title?: string }) {
  const ties = useView()?.ties;
  if (ties?.parent) return <Link sentence={words.continuedFrom} chat={ties.parent} />;
  if (ties?.parent_is_gone) return <p className="muted">{words.parentGone}</p>;
  return title !== undefined && <p className="muted">{text.chat.message.continuedFrom(title)}</p>;
}

export function ContinuedIn({ chats }: { chats: ChatLink[] }) {
  return chats.map((chat) => <Link key={chat.id} sentence={words.continuedIn} chat={chat} />);
}
