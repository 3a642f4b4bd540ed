import { useRef } from "react";
import { flushSync } from "react-dom";
import { call } from "../api/client";
import type { Recalled, TimelineEntry } from "../api/types";
import { reportFailure } from "../app/report";
import { useChat } from "../chat/ChatContext";
import { unfinished } from "../chat/unfinished";
import { text } from "../text";
import { Fold } from "../timeline/Fold";
import { openCitation } from "./openCitation";
import { LISTED, ListMore, RecalledList } from "./RecalledList";
import { keyOf } from "./wishes";

type Listing = { items: Recalled[]; listed: number; chosen?: string };

/** An open list is kept, since its row leaves the page while a citation is read. */
const useListing = unfinished<Listing>();

/** Under a reply: what the model was shown from earlier for it. */
export function RecalledLabel({ reply }: { reply: TimelineEntry }) {
  const chat = useChat();
  const listing = useListing(chat.session, reply.id);
  const element = useRef<HTMLDivElement>(null);

  function change(changes: Partial<Listing>) {
    const open = listing.get();
    if (open) listing.set({ ...open, ...changes });
  }

  async function list(listed: number) {
    const citations = reply.recalled.slice(0, listed);
    const items = await call("describe_citations", { session: chat.session, citations });
    flushSync(() => change({ items, listed }));
    if (listed === LISTED.first) element.current?.scrollIntoView({ block: "nearest" });
  }

  function toggle(open: boolean) {
    listing.set(open ? { items: [], listed: 0 } : null);
    if (open) list(LISTED.first).catch(reportFailure);
  }

  function open(item: Recalled) {
    change({ chosen: keyOf(item) });
    openCitation(chat, item, reply.position);
  }

  const { items = [], listed = 0, chosen } = listing.value ?? {};
  return (
    <div ref={element} className="recalled">
      <Fold
        label={text.chat.recall.shown(reply.recalled.length, reply.recalled_chapters)}
        startsOpen={listing.value !== null}
        onToggle={toggle}
      >
        <RecalledList items={items} chosen={chosen} onOpen={open} />
        {listed > 0 && (
          <ListMore
            listed={listed}
            of={reply.recalled.length}
            onList={(count) => list(count).catch(reportFailure)}
          />
        )}
      </Fold>
    </div>
  );
}
