import type { LibraryWork } from "../api/types";
import { useObserved } from "../app/observable";
import { Progress } from "../controls/Progress";
import { text } from "../text";
import { libraryWork } from "./news";

export function WorkProgress({ type }: Pick<LibraryWork, "type">) {
  const work = useObserved(libraryWork);
  // A bar that stands still at zero would look stuck.
  const { done, total } = work?.type === "erasing" && work.done > 0 ? work : { done: 0, total: 0 };
  return <Progress label={text.library.work[type]} done={done} total={total} />;
}
