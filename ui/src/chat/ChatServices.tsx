import { toast } from "sonner";
import { call, useEngineEvent } from "../api/client";
import type { Notice, SessionId } from "../api/types";
import { announce } from "../app/announce";
import { reportFailure } from "../app/report";
import { sendQueued } from "../composer/queue";
import { changeSetting, useSettings } from "../settings/useSettings";
import { text } from "../text";
import { wordFailure } from "../text/failures";

const words = text.chat.notices;
/** The first message and its reply, which may have spoken once before using a tool. */
const FIRST_TURN_MESSAGES = 3;
const LONG_MS = 15_000;

/** What goes on for every chat, whether or not it is on screen. */
export function ChatServices({ onOpenSession }: { onOpenSession(id: SessionId): void }) {
  const { improve_titles } = useSettings().settings.appearance;

  async function finish(session: SessionId, sentence: (title: string) => string, replied: boolean) {
    const { title, messages } = (await call("describe_session", { session })).summary;
    announce(sentence(title || text.common.untitled));
    if (replied && improve_titles && messages <= FIRST_TURN_MESSAGES)
      await call("improve_title", { session });
  }

  useEngineEvent((event) => {
    switch (event.type) {
      case "activity_changed":
        if (!event.activity) sendQueued(event.session);
        break;
      case "session_changed":
        // Another program's turn ends with this event alone.
        if (event.session) sendQueued(event.session);
        break;
      // Neither a title nor an announcement is worth an error of its own.
      case "turn_finished":
        finish(event.session, words.replied, true).catch(() => {});
        break;
      case "turn_failed":
        finish(event.session, words.failed, false).catch(() => {});
        break;
      case "compacted":
        if (event.kind !== "fresh_start") announce(words.compacted(event.messages));
        break;
      case "notice":
        show(event.notice, event.session, onOpenSession);
        break;
    }
  });
  return null;
}

function show(notice: Notice, session: SessionId | null, open: (id: SessionId) => void): void {
  const showChat = session ? { label: words.show, onClick: () => open(session) } : undefined;
  switch (notice.type) {
    case "model_started_fresh":
      if (!session) break;
      toast(words.modelStartedFresh, {
        duration: Infinity,
        closeButton: true,
        action: {
          label: text.common.undo,
          onClick: () =>
            call("undo_checkpoint", { session, checkpoint: notice.checkpoint }).catch(reportFailure),
        },
      });
      break;
    case "silent_cut":
      toast.warning(words.silentCut(notice.window), { duration: LONG_MS, action: showChat });
      break;
    case "compaction_failed":
      toast.warning(words.compactionFailed, {
        description: wordFailure(notice.failure),
        duration: LONG_MS,
        action: showChat,
      });
      break;
    case "ask_to_prepare_in_background": {
      const answer = (yes: boolean) => () =>
        changeSetting(["compaction", "prepare_in_background"], yes).catch(reportFailure);
      toast(words.prepareTitle, {
        id: notice.type,
        description: words.prepare,
        duration: Infinity,
        action: { label: words.yes, onClick: answer(true) },
        cancel: { label: words.no, onClick: answer(false) },
      });
      break;
    }
  }
}
