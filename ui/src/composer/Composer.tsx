import { BookOpenText, Paperclip } from "lucide-react";
import { useEffect, useRef, useSyncExternalStore } from "react";
import { runCommand, useCommand } from "../app/commands";
import { useObserved } from "../app/observable";
import { compact, stop } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import { Button, IconButton } from "../controls/Button";
import { MeterWithLabel } from "../memory/Meter";
import { WishChips } from "../recall/WishChips";
import { text } from "../text";
import { Attachments } from "../timeline/Attachments";
import { ChatSwitches } from "../tools/Switches";
import { UnreadLinks } from "../tools/UnreadLinks";
import { draftOf } from "./drafts";
import { COMPACT_COMMAND, isCompactCommand, submit, submitToReadAll } from "./submit";
import { TextBox } from "./TextBox";
import { useAttaching } from "./useAttaching";
import "./Composer.css";

export function Composer() {
  const chat = useChat();
  const view = useView();
  const busy = useBusy();
  const memory = useObserved(chat.memory);
  const draft = draftOf(chat.session);
  const { text: typed, attachments } = useSyncExternalStore(draft.subscribe, draft.get);
  const { reading, pick, paste, attachLink, giveUp } = useAttaching(chat.session);
  const box = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    // Someone who is walking down the list of chats by keyboard keeps the focus there.
    if (!document.activeElement?.matches(":focus-visible")) box.current?.focus();
    return () => draft.save();
  }, [draft]);

  const model = view?.model;
  const written = typed.trim() !== "" || attachments.length > 0;
  const ready = model !== null && reading.length === 0;
  const compactable = !busy && Boolean(model && view.length > 0);
  const hasQuestion = typed.trim() !== "" && !isCompactCommand(typed);
  const readsOthers = view?.ties.may_draw && (view.ties.project ?? view.ties.parent);
  const hasMaterial = Boolean(view?.length || readsOthers) || attachments.length > 0;
  const thenType = (action: () => unknown) => () => {
    action();
    box.current?.focus();
  };
  useCommand("focus-composer", () => box.current?.focus());
  useCommand("compact", () => compactable && compact(chat));
  useCommand("stop", () => stop(chat));

  // The meter is a moment behind the draft.
  const isUnread = (link: string) =>
    typed !== "" && ![...attachments, ...reading].some(({ url }) => url === link);

  const words = text.chat.composer;
  const notes = [
    reading[0] && words.reading(reading[0].name),
    memory?.images_crowded_out && text.chat.files.imagesCrowdedOut,
    memory?.images_unseen && words.imagesUnseen,
    ...(memory?.pages_unseen.map(words.pagesUnseen) ?? []),
    typed !== "" && `${COMPACT_COMMAND} `.startsWith(typed) && `${COMPACT_COMMAND} · ${words.compactCommand}`,
  ];
  return (
    <div className="composer">
      <WishChips />
      <Attachments
        attachments={attachments}
        onRemove={(removed) =>
          draft.change(() => ({ attachments: attachments.filter((it) => it !== removed) }))
        }
      />
      <UnreadLinks
        links={memory?.unread_links.filter(isUnread) ?? []}
        onRead={(url) => thenType(() => attachLink(url))()}
      />
      <div className="composer-notes">
        <p className="composer-note muted" role="status">
          {notes.filter(Boolean).join(" ")}
        </p>
        {reading.length > 0 && (
          <button
            type="button"
            className="text-link"
            onClick={(event) => event.detail < 2 && thenType(giveUp)()}
          >
            {text.common.cancel}
          </button>
        )}
      </div>
      <TextBox
        ref={box}
        name={chat.session}
        label={words.label}
        placeholder={model ? words.placeholder(model.label) : words.label}
        value={typed}
        onChange={(value) => draft.change(() => ({ text: value }))}
        onEnter={() => ready && submit(chat)}
        onEscape={busy ? () => stop(chat) : undefined}
        onPaste={paste}
        onBlur={() => draft.save()}
      />
      <div className="composer-bar">
        <div className="composer-extras">
          <Button className="composer-attach" aria-label={words.attach} onClick={thenType(pick)}>
            <Paperclip />
            <span>{words.attach}</span>
          </Button>
          {view && <ChatSwitches view={view} />}
        </div>
        {memory?.next_cost ? (
          <span className="composer-cost muted" title={words.nextCostHint}>
            {words.nextCost(memory.next_cost)}
          </span>
        ) : null}
        {memory && <MeterWithLabel memory={memory} onClick={() => runCommand("toggle-memory")} />}
        {busy && written ? (
          <Button disabled={!ready} onClick={thenType(() => submit(chat))}>
            {words.queue}
          </Button>
        ) : (
          <Button title={words.compactHint} disabled={!compactable} onClick={thenType(() => compact(chat))}>
            {words.compact}
          </Button>
        )}
        <IconButton
          label={text.chat.readAll.offer}
          variant="secondary"
          disabled={!(ready && hasQuestion && hasMaterial)}
          onClick={thenType(() => submitToReadAll(chat))}
        >
          <BookOpenText />
        </IconButton>
        {/* Stop takes the place of Send, so the second half of a double click is ignored. */}
        <Button
          variant="primary"
          className="composer-main"
          disabled={!busy && !(ready && written)}
          onClick={(event) => event.detail < 2 && thenType(() => (busy ? stop : submit)(chat))()}
        >
          {busy ? words.stop : words.send}
        </Button>
      </div>
    </div>
  );
}
