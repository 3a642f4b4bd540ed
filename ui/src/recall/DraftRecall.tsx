import { Minus, Undo2 } from "lucide-react";
import { type MouseEvent, useRef, useState } from "react";
import type { Recalled, SessionView, Wishes } from "../api/types";
import { useReply } from "../api/useReply";
import { useObserved } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import { IconButton } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { openCitation } from "./openCitation";
import { LISTED, ListMore, RecalledList } from "./RecalledList";
import { useDraftRecall } from "./useDraftRecall";
import { useWishes } from "./useWishes";
import { hasWishes, keyOf, leavingOut, puttingBack } from "./wishes";

const words = text.chat.recall;

/** In the Memory panel: what the draft would recall. Each item can be left out, and put back. */
export function DraftRecall({ view }: { view: SessionView }) {
  const { wishes } = useWishes();
  const recalls =
    view.options.recall && (view.ties.may_draw || view.states.summarized + view.states.set_aside > 0);
  return view.model && (recalls || hasWishes(wishes)) && <Lists view={view} />;
}

function Lists({ view }: { view: SessionView }) {
  const chat = useChat();
  const memory = useObserved(chat.memory);
  const { wishes, setWishes } = useWishes();
  const { isBlank, stale, items, failure } = useDraftRecall(view);
  const leftOut = useReply("describe_citations", { session: chat.session, citations: wishes.unwanted });
  const [listed, setListed] = useState(LISTED.first);
  const heading = useRef<HTMLHeadingElement>(null);

  const unwanted = new Set(wishes.unwanted.map(keyOf));
  const isLeftOut = (item: Recalled) => unwanted.has(keyOf(item));
  const kept = items.filter((item) => !isLeftOut(item));
  const open = (item: Recalled) => openCitation(chat, item);

  // The button goes with its item, and the next moves under the pointer.
  const changeTo = (changed: () => Wishes) => (event: MouseEvent) => {
    if (event.detail > 1) return;
    heading.current?.focus({ preventScroll: true });
    setWishes(changed());
  };

  function status(): string {
    if (isBlank) return words.noDraft;
    if (stale) return words.looking;
    if (failure) return wordFailure(failure);
    const chapters = kept.filter((item) => item.chapter).length;
    const found = kept.length > 0 ? words.wouldBeShown(kept.length, chapters) : words.nothing;
    return memory?.over_trigger && memory.compaction_enabled ? `${found} ${words.mayChange}` : found;
  }

  return (
    <div className="draft-recall">
      <h3 ref={heading} tabIndex={-1}>
        {words.forDraft}
      </h3>
      <p className="muted">{status()}</p>
      <div className="draft-recall-found" aria-busy={stale}>
        <RecalledList
          items={kept.slice(0, listed)}
          onOpen={open}
          action={(item, id) => (
            <IconButton
              label={words.leaveOut}
              size="small"
              aria-describedby={id}
              onClick={changeTo(() => leavingOut(wishes, item))}
            >
              <Minus />
            </IconButton>
          )}
        />
        <ListMore listed={listed} of={kept.length} onList={setListed} />
      </div>
      {unwanted.size > 0 && (
        <div className="draft-recall-left-out">
          <h3>{words.leftOut}</h3>
          {leftOut.failure && <Problem failure={leftOut.failure} />}
          <RecalledList
            items={leftOut.reply?.filter(isLeftOut) ?? []}
            onOpen={open}
            action={(item, id) => (
              <IconButton
                label={words.putBack}
                size="small"
                aria-describedby={id}
                onClick={changeTo(() => puttingBack(wishes, item))}
              >
                <Undo2 />
              </IconButton>
            )}
          />
        </div>
      )}
    </div>
  );
}
