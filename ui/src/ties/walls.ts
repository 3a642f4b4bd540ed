import { call } from "../api/client";
import type { SessionId, Walls } from "../api/types";
import { reportFailure } from "../app/report";

let lastChange = Promise.resolve(true);

/** One at a time, each on the walls as they then stand, so that no change undoes another. Says whether it worked. */
export function changeWalls(session: SessionId, changes: Partial<Walls>): Promise<boolean> {
  lastChange = lastChange.then(async () => {
    try {
      const { walls } = (await call("describe_session", { session })).ties;
      await call("set_walls", { session, walls: { ...walls, ...changes } });
      return true;
    } catch (error) {
      reportFailure(error);
      return false;
    }
  });
  return lastChange;
}
