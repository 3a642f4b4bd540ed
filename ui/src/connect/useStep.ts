import { useState } from "react";

/** Which screen one level down is shown, and which was left last, so that its button gets the focus back. */
export function useStep<Step>(first: Step | null = null) {
  const [{ step, left }, setPlace] = useState<{ step: Step | null; left?: Step | null }>({ step: first });
  return {
    step,
    left,
    enter: (next: Step) => setPlace({ step: next }),
    back: () => setPlace({ step: null, left: step }),
  };
}
