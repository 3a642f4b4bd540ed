import { Link2 } from "lucide-react";
import { useView } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { text } from "../text";
import { shortAddress } from "./wording";
import "./tools.css";

/** In the message box: offers to read the draft's links, and says what becomes of them otherwise. */
export function UnreadLinks({ links, onRead }: { links: string[]; onRead(url: string): void }) {
  const view = useView();
  if (links.length === 0) return null;
  const words = text.chat.tools.links;
  const withWeb = view?.model?.own_tools ? words.modelMayRead : words.readOnSending;
  return (
    <div className="unread-links">
      {links.map((url) => (
        // The next link moves under the pointer, so the second half of a double click is ignored.
        <Button key={url} size="small" title={url} onClick={(event) => event.detail < 2 && onRead(url)}>
          <Link2 />
          <span className="truncate">{words.read(shortAddress(url))}</span>
        </Button>
      ))}
      <p className="muted">{view?.switches.web ? withWeb : words.addressOnly}</p>
    </div>
  );
}
