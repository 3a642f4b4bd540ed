import type { Citation, EntryId, Wishes } from "../api/types";

export const NO_WISHES: Wishes = { wanted: [], unwanted: [] };

export const hasWishes = ({ wanted, unwanted }: Wishes) => wanted.length + unwanted.length > 0;

export function keyOf({ entry, passage }: Citation): string {
  return [entry, passage?.source, passage?.start, passage?.end].join(" ");
}

export function joinedWishes(all: Wishes[]): Wishes {
  const unwanted = new Map(all.flatMap(({ unwanted }) => unwanted).map((it) => [keyOf(it), it]));
  return { wanted: [...new Set(all.flatMap(({ wanted }) => wanted))], unwanted: [...unwanted.values()] };
}

/** Also puts back whatever of the message was left out. */
export function wanting(wishes: Wishes, entry: EntryId): Wishes {
  const { wanted, unwanted } = notWanting(wishes, entry);
  return { wanted: [...wanted, entry], unwanted: unwanted.filter((it) => it.entry !== entry) };
}

export function notWanting(wishes: Wishes, entry: EntryId): Wishes {
  return { ...wishes, wanted: wishes.wanted.filter((it) => it !== entry) };
}

export function leavingOut(wishes: Wishes, { entry, passage }: Citation): Wishes {
  return joinedWishes([wishes, { wanted: [], unwanted: [{ entry, passage }] }]);
}

export function puttingBack(wishes: Wishes, citation: Citation): Wishes {
  return { ...wishes, unwanted: wishes.unwanted.filter((it) => keyOf(it) !== keyOf(citation)) };
}
