// With THROUGHLINE_TEST_DELAY_SEED set, the engine and the provider are as slow as on a bad day.

import { createHash } from "node:crypto";
import type { Page } from "playwright-core";
import type { Request } from "../../ui/src/api/types";

const SEED = process.env.THROUGHLINE_TEST_DELAY_SEED;
const COUNT = 101;

/** Milliseconds to take in turn, mostly short and now and then long. None without a seed. */
export function delaysUpTo(longest: number): number[] {
  if (!SEED) return [];
  if (!/^\d+$/.test(SEED)) throw new Error("THROUGHLINE_TEST_DELAY_SEED must be a whole number");
  return Array.from({ length: COUNT }, (_, index) => {
    const share = createHash("sha256").update(`${SEED} ${index}`).digest().readUInt16BE() / 0xffff;
    return Math.round(longest * (0.05 + 0.95 * share ** 3));
  });
}

/** Keeps the page's requests of one type from the engine, until the function that it gives is called. */
export async function holdRequests(page: Page, type: Request["type"]): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/request", async (route) => {
    if (route.request().postDataJSON().type === type) await released;
    await route.fallback();
  });
  return release;
}
