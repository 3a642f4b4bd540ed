import { X } from "lucide-react";
import {
  type ClipboardEvent,
  type ComponentProps,
  type KeyboardEvent,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Button, IconButton } from "../controls/Button";
import { text } from "../text";
import "./TextBox.css";

/** More than this fills the box to its greatest height at any width. */
const SIZING_CHARS = 3000;
/** A text area lays out all of its text at each key, which past this is felt. */
const LONGEST_EDITED = 60_000;
/** WebKit sends the Enter that confirms a candidate after the composition has ended, with this code. */
const IME_KEY_CODE = 229;

/** Where the caret was in each box that has left the screen, and in what text. */
const carets = new Map<string, { text: string; start: number; end: number }>();

type TextBoxProps = Pick<ComponentProps<"textarea">, "ref" | "placeholder" | "onPaste" | "onBlur"> & {
  /** Names what is being written. A box with the same name takes up the caret where this one leaves it. */
  name: string;
  label: string;
  value: string;
  takesFocus?: boolean;
  onChange(value: string): void;
  /** Where it is given, Shift+Enter breaks the line. */
  onEnter?(): void;
  onEscape?(): void;
};

/** A text area that grows with its text. A very long paste folds above it, and stays part of the value. */
export function TextBox({
  ref,
  name,
  label,
  value,
  takesFocus,
  onChange,
  onEnter,
  onEscape,
  onPaste,
  ...rest
}: TextBoxProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => area.current as HTMLTextAreaElement, []);
  useLayoutEffect(() => {
    const box = area.current;
    if (!box) return;
    const left = carets.get(name);
    carets.delete(name);
    if (left?.text === box.value) box.setSelectionRange(left.start, left.end);
    else if (box.value) box.setSelectionRange(box.value.length, box.value.length);
    return () => {
      const { value: text, selectionStart: start, selectionEnd: end } = box;
      // The end is where the caret goes anyway.
      if (start < text.length) carets.set(name, { text, start, end });
    };
  }, [name]);
  useEffect(() => {
    // After a dialog that closes in the same breath has handed the focus back.
    if (takesFocus) queueMicrotask(() => area.current?.focus());
  }, [takesFocus]);

  const [fold, setFold] = useState<string | null>("");
  const kept = fold && value.startsWith(fold) ? fold : "";
  // Null is a fold that the person opened.
  const folded = fold !== null && value.length - kept.length > LONGEST_EDITED ? value : kept;
  const typed = value.slice(folded.length);
  if (fold === null ? value === "" : fold !== folded) setFold(folded);

  function paste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const pasted = event.clipboardData.getData("text/plain");
    if (pasted.length <= LONGEST_EDITED) return onPaste?.(event);
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    const longer = `${folded}${pasted}\n\n`;
    setFold(longer);
    onChange(longer + typed.slice(0, selectionStart) + typed.slice(selectionEnd));
  }

  function press(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE) return;
    const action =
      event.key === "Enter" && !event.shiftKey ? onEnter : event.key === "Escape" ? onEscape : null;
    if (!action) return;
    event.preventDefault();
    action();
  }

  const words = text.chat.composer;
  return (
    <>
      {folded && (
        <div className="folded-text">
          <span className="truncate" dir="auto">
            {folded.slice(0, 200)}
          </span>
          <span className="muted">{words.characters(folded.length)}</span>
          <Button size="small" variant="ghost" onClick={() => setFold(null)}>
            {words.unfold}
          </Button>
          <IconButton label={words.removeFolded} size="small" onClick={() => onChange(typed)}>
            <X />
          </IconButton>
        </div>
      )}
      {/* A hidden copy sets the height. Measuring instead would make the timeline above it twitch. */}
      <div className="text-box" data-copy={typed.slice(0, SIZING_CHARS)}>
        <textarea
          ref={area}
          rows={1}
          dir="auto"
          aria-label={label}
          value={typed}
          spellCheck={typed.length < SIZING_CHARS}
          onChange={(event) => onChange(folded + event.target.value)}
          onPaste={paste}
          onKeyDown={press}
          {...rest}
        />
      </div>
    </>
  );
}
