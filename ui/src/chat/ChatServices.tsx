import { toast } from "sonner";
import { call, useEngineEvent } from "../api/client";
import type { Notice, SessionId } from "../api/types";
import { announce } from "../app/announce";
import { showDialog } from "../app/dialogs";
import { observable, useObserved } from "../app/observable";
import { useTurn } from "../app/offers";
import { reportFailure } from "../app/report";
import { titleOf } from "../sessions/shelves";
import { changeSetting } from "../settings/useSettings";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { joined } from "../text/format";

const words = text.chat.notices;
const LONG_MS = 15_000;
const asksToPrepare = observable(false);

/** What goes on for every chat, whether or not it is on screen. */
export function ChatServices({ onOpenSession }: { onOpenSession(id: SessionId): void }) {
  useTurn("prepare-summaries", useObserved(asksToPrepare));
  useEngineEvent((event) => {
    switch (event.type) {
      case "turn_finished":
        announceAbout(event.session, event.stopped ? words.stopped : words.replied);
        break;
      case "turn_failed":
        announceAbout(event.session, words.failed);
        break;
      case "activity_changed":
        if (event.activity?.type === "asking")
          announceAbout(event.session, text.chat.tools.question.announced);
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

function announceAbout(session: SessionId, sentence: (title: string) => string): void {
  // An announcement is not worth an error of its own.
  call("describe_session", { session }).then(
    ({ summary }) => announce(sentence(titleOf(summary))),
    () => {},
  );
}

function show(notice: Notice, session: SessionId | null, open: (id: SessionId) => void): void {
  const showChat = session ? { label: words.show, onClick: () => open(session) } : undefined;
  const warn = (sentence: string) =>
    toast.warning(sentence, { id: `${sentence} ${session}`, duration: LONG_MS, action: showChat });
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
    case "continued_from_part":
      toast(words.continuedFromPart, { duration: LONG_MS, action: showChat });
      break;
    case "wanted_not_whole":
      toast.warning(text.chat.recall.notWhole(notice.fates.length), {
        description: [...new Set(notice.fates)].map((fate) => text.chat.recall.fate[fate]).join(" "),
        duration: LONG_MS,
        action: showChat,
      });
      break;
    case "expansion_withdrawn":
      toast.dismiss(`expanded ${session}`);
      toast(text.chat.expansion.withdrawn(notice.messages), { duration: LONG_MS, action: showChat });
      break;
    case "pictures_unread":
      warn(text.chat.files.picturesUnread(notice.names));
      break;
    case "pictures_left_out":
      toast.warning(words.picturesLeftOut(notice.names.length), {
        description: joined(notice.names),
        duration: LONG_MS,
        action: showChat,
      });
      break;
    case "pictures_shrunk":
      warn(words.picturesShrunk);
      break;
    case "reply_capped":
      warn((notice.by_balance ? words.cappedByBalance : words.cappedByMinute)(notice.tokens));
      break;
    case "choice_refused":
      warn(words.choiceRefused(notice.of_thinking));
      break;
    case "compaction_paused":
      warn(words.compactionPaused(notice.turns));
      break;
    case "silent_cut":
      warn(words.silentCut(notice.window));
      break;
    case "compaction_failed":
      toast.warning(words.compactionFailed, {
        description: wordFailure(notice.failure),
        duration: LONG_MS,
        action: showChat,
      });
      break;
    case "connector_unavailable":
      toast.warning(text.chat.tools.connectorUnavailable(notice.connector), {
        id: `${notice.type} ${notice.connector}`,
        description: wordFailure(notice.failure),
        duration: LONG_MS,
        action: {
          label: text.chat.problems.openSettings,
          onClick: () => showDialog({ name: "settings", section: "connectors" }),
        },
      });
      break;
    case "tool_rounds_spent":
      warn(text.chat.tools.roundsSpent(notice.rounds));
      break;
    case "failure_not_kept":
      toast.error(words.failureNotKept, {
        description: wordFailure(notice.failure),
        duration: LONG_MS,
        action: showChat,
      });
      break;
    case "ask_to_prepare_in_background": {
      const answer = (yes: boolean) => () => {
        asksToPrepare.set(false);
        changeSetting(["compaction", "prepare_in_background"], yes).catch(reportFailure);
      };
      asksToPrepare.set(true);
      toast(words.prepareTitle, {
        id: notice.type,
        description: words.prepare,
        duration: Infinity,
        action: { label: words.yes, onClick: answer(true) },
        cancel: { label: words.no, onClick: answer(false) },
        onDismiss: () => asksToPrepare.set(false),
      });
      break;
    }
  }
}
