import { useRef, useState } from "react";
import { useTurn } from "../app/offers";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import { changeSetting, useSettings } from "../settings/useSettings";
import { text } from "../text";

const words = text.chat.ties.offer;

/** After an import, until the person has answered once. The answer stays in its place, and keeps the focus. */
export function AcrossChatsOffer() {
  const { across_chats, offer } = useSettings().settings.recall;
  const [asks] = useState(offer && !across_chats);
  const notice = useRef<HTMLElement>(null);
  useTurn("across-chats", offer && !across_chats);
  if (!asks) return null;

  async function answer(yes: boolean) {
    notice.current?.focus();
    if (yes) await changeSetting(["recall", "across_chats"], true);
    await changeSetting(["recall", "offer"], false);
  }

  const outcome = across_chats ? words.accepted : !offer && words.declined;
  return (
    <section
      ref={notice}
      tabIndex={-1}
      className="notice"
      data-tone="memory"
      aria-label={text.chat.ties.across}
    >
      {!outcome && <h3>{words.question}</h3>}
      <p aria-live="polite">{outcome || words.explanation}</p>
      {!outcome && (
        <div className="notice-actions">
          <Button size="small" onClick={() => answer(true).catch(reportFailure)}>
            {words.accept}
          </Button>
          <Button size="small" variant="ghost" onClick={() => answer(false).catch(reportFailure)}>
            {words.decline}
          </Button>
        </div>
      )}
    </section>
  );
}
