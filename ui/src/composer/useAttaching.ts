import { type ClipboardEvent, useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import { pickFiles } from "../api/desktop";
import type { AttachmentView, SessionId } from "../api/types";
import { useCommand } from "../app/commands";
import { fileName, useAttachmentDrop } from "../app/drops";
import { reportFailure } from "../app/report";
import { text } from "../text";
import { draftOf } from "./drafts";

/** A pasted file crosses to the engine as text, several copies of which are in memory at once. */
const LARGEST_PASTE_BYTES = 50_000_000;

/** Adds files to the draft by picker, drop and paste. `reading` names those on their way. */
export function useAttaching(session: SessionId) {
  const [reading, setReading] = useState<{ name: string }[]>([]);

  async function attach(files: { name: string; read(): Promise<AttachmentView> }[]) {
    setReading((others) => [...others, ...files]);
    for (const file of files) {
      try {
        const added = await file.read();
        draftOf(session).change(({ attachments }) => ({
          attachments: [...attachments.filter(({ id }) => id !== added.id), added],
        }));
      } catch (error) {
        reportFailure(error);
      }
      setReading((others) => others.filter((other) => other !== file));
    }
  }

  function attachPaths(paths: string[]) {
    void attach(
      paths.map((path) => ({ name: fileName(path), read: () => call("attach_file", { session, path }) })),
    );
  }

  function pick() {
    pickFiles({ title: text.native.commands.attach }).then(attachPaths, reportFailure);
  }

  function paste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    for (const file of files) {
      const name = file.name || text.chat.composer.pastedImage;
      const read = async () => call("attach_bytes", { session, name, base64: await base64Of(file) });
      if (file.size > LARGEST_PASTE_BYTES) toast.error(text.chat.composer.fileTooLarge(name));
      else void attach([{ name, read }]);
    }
  }

  useAttachmentDrop(attachPaths);
  useCommand("attach", pick);
  return { reading, pick, paste };
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
