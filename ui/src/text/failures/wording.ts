type Tagged = { type: string };

/** A sentence for each kind of `T`. Leaving one out is a type error. */
export type Wording<T extends Tagged> = {
  [Type in T["type"]]: (value: Extract<T, { type: Type }>) => string;
};

export function word<T extends Tagged>(wording: Wording<T>, value: T): string {
  const sentence = wording[value.type as T["type"]] as (value: T) => string;
  return sentence(value);
}
