import { useSyncExternalStore } from "react";
import type { SessionId } from "../api/types";
import { observable } from "../app/observable";

/**
 * Makes a hook for one kind of unfinished writing, such as edits of messages. Each piece belongs to a
 * chat and to something in it, so it outlasts its editor being scrolled away or its chat being left.
 */
export function unfinished<Value>() {
  const pieces = observable(new Map<string, Value>());
  return function useUnfinished(session: SessionId, owner: number | string) {
    const key = `${session} ${owner}`;
    const get = () => pieces.get().get(key) ?? null;
    function set(value: Value | null): void {
      const changed = new Map(pieces.get());
      if (value === null) changed.delete(key);
      else changed.set(key, value);
      pieces.set(changed);
    }
    return { key, value: useSyncExternalStore(pieces.subscribe, get), get, set };
  };
}

export type Unfinished<Value> = ReturnType<ReturnType<typeof unfinished<Value>>>;
