import { Popover } from "@base-ui/react/popover";
import { TableOfContents } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { call, failureOf } from "../api/client";
import type { ChapterView, Failure, SessionView } from "../api/types";
import type { Observable } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import { IconButton } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { text } from "../text";
import type { Sight } from "../timeline/Viewport";
import { ChapterItem } from "./ChapterItem";
import "./Contents.css";

const words = text.chat.chapters;
/** A shorter chat is its own table of contents. */
const SHORTEST = 24;

type ContentsProps = { view: SessionView; sight: Observable<Sight> };

/** The table of contents, behind a button above the epoch map. */
export function Contents({ view, sight }: ContentsProps) {
  const [open, setOpen] = useState(false);
  const popup = useRef<HTMLDivElement>(null);
  if (view.length < SHORTEST && view.epochs.length === 0) return null;
  const trigger = (
    <IconButton label={words.title} size="small" className="contents-button">
      <TableOfContents />
    </IconButton>
  );
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger render={trigger} />
      <Popover.Portal>
        <Popover.Positioner side="inline-start" align="start" sideOffset={4} collisionPadding={8}>
          <Popover.Popup ref={popup} className="contents" initialFocus={popup}>
            <div className="contents-header">
              <Popover.Title>{words.title}</Popover.Title>
              {view.options.recall && (
                <Popover.Description className="muted">{words.about}</Popover.Description>
              )}
            </div>
            <Chapters view={view} sight={sight} onJump={() => setOpen(false)} />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Chapters({ view, sight, onJump }: ContentsProps & { onJump(): void }) {
  const { session } = useChat();
  const [{ chapters, failure }, setListed] = useState<{ chapters?: ChapterView[]; failure?: Failure }>({});
  const [edits, setEdits] = useState(0);
  const [here] = useState(() => {
    const { first, last, atEnd } = sight.get();
    return atEnd ? view.length : (first + last) / 2;
  });
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    let wanted = true;
    call("list_chapters", { session }).then(
      (chapters) => wanted && setListed({ chapters }),
      (error) => wanted && setListed({ failure: failureOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [session, view, edits]);

  const isListed = chapters !== undefined;
  useEffect(() => {
    if (isListed) list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  }, [isListed]);

  if (failure) return <Problem failure={failure} />;
  if (!chapters?.length) return <p className="muted">{chapters ? words.none : text.common.loading}</p>;
  const current = chapters.findLast(({ start }) => start <= here);
  return (
    <ol ref={list}>
      {chapters.map((chapter) => (
        <ChapterItem
          key={`${chapter.start} ${chapter.last}`}
          chapter={chapter}
          isCurrent={chapter === current}
          onJump={onJump}
          onEdited={() => setEdits((count) => count + 1)}
        />
      ))}
    </ol>
  );
}
