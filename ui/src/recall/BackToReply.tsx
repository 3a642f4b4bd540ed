import { CornerDownLeft } from "lucide-react";
import { useEffect, useState } from "react";
import type { Observable } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import type { Page } from "../chat/OpenChat";
import { Button } from "../controls/Button";
import { text } from "../text";
import type { Landing } from "../timeline/range";
import type { Sight } from "../timeline/Viewport";

/** Offered after a jump from a reply's list, until the person has scrolled back by themselves. */
export function BackToReply({ page: { landing, view }, sight }: { page: Page; sight: Observable<Sight> }) {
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
