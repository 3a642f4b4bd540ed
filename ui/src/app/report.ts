import type { ExternalToast } from "sonner";
import { failureOf } from "../api/client";
import { wordFailure } from "../text/failures";
import { someLanguage } from "./language";

/** A toast from the code of the chat list, whose first frame need not wait for the toasts' own. */
export function tell(message: string, options?: ExternalToast): void {
  void import("sonner").then(({ toast }) => toast(message, options));
}

/** Shows an error that has no better place on the screen. A cancellation is the person's own doing. */
export function reportFailure(error: unknown): void {
  const failure = failureOf(error);
  if (failure.code === "cancelled") return;
  // A static import would bring React's renderer into `main.ts`.
  void Promise.all([import("sonner"), someLanguage()]).then(([{ toast }]) => {
    const message = wordFailure(failure);
    toast.error(message, { id: message, description: failure.detail ?? undefined, duration: 12_000 });
  });
}
