// Apart from `text`, since the chat list should not wait for these catalogs to load.

import type { Failure } from "../../api/types";
import { causes } from "./engine";
import { word } from "./wording";

export function wordFailure(failure: Failure): string {
  return word(causes, failure.cause);
}
