import type { ReactNode } from "react";
import type { ReadingReport, TimelineEntry } from "../api/types";
import { useChat } from "../chat/ChatContext";
import { OpenSource } from "../markdown/sourceMarks";
import { CitationsFold } from "../recall/CitationsFold";
import { followCitation } from "../recall/openCitation";
import { text } from "../text";
import { wordGaps, wordOthers } from "./gaps";
import "./readAll.css";

const words = text.chat.readAll;

/** Under a reply for which the whole chat was read: how much was, what was not, and where its marks lead. */
export function ReadingLabel({ reply, reading }: { reply: TimelineEntry; reading: ReadingReport }) {
  const sources = reply.recalled.slice(0, reading.sources);
  // A small model may note nothing of what it reads, which the count alone would hide.
  const gaps = [wordOthers(reading), sources.length === 0 && words.noSources, wordGaps(reading)]
    .filter(Boolean)
    .join(" ");
  return (
    <>
      <CitationsFold reply={reply} citations={sources} label={words.read(reading.read, reading.of)} numbered>
        <p className="read-all-note">{sources.length > 0 ? words.sources : words.nothingNoted}</p>
      </CitationsFold>
      {gaps && <p className="read-all-note">{gaps}</p>}
    </>
  );
}

/** Makes the marks in such a reply lead to their sources. */
export function WithSources({ reply, children }: { reply: TimelineEntry; children: ReactNode }) {
  const chat = useChat();

  function open(number: number) {
    const citation = reply.recalled[number - 1];
    if (citation) followCitation(chat, chat.session, citation, reply.position);
  }

  return <OpenSource value={reply.reading ? open : null}>{children}</OpenSource>;
}
