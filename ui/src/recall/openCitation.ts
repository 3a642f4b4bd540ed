import { toast } from "sonner";
import { call } from "../api/client";
import type { Citation, Recalled, SessionId } from "../api/types";
import { reportFailure } from "../app/report";
import type { OpenChat } from "../chat/OpenChat";
import { openFile, openProjectFile, START } from "../files/openFile";
import { openSession } from "../sessions/navigation";
import { text } from "../text";
import type { Landing } from "../timeline/range";

let latest: Recalled | undefined;

/** Opens a document at the cited words, or jumps to them. `reply` is the position to offer a way back to. */
export function openCitation(chat: OpenChat | null, item: Recalled, reply: number | null = null): void {
  const { session, entry, passage, position, file, file_id } = item;
  latest = item;
  if (item.gone) return void toast(text.chat.recall.gone);
  if (passage && file !== null && file_id !== null) {
    const { start, end } = passage;
    openFile.set({
      session,
      id: file_id,
      name: file,
      spot: item.whole ? START : { type: "passage", start, end },
    });
    return;
  }
  if (item.elsewhere?.kind === "file") return void openProjectFile(session).catch(reportFailure);
  if (position === null) return;
  call("locate_citation", { session, citation: { entry, passage } }).then((located) => {
    if (latest !== item || chat?.shown === false) return;
    const cited = { ...item, ...located, from: chat?.session ?? null, reply };
    const landing: Landing = { at: "message", position, cited };
    if (chat?.session === session) chat.goTo(landing);
    else openSession(session, { landing });
  }, reportFailure);
}

/** The same, for one of which only the address is known. */
export function followCitation(
  chat: OpenChat | null,
  session: SessionId,
  citation: Citation,
  reply: number | null = null,
): void {
  call("describe_citations", { session, citations: [citation] }).then(
    ([item]) => item && openCitation(chat, item, reply),
    reportFailure,
  );
}
