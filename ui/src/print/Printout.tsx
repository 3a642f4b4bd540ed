import type { TimelineEntry } from "../api/types";
import { Markdown } from "../markdown/Markdown";
import { text } from "../text";
import { formatDateTime } from "../text/format";
import { TypedText } from "../timeline/TypedText";
import "./Printout.css";

/** The address of each picture that could be read, by its attachment's id. */
export type Pictures = Map<string, string>;

type PrintoutProps = { title: string; entries: TimelineEntry[]; pictures: Pictures };

export function printed(entries: TimelineEntry[]): TimelineEntry[] {
  return entries.filter(({ role, text, attachments }) => role !== "tool" && (text || attachments.length));
}

/** The timeline holds only what is near the view, and folds what is long. Paper gets all of it. */
export function Printout({ title, entries, pictures }: PrintoutProps) {
  const leftOut = entries.some(({ role, reasoning, steps }) => role === "tool" || reasoning || steps.length);
  return (
    <>
      <h1 dir="auto">{title}</h1>
      {printed(entries).map((entry) => (
        <Message key={entry.id} entry={entry} pictures={pictures} />
      ))}
      {leftOut && <p className="muted">{text.chat.print.leftOut}</p>}
    </>
  );
}

function Message({ entry, pictures }: { entry: TimelineEntry; pictures: Pictures }) {
  const words = text.chat.message;
  const { role, created_at: time } = entry;
  const origin = [words.from[role], time !== null && formatDateTime(time), words.ending[entry.ending]];
  return (
    <section>
      <header className="muted">{origin.filter(Boolean).join(" · ")}</header>
      {entry.attachments.map(({ id, name }) =>
        pictures.has(id) ? (
          <img key={id} src={pictures.get(id)} alt={name} />
        ) : (
          <p key={id} className="muted">
            {text.chat.print.attached(name)}
          </p>
        ),
      )}
      {role === "user" ? <TypedText words={entry.text} /> : <Markdown source={entry.text} />}
      {entry.sources.length > 0 && (
        <div className="printed-sources muted">
          <p>{text.chat.tools.sources.label}</p>
          <ul>
            {entry.sources.map(({ title, url }) => (
              <li key={url}>
                <bdi>{title}</bdi> <bdi>{url}</bdi>
              </li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
