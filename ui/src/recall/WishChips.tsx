import { X } from "lucide-react";
import { useId } from "react";
import type { Wishes } from "../api/types";
import { useReply } from "../api/useReply";
import { runCommand } from "../app/commands";
import { useObserved } from "../app/observable";
import { useChat } from "../chat/ChatContext";
import { IconButton } from "../controls/Button";
import { text } from "../text";
import { openCitation } from "./openCitation";
import { useWishes } from "./useWishes";
import { hasWishes, notWanting } from "./wishes";
import "./recall.css";

const words = text.chat.recall;

/** By the message box: what the draft wants recalled, and how much it leaves out. */
export function WishChips() {
  return hasWishes(useWishes().wishes) && <Chips />;
}

function Chips() {
  const chat = useChat();
  const memory = useObserved(chat.memory);
  const { wishes, setWishes } = useWishes();
  const citations = wishes.wanted.map((entry) => ({ entry, passage: null }));
  const described = useReply("describe_citations", { session: chat.session, citations }).reply;

  function thenType(changed: Wishes) {
    setWishes(changed);
    runCommand("focus-composer");
  }

  return (
    <ul className="wish-chips" aria-label={words.wishes}>
      {wishes.wanted.map((entry) => {
        const item = described?.find((it) => it.entry === entry);
        const fate = memory?.wanted.find((it) => it.entry === entry)?.fate ?? "whole";
        return (
          <Chip
            key={entry}
            label={words.using(item?.opening)}
            warning={words.fate[fate] || (item?.pictures_unseen ? words.onlyPictureNames : "")}
            removal={words.doNotUse}
            onOpen={item && fate !== "other_branch" ? () => openCitation(chat, item) : undefined}
            onRemove={() => thenType(notWanting(wishes, entry))}
          />
        );
      })}
      {wishes.unwanted.length > 0 && (
        <Chip
          label={words.leavingOut(wishes.unwanted.length)}
          removal={words.putAllBack}
          onRemove={() => thenType({ ...wishes, unwanted: [] })}
        />
      )}
    </ul>
  );
}

type ChipProps = {
  label: string;
  warning?: string;
  /** The name of the button that removes it. */
  removal: string;
  onOpen?: (() => void) | undefined;
  onRemove(): void;
};

function Chip({ label, warning, removal, onOpen, onRemove }: ChipProps) {
  const id = useId();
  return (
    <li>
      <span className="wish-chip">
        {onOpen ? (
          <button type="button" id={id} className="truncate" onClick={onOpen}>
            {label}
          </button>
        ) : (
          <span id={id} className="truncate">
            {label}
          </span>
        )}
        <IconButton label={removal} size="small" aria-describedby={id} onClick={onRemove}>
          <X />
        </IconButton>
      </span>
      <span className="wish-warning" role="status">
        {warning}
      </span>
    </li>
  );
}
