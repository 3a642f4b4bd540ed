import { useCallback, useEffect, useRef, useState } from "react";
import { call, failureOf, useEngineEvent } from "../api/client";
import type { Failure, ProjectView, SessionId } from "../api/types";

/** Kept in step with the engine. A field waits for `reload`, so that it never shows its old text again. */
export function useProject(project: SessionId) {
  const [outcome, setOutcome] = useState<{ view?: ProjectView; failure?: Failure }>({});
  const lastRead = useRef(Promise.resolve());
  const reload = useCallback(() => {
    lastRead.current = lastRead.current
      .then(() => call("describe_project", { project }))
      .then(
        (view) => setOutcome({ view }),
        (error) => setOutcome({ failure: failureOf(error) }),
      );
    return lastRead.current;
  }, [project]);

  useEffect(() => void reload(), [reload]);
  useEngineEvent((event) => {
    const isOurs =
      event.type === "sessions_changed" &&
      event.changed.some((row) => row.id === project || (row.kind === "file" && row.project === project));
    if (isOurs || event.type === "library_changed" || event.type === "settings_changed") void reload();
  });
  return { ...outcome, reload };
}
