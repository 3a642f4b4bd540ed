import { useEffect, useState } from "react";
import { call, failureOf } from "../api/client";
import { useChat } from "../chat/ChatContext";
import { draftOf, outgoing } from "../composer/drafts";
import { Dialog } from "../controls/Dialog";
import { CopyButton } from "../markdown/CopyButton";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { LongText, longTextOf } from "../timeline/LongText";

const OPENING_CHARS = 60_000;
const words = text.chat.memory;

export function ExactRequest({ onClose }: { onClose(): void }) {
  const { session } = useChat();
  const [{ note, body }, setShown] = useState({ note: text.common.loading, body: "" });
  useEffect(() => {
    call("preview", outgoing(session, draftOf(session).get())).then(
      ({ used_tokens, request, compaction_due }) => {
        const note = compaction_due
          ? words.requestBeforeCompaction(used_tokens)
          : words.requestNote(used_tokens);
        setShown({ note, body: JSON.stringify(request, null, 2) });
      },
      (error) => setShown({ note: wordFailure(failureOf(error)), body: "" }),
    );
  }, [session]);

  return (
    <Dialog title={words.requestTitle} size="large" onClose={onClose}>
      <div className="exact-request-note">
        <p className="muted">{note}</p>
        {body && <CopyButton label={text.chat.message.copy} read={() => body} />}
      </div>
      {body && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        <div className="exact-request" tabIndex={0}>
          <LongText {...longTextOf(body, OPENING_CHARS)}>
            {(shown) => <pre className="tool-data">{shown}</pre>}
          </LongText>
        </div>
      )}
    </Dialog>
  );
}
