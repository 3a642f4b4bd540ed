import type { Failure } from "../../api/types";
import { text } from "..";
import { word } from "./wording";

export function wordFailure(failure: Failure): string {
  return word(text.failures.causes, failure.cause);
}
