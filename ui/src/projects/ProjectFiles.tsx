import { useRef, useState } from "react";
import { call } from "../api/client";
import { pickFiles } from "../api/desktop";
import type { ProjectFile, SessionId } from "../api/types";
import { announce } from "../app/announce";
import { useCommand } from "../app/commands";
import { fileName, useAttachmentDrop } from "../app/drops";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import { shelve } from "../sessions/navigation";
import { findSession, wholeShelves } from "../sessions/shelves";
import { text } from "../text";
import { Attachment } from "../timeline/Attachments";

const words = text.projects;

export function ProjectFiles({ project, files }: { project: SessionId; files: ProjectFile[] }) {
  const [reading, setReading] = useState<{ path: string }[]>([]);
  const addButton = useRef<HTMLButtonElement>(null);

  async function add(paths: string[]) {
    const arriving = paths.map((path) => ({ path }));
    setReading((others) => [...others, ...arriving]);
    for (const file of arriving) {
      await call("add_project_file", { project, path: file.path }).then(
        ({ attachment }) => announce(words.added(attachment.name)),
        reportFailure,
      );
      setReading((others) => others.filter((other) => other !== file));
    }
  }

  async function remove(session: SessionId) {
    addButton.current?.focus();
    const row = findSession(await wholeShelves(), session);
    if (row) await shelve([row], "trash");
  }

  const pick = () => pickFiles({ title: words.addFiles }).then(add, reportFailure);
  useAttachmentDrop(add);
  useCommand("attach", pick);
  return (
    <section aria-label={words.files}>
      <div className="project-heading">
        <h2>{words.files}</h2>
        <Button ref={addButton} size="small" onClick={pick}>
          {words.addFiles}
        </Button>
      </div>
      <p className="muted" role="status">
        {reading[0] ? words.reading(fileName(reading[0].path)) : words.filesHint}
      </p>
      {files.length > 0 && (
        <ul className="attachments">
          {files.map(({ session, attachment }) => (
            <Attachment
              key={session}
              session={session}
              file={attachment}
              warning={attachment.kind === "image" ? words.noText : undefined}
              onRemove={() => remove(session).catch(reportFailure)}
            />
          ))}
        </ul>
      )}
    </section>
  );
}
