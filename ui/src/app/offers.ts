// Offers come one at a time. The others wait until the one on the screen has been answered.

import { useLayoutEffect } from "react";
import { observable, useObserved } from "./observable";

/** Those whose occasion soon passes come first. */
const ORDER = ["across-chats", "prepare-summaries", "expansion", "meaning"] as const;

type Offer = (typeof ORDER)[number];

const waiting = observable<Offer[]>([]);

/** Whether an offer that has its occasion may be shown now. */
export function useTurn(offer: Offer, hasOccasion: boolean): boolean {
  useLayoutEffect(() => {
    if (!hasOccasion) return;
    waiting.set([...waiting.get(), offer]);
    return () => waiting.set(waiting.get().toSpliced(waiting.get().indexOf(offer), 1));
  }, [offer, hasOccasion]);
  const others = useObserved(waiting);
  return hasOccasion && !others.some((other) => ORDER.indexOf(other) < ORDER.indexOf(offer));
}
