import { call } from "../api/client";
import type { SessionId, Spot } from "../api/types";
import { observable } from "../app/observable";
import { opened } from "../sessions/navigation";

/** A document that is being read, by its chat and its attachment's id. */
export interface OpenFile {
  session: SessionId;
  id: string;
  name: string;
  spot: Spot;
  /** Says what the text is, where it is no file that the model was given. */
  about?: string;
}

export const START: Spot = { type: "from", byte: 0 };

export const openFile = observable<OpenFile | null>(null);
opened.subscribe(() => openFile.set(null));

/** A project's file is stored as a chat of one message. A picture has no text to show. */
export async function openProjectFile(session: SessionId, spot: Spot = START): Promise<void> {
  const [entry] = await call("timeline", { session, from: 0, count: 1, whole: false });
  const file = entry?.attachments[0];
  if (file?.kind === "document") openFile.set({ session, id: file.id, name: file.name, spot });
}
