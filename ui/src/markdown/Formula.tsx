import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { lazyModule } from "../app/lazyModule";
import { text } from "../text";

export const useTypesetter = lazyModule(() => import("./typeset"));

/** KaTeX's own boxes stick out by this much. */
const OVERHANG_PIXELS = 2;

type FormulaProps = {
  source: string;
  /** With its marks, for copying. */
  written: string;
  display: boolean;
};

export function Formula({ source, written, display }: FormulaProps) {
  const typesetter = useTypesetter();
  const element = useRef<HTMLSpanElement>(null);
  const [wide, setWide] = useState(false);
  useLayoutEffect(() => {
    if (!element.current) return;
    if (typesetter) typesetter.typeset(source, element.current, display);
    else element.current.textContent = source;
  }, [typesetter, source, display]);
  useEffect(() => {
    if (element.current && typesetter && source) return watchWidth(element.current, setWide);
  }, [typesetter, source]);
  return (
    <span
      ref={element}
      dir="ltr"
      className={display || wide ? "formula-display" : undefined}
      data-formula={written}
      {...(wide && { tabIndex: 0, role: "group", "aria-label": text.chat.markdown.formula })}
    />
  );
}

/** A formula that is wider than its line gets a line of its own, which scrolls, also by keyboard. */
function watchWidth(formula: HTMLElement, report: (wide: boolean) => void): () => void {
  const line = formula.closest("p, li, th, td, h2, h3, h4, h5, h6, blockquote, .markdown") ?? formula;
  const measure = () =>
    report(Math.max(formula.scrollWidth, formula.offsetWidth) > line.clientWidth + OVERHANG_PIXELS);
  const observer = new ResizeObserver(() => void document.fonts.ready.then(measure));
  observer.observe(line);
  return () => observer.disconnect();
}
