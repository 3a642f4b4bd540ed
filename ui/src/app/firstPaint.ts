let painted: Promise<void> | undefined;

/** Call it from an effect. What the first screen does not need waits for this, so as not to hold it up. */
export function firstPaint(): Promise<void> {
  painted ??= new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return painted;
}
