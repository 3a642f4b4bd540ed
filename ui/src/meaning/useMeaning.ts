import { toast } from "sonner";
import { call, useEngineEvent } from "../api/client";
import type { Embedded, MeaningView, SessionId } from "../api/types";
import { useReply } from "../api/useReply";
import { text } from "../text";
import { formatPercent } from "../text/format";

/** With the passages of one chat, or of all. */
export function useMeaning(session: SessionId | null) {
  const { reply, failure, reload } = useReply("read_meaning", { session });
  useEngineEvent((event) => {
    if (event.type === "meaning_changed" || event.type === "library_changed") reload();
  });
  return { view: reply, failure };
}

/** Gets the model, or tries again. The view tells of a failure, on whichever screen is open by then. */
export function startMeaning({ passages }: MeaningView): void {
  call("start_meaning", {}).then(
    () => passages === null && toast(text.meaning.ready),
    () => {},
  );
}

/** Rounded down, so that it says 100% only when nothing is left. */
export const percentRead = ({ done, total }: Embedded) =>
  formatPercent(Math.floor((done / total) * 100) / 100);
