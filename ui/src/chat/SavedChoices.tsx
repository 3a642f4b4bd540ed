import { toast } from "sonner";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { changeOptions } from "./actions";
import { useChat } from "./ChatContext";
import "./SavedChoices.css";

const UNDO_MS = 10_000;

type SavedChoicesProps = { instructions: string | null; adds: boolean; onChosen?(): void };

/** One click gives the chat a copy of saved instructions, and another takes it away. */
export function SavedChoices({ instructions, adds, onChosen }: SavedChoicesProps) {
  const chat = useChat();
  const saved = Object.entries(useSettings().settings.saved_instructions)
    .map(([name, wording]) => ({ name, wording: wording?.trim() ?? "" }))
    .filter(({ wording }) => wording !== "");
  if (saved.length === 0) return null;

  async function choose(name: string, wording: string) {
    const chosen = wording === instructions ? null : wording;
    if (!(await changeOptions(chat, { instructions: chosen, adds_instructions: adds }))) return;
    onChosen?.();
    // They are written nowhere else.
    if (instructions && !saved.some((other) => other.wording === instructions)) {
      const action = { label: text.common.undo, onClick: () => void changeOptions(chat, { instructions }) };
      toast(text.chat.options.replacedBy(name), { duration: UNDO_MS, action });
    }
  }

  return (
    <fieldset className="saved-choices">
      <legend className="muted">{text.settings.instructions.saved}</legend>
      {saved.map(({ name, wording }) => (
        <button
          key={name}
          type="button"
          className="chip truncate"
          dir="auto"
          title={wording}
          aria-pressed={wording === instructions}
          onClick={() => choose(name, wording)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
