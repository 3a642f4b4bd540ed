import type { ClipboardEvent } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import { pickFiles } from "../api/desktop";
import type { AttachmentView, SessionId } from "../api/types";
import { useCommand } from "../app/commands";
import { fileName, useAttachmentDrop } from "../app/drops";
import { reportFailure } from "../app/report";
import { unfinished } from "../chat/unfinished";
import { text } from "../text";
import { shortAddress } from "../tools/wording";
import { draftOf } from "./drafts";

/** A pasted file crosses to the engine as text, several copies of which are in memory at once. */
const LARGEST_PASTE_BYTES = 50_000_000;

type Incoming = { name: string; url?: string; read(): Promise<AttachmentView> };

/** Reading goes on while its chat is left. */
const useIncoming = unfinished<Incoming[]>();

/** Adds files to the draft by picker, drop, paste and link. `reading` names those on their way. */
export function useAttaching(session: SessionId) {
  const incoming = useIncoming(session, "files");
  const onTheirWay = () => incoming.get() ?? [];

  async function attach(files: Incoming[]) {
    incoming.set([...onTheirWay(), ...files]);
    for (const file of files) {
      const isWanted = () => onTheirWay().includes(file);
      if (!isWanted()) continue;
      try {
        const added = await file.read();
        if (!isWanted()) continue;
        draftOf(session).change(({ attachments }) => ({
          attachments: [...attachments.filter(({ id }) => id !== added.id), added],
        }));
      } catch (error) {
        if (isWanted()) reportFailure(error);
      }
      incoming.set(onTheirWay().filter((other) => other !== file));
    }
  }

  function attachLink(url: string) {
    void attach([{ name: shortAddress(url), url, read: () => call("attach_link", { session, url }) }]);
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
  return { reading: incoming.value ?? [], pick, paste, attachLink, giveUp: () => incoming.set(null) };
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
