import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { call, useEngineEvent } from "../api/client";
import type { Citation, Recalled, SessionId, TimelineEntry } from "../api/types";
import { reportFailure } from "../app/report";
import { useChat } from "../chat/ChatContext";
import { unfinished } from "../chat/unfinished";
import { Fold } from "../timeline/Fold";
import { openCitation } from "./openCitation";
import { LISTED, ListMore, RecalledList } from "./RecalledList";
import { keyOf } from "./wishes";

type Listing = { items: Recalled[]; listed: number; chosen?: string };

/** An open list is kept, since its row leaves the page while a citation is read. */
const useListing = unfinished<Listing>();

type CitationsFoldProps = {
  reply: TimelineEntry;
  citations: Citation[];
  label: string;
  /** The reply's marks count them. */
  numbered?: boolean;
  children?: ReactNode;
};

/** Under a reply: a list of what it cites, each leading to its words. */
export function CitationsFold({ reply, citations, label, numbered = false, children }: CitationsFoldProps) {
  const chat = useChat();
  const listing = useListing(chat.session, `${reply.id} ${numbered}`);
  const element = useRef<HTMLDivElement>(null);

  function change(changes: Partial<Listing>) {
    const open = listing.get();
    if (open) listing.set({ ...open, ...changes });
  }

  const describe = (count: number) =>
    call("describe_citations", { session: chat.session, citations: citations.slice(0, count) });

  /** Another chat may be renamed or deleted while the list is kept open. */
  function catchUp(changed?: SessionId) {
    const kept = listing.get();
    if (!kept?.items.some(({ elsewhere }) => elsewhere && elsewhere.id === (changed ?? elsewhere.id))) return;
    describe(kept.listed).then(
      (items) => listing.get()?.listed === kept.listed && change({ items }),
      reportFailure,
    );
  }
  const onReturn = useEffectEvent(catchUp);
  useEffect(() => onReturn(), []);
  useEngineEvent((event) => event.type === "session_changed" && catchUp(event.session));

  async function list(listed: number) {
    const items = await describe(listed);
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
      <Fold label={label} startsOpen={listing.value !== null} onToggle={toggle}>
        {children}
        <RecalledList items={items} numbered={numbered} chosen={chosen} onOpen={open} />
        {listed > 0 && (
          <ListMore
            listed={listed}
            of={citations.length}
            onList={(count) => list(count).catch(reportFailure)}
          />
        )}
      </Fold>
    </div>
  );
}
