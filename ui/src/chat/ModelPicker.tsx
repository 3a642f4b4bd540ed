import { Popover } from "@base-ui/react/popover";
import { Check } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { call } from "../api/client";
import type { ProviderModels } from "../api/types";
import { reportFailure } from "../app/report";
import { useProviderLabel } from "../settings/useProviderLabel";
import { text } from "../text";
import { word } from "../text/failures/wording";
import "./ModelPicker.css";

type ModelPickerProps = {
  /** The button that opened it. */
  anchor: HTMLElement;
  current?: string;
  onChoose(model: string): void;
  onClose(): void;
  /** Drawn below the list. */
  children?: ReactNode;
};

/** The last known lists at once, and then what the providers say now. */
function useModels(): ProviderModels[] | null {
  const [lists, setLists] = useState<ProviderModels[] | null>(null);
  useEffect(() => {
    const list = (refresh: boolean) => call("list_models", { refresh }).then(setLists);
    list(false)
      .then(() => list(true))
      .catch(reportFailure);
  }, []);
  return lists;
}

export function ModelPicker({ anchor, current, onChoose, onClose, children }: ModelPickerProps) {
  const id = useId();
  const lists = useModels();
  const labelOf = useProviderLabel();
  const [query, setQuery] = useState("");
  const [pointed, setPointed] = useState(current);
  const sought = query.toLowerCase().split(/\s+/);
  const groups = (lists ?? []).map((list) => ({
    ...list,
    models: list.models.filter(({ model, label }) =>
      sought.every((word) => `${model} ${label} ${labelOf(list.provider)}`.toLowerCase().includes(word)),
    ),
  }));
  const choices = groups.flatMap(({ models }) => models.map(({ model }) => model));
  const index = Math.max(0, choices.indexOf(pointed ?? ""));
  const activeId = choices.length > 0 ? `${id}-${index}` : undefined;
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function choose(model: string | undefined) {
    if (model === undefined) return;
    onClose();
    onChoose(model);
  }

  function steer(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") choose(choices[index]);
    else if (event.key === "ArrowUp") setPointed(choices.at(index - 1));
    else if (event.key === "ArrowDown") setPointed(choices[index + 1] ?? choices[0]);
    else return;
    event.preventDefault();
  }

  // The choice may have sent the focus to the message box.
  const finalFocus = () => (document.activeElement instanceof HTMLTextAreaElement ? false : anchor);

  const words = text.chat.models;
  return (
    // The anchor's own click closes it.
    <Popover.Root
      open
      onOpenChange={(_, { event }) =>
        (event.type !== "keydown" && event.composedPath().includes(anchor)) || onClose()
      }
    >
      <Popover.Portal>
        <Popover.Positioner anchor={anchor} align="end" sideOffset={4} collisionPadding={8}>
          <Popover.Popup className="model-picker" aria-label={words.choose} finalFocus={finalFocus}>
            <input
              role="combobox"
              aria-label={words.search}
              aria-expanded
              aria-controls={id}
              aria-activedescendant={activeId}
              placeholder={words.search}
              value={query}
              onChange={(event) => setQuery(event.target.value)}
              onKeyDown={steer}
            />
            <div
              id={id}
              className="model-picker-list"
              role="listbox"
              aria-label={words.list}
              hidden={!activeId}
            >
              {groups.map(({ provider, models }) =>
                models.length === 0 ? null : (
                  // biome-ignore lint/a11y/useSemanticElements: a list box holds groups, not field sets
                  <div key={provider.name} role="group" aria-label={labelOf(provider)}>
                    <div className="menu-group-label" aria-hidden>
                      {labelOf(provider)}
                    </div>
                    {models.map(({ model, label, retires_at }) => (
                      // biome-ignore lint/a11y/useKeyWithClickEvents: the search field takes the keys
                      <div
                        key={model}
                        id={`${id}-${choices.indexOf(model)}`}
                        role="option"
                        tabIndex={-1}
                        className="menu-item"
                        aria-selected={model === current}
                        data-highlighted={model === choices[index] || undefined}
                        onPointerMove={() => setPointed(model)}
                        onClick={() => choose(model)}
                      >
                        <span className="truncate menu-item-label">{label}</span>
                        {retires_at !== null && <span className="muted">{words.retiring}</span>}
                        {model === current && <Check />}
                      </div>
                    ))}
                  </div>
                ),
              )}
            </div>
            {!activeId && <p className="muted">{lists ? words.noMatch : text.common.loading}</p>}
            {groups.map(
              ({ provider, problem }) =>
                problem && (
                  <p key={provider.name} className="muted">
                    {word(text.failures.providerCauses, problem.cause)}
                  </p>
                ),
            )}
            {children}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
