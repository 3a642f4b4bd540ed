import { MessageSquareOff, MessageSquareQuote } from "lucide-react";
import type { TimelineEntry } from "../api/types";
import { announce } from "../app/announce";
import { IconButton } from "../controls/Button";
import { text } from "../text";
import { useWishes } from "./useWishes";
import { notWanting, wanting } from "./wishes";

const words = text.chat.recall;

/** Only for a message that has left the request, and that recall may bring back. */
export function UseInNextReply({ entry }: { entry: TimelineEntry }) {
  const { wishes, setWishes } = useWishes();
  const isOld = entry.state === "summarized" || entry.state === "set_aside";
  if (!isOld || entry.pinned || !entry.spoken || entry.lost || entry.continued_from !== null) return null;
  const isWanted = wishes.wanted.includes(entry.id);

  function toggle() {
    setWishes((isWanted ? notWanting : wanting)(wishes, entry.id));
    announce(isWanted ? words.willNotUse : words.willUse);
  }

  return (
    <IconButton
      label={isWanted ? words.doNotUse : words.use}
      size="small"
      onClick={(event) => event.detail < 2 && toggle()}
    >
      {isWanted ? <MessageSquareOff /> : <MessageSquareQuote />}
    </IconButton>
  );
}
