import { type ReactNode, useId } from "react";
import type { Recalled } from "../api/types";
import { titleOf } from "../sessions/shelves";
import { text } from "../text";
import { formatShortDate } from "../text/format";
import { wordStep } from "../tools/wording";
import { keyOf } from "./wishes";
import "./recall.css";

const words = text.chat.recall;

/** A list starts short, however much was recalled. */
export const LISTED = { first: 5, step: 25 };

type RecalledListProps = {
  items: Recalled[];
  numbered?: boolean;
  /** The key of the item that was last opened. */
  chosen?: string | undefined;
  onOpen(item: Recalled): void;
  /** A button beside each. `describedBy` is the id of the item's words. */
  action?(item: Recalled, describedBy: string): ReactNode;
};

export function RecalledList({ items, numbered, chosen, onOpen, action }: RecalledListProps) {
  const id = useId();
  if (items.length === 0) return null;
  return (
    <ul className="recalled-list">
      {items.map((item, index) => (
        <li key={keyOf(item)}>
          <button
            type="button"
            id={`${id}${index}`}
            className="recalled-item"
            disabled={item.position === null && item.file_id === null}
            aria-current={keyOf(item) === chosen || undefined}
            onClick={() => onOpen(item)}
          >
            <span className="recalled-origin">
              {numbered && `#${index + 1} · `}
              {item.elsewhere && (
                <>
                  <bdi className="recalled-chat">
                    {item.elsewhere.kind === "file" ? text.sessions.projectFile : titleOf(item.elsewhere)}
                  </bdi>
                  {" · "}
                </>
              )}
              {item.gone ? words.gone : originOf(item)}
            </span>
            <span className="truncate" dir="auto">
              {item.passage?.start && !item.chapter ? `…${item.opening}` : item.opening}
            </span>
          </button>
          {action?.(item, `${id}${index}`)}
        </li>
      ))}
    </ul>
  );
}

function originOf(item: Recalled): string {
  const { role, created_at, file, page, passage, whole, some_rows, pictures_unseen, chapter, action } = item;
  const speaker = action ? wordStep(action, "done") : text.chat.message.from[role];
  // Only a page has a name that its step does not give.
  const isNamed = action !== null && action.type !== "read_page";
  const source = passage?.source ? "file" : "message";
  const extent = words.extent[role === "tool" ? "result" : source][whole ? "whole" : "part"];
  const parts = [
    item.elsewhere?.shelf === "trash" && text.chat.ties.inTrash,
    item.elsewhere?.kind !== "file" && (chapter ? words.chapter[chapter] : speaker),
    created_at !== null && formatShortDate(created_at),
    file !== null && !isNamed && text.chat.files.place(file, whole ? null : page),
    !chapter && (some_rows ? words.someRows : extent),
    pictures_unseen && words.picturesUnseen,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** It stays once all is listed, so that the focus is not dropped. */
export function ListMore({
  listed,
  of,
  onList,
}: {
  listed: number;
  of: number;
  onList(count: number): void;
}) {
  if (of <= LISTED.first) return null;
  const left = of - listed;
  return (
    <button
      type="button"
      className="recalled-more text-link"
      data-holds-view
      onClick={() => onList(left > 0 ? listed + LISTED.step : LISTED.first)}
    >
      {left > 0 ? words.showMore(left) : words.showFewer}
    </button>
  );
}
