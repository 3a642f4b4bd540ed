import { type ReactNode, useEffect, useRef } from "react";
import { lettersDrawn, lettersIn, rangeOfLetters } from "../markdown/letters";
import type { Cited } from "../timeline/range";
import { keepMarked } from "../timeline/showMatch";

type CitedTextProps = {
  cited: Cited;
  /** What `children` draw, and where in the whole text that starts. */
  shown: string;
  from: number;
  isMarkdown: boolean;
  children: ReactNode;
};

/** Marks the cited words. They are found by counting, so words that come twice are told apart. */
export function CitedText({ cited, shown, from, isMarkdown, children }: CitedTextProps) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const within = element.current;
    const row = within?.closest<HTMLElement>(".row");
    if (!within || !row) return;
    const before = (at: number) =>
      (isMarkdown ? lettersDrawn : lettersIn)(shown.slice(0, Math.max(0, at - from)));
    const [start, end] = [before(cited.start), before(cited.end)];
    return keepMarked(row, cited, "cited", () => rangeOfLetters(within, start, end));
  }, [cited, shown, from, isMarkdown]);
  return (
    <div ref={element} className="cited-text">
      {children}
    </div>
  );
}
