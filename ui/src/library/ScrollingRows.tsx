import type { ReactNode } from "react";
import { Rows } from "../controls/Rows";
import "./library.css";

/** Rows that scroll by themselves, so that what a dialog says around them stays in view. */
export function ScrollingRows({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scrolling-rows" aria-label={label} tabIndex={0}>
      <Rows label={label}>{children}</Rows>
    </section>
  );
}
