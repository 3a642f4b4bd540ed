import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import type { ReadWhole } from "../markdown/CodeBlock";
import { text } from "../text";

/** As much as can be laid out without a pause that is felt. */
const STEP_CHARS = 60_000;

type LongTextProps = {
  /** What is shown while it is folded. */
  opening: string;
  /** How many characters follow the opening. */
  more: number;
  readWhole: ReadWhole;
  /** What the person was already reading as it arrived. The text then starts unfolded. */
  seen?: string;
  /** `readWhole` is given where `shown` is not all of it. */
  children(shown: string, readWhole?: ReadWhole): ReactNode;
};

/** Shows a text of any length a step at a time. */
export function LongText({ opening, more, readWhole, seen, children }: LongTextProps) {
  const [whole, setWhole] = useState<string | null>(null);
  const [length, setLength] = useState(seen && more > 0 ? seen.length + STEP_CHARS : null);

  async function unfoldTo(wanted: number) {
    if (whole === null) setWhole(await readWhole());
    setLength(wanted);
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
      {children(length === null ? `${shown}…` : shown, isWhole ? undefined : () => whole ?? readWhole())}
      <div className="long-text-actions" data-holds-view>
        <Button size="small" onClick={() => (left > 0 ? showMore() : setLength(null))}>
          {left > STEP_CHARS ? words.showRest(left) : left > 0 ? words.showMore : words.showLess}
        </Button>
        {length !== null && left > 0 && (
          <Button size="small" variant="ghost" onClick={() => setLength(null)}>
            {words.showLess}
          </Button>
        )}
      </div>
    </>
  );
}

/** The same for a text that is all here already. */
export function longTextOf(whole: string, openingChars: number): Omit<LongTextProps, "children"> {
  const opening = whole.slice(0, openingChars);
  return { opening, more: whole.length - opening.length, readWhole: () => whole };
}
