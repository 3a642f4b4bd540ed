import { CornerDownLeft } from "lucide-react";
import { useEffect, useState } from "react";
import { type Observable, useObserved } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import type { Page } from "../chat/OpenChat";
import { Button } from "../controls/Button";
import { openSession } from "../sessions/navigation";
import { findSession, shelves } from "../sessions/shelves";
import { text } from "../text";
import type { Cited, Landing } from "../timeline/range";
import type { Sight } from "../timeline/Viewport";

type BackProps = { page: Page; sight: Observable<Sight> };

export function BackToReply(props: BackProps) {
  const { landing } = props.page;
  const cited = landing.at === "message" ? landing.cited : undefined;
  return cited && cited.from !== cited.session ? <ToOtherChat {...cited} /> : <WithinChat {...props} />;
}

function ToOtherChat({ from, reply }: Cited) {
  const origin = findSession(useObserved(shelves), from ?? undefined);
  if (!origin) return null;
  const landing: Landing | null = reply === null ? null : { at: "citations", position: reply };
  return (
    <Button className="back-to-reply" onClick={() => openSession(origin.id, { landing, toWrite: !landing })}>
      <CornerDownLeft />
      {landing ? text.chat.recall.backToReply : text.chat.recall.backToChat}
    </Button>
  );
}

/** Offered after a jump from a reply's list, until the person has scrolled back by themselves. */
function WithinChat({ page: { landing, view }, sight }: BackProps) {
  const chat = useChat();
  const reply = landing.at === "message" ? (landing.cited?.reply ?? null) : null;
  const [over, setOver] = useState<Landing | null>(null);
  useEffect(() => {
    if (reply === null) return;
    let hasLeft = false;
    function look() {
      const isBack = sight.get().atEnd || sight.get().last >= (reply ?? 0) + 1;
      if (isBack && hasLeft) setOver(landing);
      hasLeft ||= !isBack;
    }
    look();
    return sight.subscribe(look);
  }, [landing, reply, sight]);

  if (reply === null || reply >= view.length || over === landing) return null;
  return (
    <Button className="back-to-reply" onClick={() => chat.goTo({ at: "citations", position: reply })}>
      <CornerDownLeft />
      {text.chat.recall.backToReply}
    </Button>
  );
}
