import katex from "katex";
import "katex/dist/katex.min.css";
import { copyFormulasAsWritten } from "./copyFormulas";

document.addEventListener("copy", copyFormulasAsWritten);

export function typeset(formula: string, element: HTMLElement, displayMode: boolean): void {
  try {
    // KaTeX would refuse a whole equation for its `\label`, which draws nothing.
    const macros = { "\\label": "\\@firstoftwo{}" };
    // Without `trust`, a formula can hold no link or image. `maxSize` is in ems.
    katex.render(formula, element, { displayMode, trust: false, strict: "ignore", maxSize: 20, macros });
  } catch {
    element.textContent = formula;
  }
}
