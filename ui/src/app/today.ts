import { observable, useObserved } from "./observable";

/** One timer set for midnight would be wrong after the computer has slept, or changed its time zone. */
const LOOK_EVERY_MS = 10_000;

const lastMidnight = () => new Date().setHours(0, 0, 0, 0);
const today = observable(lastMidnight());
setInterval(() => today.set(lastMidnight()), LOOK_EVERY_MS);

/** The time at which this day began. */
export function useToday(): number {
  return useObserved(today);
}
