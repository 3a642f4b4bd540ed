import type { TimelineEntry } from "../api/types";
import { useChat } from "../chat/ChatContext";
import { text } from "../text";
import "./files.css";

const words = text.chat.files;

/** Under a reply: the pages that it was reminded of, each one click away. */
export function CitedFiles({ reply }: { reply: TimelineEntry }) {
  const chat = useChat();
  if (reply.cited_files.length === 0) return null;
  return (
    <p className="cited-files">
      <span className="muted">{words.lookedUp}</span>
      {reply.cited_files.map(({ id, name, page, spot }) => (
        <button
          key={`${id} ${page?.number}`}
          type="button"
          className="text-link"
          onClick={() => chat.file.set({ id, name, spot })}
        >
          <bdi>{words.place(name, page)}</bdi>
        </button>
      ))}
    </p>
  );
}
