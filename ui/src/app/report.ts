import { failureOf } from "../api/client";

/** Shows an error that has no better place on the screen. A cancellation is the person's own doing. */
export function reportFailure(error: unknown): void {
  const failure = failureOf(error);
  if (failure.code === "cancelled") return;
  // Static imports would bring React's renderer and the catalogs into `main.ts`.
  void Promise.all([import("sonner"), import("../text/failures")]).then(([{ toast }, { wordFailure }]) => {
    const message = wordFailure(failure);
    toast.error(message, { id: message, description: failure.detail ?? undefined, duration: 12_000 });
  });
}
