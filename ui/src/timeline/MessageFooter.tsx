import {
  ChevronLeft,
  ChevronRight,
  Download,
  Eye,
  EyeOff,
  Pencil,
  Pin,
  PinOff,
  Printer,
  RefreshCw,
  Shuffle,
} from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import { RememberButton } from "../aboutMe/Remember";
import { call } from "../api/client";
import type { Branch, EntryId, TimelineEntry } from "../api/types";
import { showDialog } from "../app/dialogs";
import { changeMemory, regenerate, toggleExcluded, wholeText } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import { ModelPicker } from "../chat/ModelPicker";
import { IconButton } from "../controls/Button";
import { Menu, MenuItem } from "../controls/Menu";
import { CopyButton } from "../markdown/CopyButton";
import { pasteable } from "../markdown/pasteable";
import { printReply } from "../print/print";
import { UseInNextReply } from "../recall/UseInNextReply";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { formatDateTime, formatTime } from "../text/format";

const words = text.chat.message;

/** Always one line high, so that a change of state moves nothing. */
export function MessageFooter({ entry, onEdit }: { entry: TimelineEntry; onEdit(): void }) {
  const chat = useChat();
  const busy = useBusy();
  const { session } = chat;
  const { id, pinned, state, created_at: time } = entry;
  const excluded = state === "excluded";
  const view = useView();
  const waiting = useSyncExternalStore(chat.memory.subscribe, () => chat.memory.get()?.waiting_messages ?? 0);
  const waits = waiting > 0 && entry.position >= (view?.length ?? 0) - waiting;
  const inView = waits ? text.chat.memory.waiting : "";
  const unseen = view?.pins.some((pin) => pin.entry === id && pin.pictures_unseen);
  const asPinned = unseen ? words.pinnedUnseen : words.pinned;
  const standing = pinned && !excluded ? asPinned : state === "verbatim" ? inView : words.state[state];
  const status = [words.ending[entry.ending], entry.edited && words.edited, standing]
    .filter(Boolean)
    .join(" · ");

  if (!entry.spoken)
    return <div className="message-footer">{entry.branch && <BranchArrows branch={entry.branch} />}</div>;

  return (
    <div className="message-footer">
      {entry.branch && <BranchArrows branch={entry.branch} />}
      {status && <span className="message-status truncate">{status}</span>}
      <div className="message-actions">
        <CopyButton
          label={words.copy}
          read={() => wholeText(chat, entry)}
          format={entry.role === "assistant" ? pasteable : undefined}
        />
        <IconButton
          label={entry.role === "user" ? words.edit : words.editReply}
          size="small"
          disabled={busy}
          data-holds-view
          onClick={onEdit}
        >
          <Pencil />
        </IconButton>
        {entry.role !== "user" && <Regenerate entry={id} />}
        <UseInNextReply entry={entry} />
        <IconButton
          label={pinned ? words.unpin : words.pin}
          size="small"
          onClick={() => changeMemory(chat, call("pin_entry", { session, entry: id, pinned: !pinned }))}
        >
          {pinned ? <PinOff /> : <Pin />}
        </IconButton>
        <IconButton
          label={excluded ? words.include : words.exclude}
          size="small"
          disabled={busy}
          onClick={() => changeMemory(chat, toggleExcluded(chat, entry))}
        >
          {excluded ? <Eye /> : <EyeOff />}
        </IconButton>
        {!entry.lost && entry.continued_from === null && <RememberButton said={entry.text} />}
        {entry.role === "assistant" && <PrintOrExport entry={entry} />}
      </div>
      <span className="message-origin truncate">
        {time !== null && <time title={formatDateTime(time)}>{formatTime(time)}</time>}
        {entry.role === "assistant" && entry.model && <ModelName model={entry.model} />}
        {!standing && <span>{words.state.verbatim}</span>}
      </span>
    </div>
  );
}

/** An imported reply names its model in any way; ours have the provider in front. */
function ModelName({ model }: { model: string }) {
  const provider = useSettings().providers.find(({ name }) => model.startsWith(`${name}/`));
  return <span>{provider ? model.slice(provider.name.length + 1) : model}</span>;
}

function Regenerate({ entry }: { entry: EntryId }) {
  const chat = useChat();
  const busy = useBusy();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const ask = (model: string | null) => regenerate(chat, entry, model);
  return (
    <>
      <IconButton label={words.regenerate} size="small" disabled={busy} onClick={() => ask(null)}>
        <RefreshCw />
      </IconButton>
      <IconButton
        label={words.regenerateWith}
        size="small"
        disabled={busy}
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        <Shuffle />
      </IconButton>
      {anchor && <ModelPicker anchor={anchor} onChoose={ask} onClose={() => setAnchor(null)} />}
    </>
  );
}

function PrintOrExport({ entry }: { entry: TimelineEntry }) {
  const chat = useChat();
  function exportReply() {
    const title = chat.page.get()?.view.summary.title ?? "";
    showDialog({ name: "export", part: { session: chat.session, entry: entry.id, title } });
  }
  const trigger = (
    <IconButton label={text.chat.print.orExport} size="small">
      <Printer />
    </IconButton>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuItem icon={<Printer />} onClick={() => printReply(chat, entry)}>
        {text.chat.print.reply}
      </MenuItem>
      <MenuItem icon={<Download />} onClick={exportReply}>
        {text.transfer.export.reply}
      </MenuItem>
    </Menu>
  );
}

function BranchArrows({ branch }: { branch: Branch }) {
  const chat = useChat();
  const busy = useBusy();
  // Not `disabled`, which would drop the focus on reaching the last version.
  const arrowTo = (entry: EntryId | null) => ({
    size: "small" as const,
    "aria-disabled": busy || entry === null,
    onClick() {
      if (!busy && entry !== null)
        void changeMemory(chat, call("reveal_entry", { session: chat.session, entry }));
    },
  });
  return (
    <div className="branch-arrows" data-holds-view>
      <IconButton label={words.previousBranch} {...arrowTo(branch.previous)}>
        <ChevronLeft />
      </IconButton>
      {words.branch(branch.number, branch.count)}
      <IconButton label={words.nextBranch} {...arrowTo(branch.next)}>
        <ChevronRight />
      </IconButton>
    </div>
  );
}
