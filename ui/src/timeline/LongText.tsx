import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import type { ReadWhole } from "../markdown/CodeBlock";
import { text } from "../text";

/** As much as can be laid out without a pause that is felt. */
const STEP_CHARS = 60_000;
/** How much is unfolded on each side of a passage that is sought. */
const AROUND_CHARS = 2000;

/** A passage, by its words or by its place. */
type Sought = string | { start: number; end: number };

type LongTextProps = {
  /** What is shown while it is folded. */
  opening: string;
  /** How many characters follow the opening. */
  more: number;
  readWhole: ReadWhole;
  /** What the person was already reading as it arrived. The text then starts unfolded. */
  seen?: string;
  /** A passage to unfold to. */
  sought?: Sought;
  /** `readWhole` is given where `shown` is not all of it. `from` is where in the whole it starts. */
  children(shown: string, readWhole?: ReadWhole, from?: number): ReactNode;
};

/** Shows a text of any length a step at a time. */
export function LongText({ opening, more, readWhole, seen, sought, children }: LongTextProps) {
  const [whole, setWhole] = useState<string | null>(null);
  const [length, setLength] = useState(seen && more > 0 ? seen.length + STEP_CHARS : null);

  async function unfoldTo(wanted: number) {
    if (whole === null) setWhole(await readWhole());
    setLength(wanted);
  }

  const [start, setStart] = useState(0);
  const [reached, setReached] = useState<Sought>();
  const isInOpening = (passage: Sought) =>
    typeof passage === "string" ? opening.includes(passage) : passage.end <= opening.length;
  const hidden = sought !== undefined && more > 0 && !isInOpening(sought);
  const unfoldAround = useEffectEvent(async (passage: Sought) => {
    if (!hidden) return setStart(0);
    const all = whole ?? (await readWhole());
    const at = typeof passage === "string" ? Math.max(0, all.indexOf(passage)) : passage.start;
    const size = typeof passage === "string" ? passage.length : passage.end - at;
    setWhole(all);
    setStart(at > STEP_CHARS ? startNear(all, at - AROUND_CHARS) : 0);
    setLength(at + Math.min(size, STEP_CHARS) + AROUND_CHARS);
    setReached(passage);
  });
  useEffect(() => {
    if (sought !== undefined) unfoldAround(sought).catch(reportFailure);
  }, [sought]);

  function fold() {
    setStart(0);
    setLength(null);
  }

  const readRest = useEffectEvent(() => {
    if (length !== null) unfoldTo(length).catch(reportFailure);
  });
  useEffect(() => readRest(), []);

  if (more === 0) return children(opening);
  const atHand = whole ?? (seen?.startsWith(opening) ? seen : opening);
  const shown = length === null ? opening : atHand.slice(0, length);
  const left = (whole?.length ?? opening.length + more) - shown.length;
  const showMore = () => unfoldTo(shown.length + STEP_CHARS).catch(reportFailure);
  const isWhole = whole !== null && left === 0;

  const words = text.chat.message;
  return (
    <>
      {start > 0 && (
        <div className="long-text-actions" data-holds-view>
          <Button size="small" onClick={() => setStart(startNear(atHand, start - STEP_CHARS))}>
            {words.showEarlier(start)}
          </Button>
        </div>
      )}
      {children(
        length === null ? `${shown}…` : shown.slice(start),
        isWhole ? undefined : () => whole?.slice(start) ?? readWhole(),
        start,
      )}
      <div
        className="long-text-actions"
        data-holds-view
        data-unfolding={(hidden && reached !== sought) || undefined}
      >
        <Button size="small" onClick={() => (left > 0 ? showMore() : fold())}>
          {left > STEP_CHARS ? words.showRest(left) : left > 0 ? words.showMore : words.showLess}
        </Button>
        {length !== null && left > 0 && (
          <Button size="small" variant="ghost" onClick={fold}>
            {words.showLess}
          </Button>
        )}
      </div>
    </>
  );
}

/** A place at or before `at` from which the text still reads right: a line's start, outside any code block. */
function startNear(whole: string, at: number): number {
  if (at <= 0) return 0;
  const fences = [...whole.slice(0, at).matchAll(/^ *```/gm)];
  const open = fences.length % 2 === 1 ? fences.at(-1) : undefined;
  if (open) return open.index;
  const line = whole.lastIndexOf("\n", at - 1) + 1;
  return at - line < AROUND_CHARS ? line : at;
}

/** The same for a text that is all here already. */
export function longTextOf(whole: string, openingChars: number): Omit<LongTextProps, "children"> {
  const opening = whole.slice(0, openingChars);
  return { opening, more: whole.length - opening.length, readWhole: () => whole };
}
