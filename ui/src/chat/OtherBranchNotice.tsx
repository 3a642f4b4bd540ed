import { call } from "../api/client";
import type { EntryId, SearchHit, SessionId } from "../api/types";
import { runCommand } from "../app/commands";
import { observable, useObserved } from "../app/observable";
import { Button } from "../controls/Button";
import { text } from "../text";
import { changeMemory } from "./actions";
import { useBusy, useChat, useView } from "./ChatContext";
import type { OpenChat } from "./OpenChat";

/** The last entries of the branch that was left, and of the one that a jump led to. */
type Detour = { from: EntryId; to: EntryId | null };

const detours = observable<Partial<Record<SessionId, Detour>>>({});

function setDetour(session: SessionId, detour: Detour | undefined): void {
  detours.set({ ...detours.get(), [session]: detour });
}

/** Jumps to an entry. Where that changes the branch, the way back is kept. */
export async function reveal(chat: OpenChat, entry: EntryId, hit?: SearchHit): Promise<void> {
  const { session } = chat;
  const before = await call("describe_session", { session });
  const position = await call("reveal_entry", { session, entry });
  chat.refresh();
  chat.goTo({ at: "message", position, hit });
  // A chat that is busy keeps its branch, though its last entry may change.
  if (before.leaf === null || before.summary.activity) return;
  const { leaf } = await call("describe_session", { session });
  const earlier = detours.get()[session];
  const from = earlier?.to === before.leaf ? earlier.from : before.leaf;
  setDetour(session, from === leaf ? undefined : { from, to: leaf });
}

/** Stays until it is answered, or the person writes on or changes the branch themselves. */
export function OtherBranchNotice() {
  const chat = useChat();
  const view = useView();
  const busy = useBusy();
  const { session } = chat;
  const detour = useObserved(detours)[session];
  if (!detour || detour.to !== view?.leaf) return null;

  function close() {
    setDetour(session, undefined);
    runCommand("focus-composer");
  }

  async function goBack(entry: EntryId) {
    if (!(await changeMemory(chat, call("reveal_entry", { session, entry })))) return;
    chat.goTo({ at: "end" });
    if (chat.shown) close();
  }

  const words = text.chat.timeline;
  return (
    <div className="notice notice-line" data-tone="warning" role="status">
      <p>{words.otherBranch}</p>
      <div className="notice-actions">
        <Button size="small" disabled={busy} onClick={() => goBack(detour.from)}>
          {words.backToBranch}
        </Button>
        <Button size="small" variant="ghost" onClick={close}>
          {words.stayOnBranch}
        </Button>
      </div>
    </div>
  );
}
