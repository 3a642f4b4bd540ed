import { expect, test } from "vitest";
import { wholeNumber } from "./wholeNumber";

const RANGE = [0, 2_000_000] as const;

test.each([
  "128000",
  " 128,000 ",
  "128.000",
  "128\u202f000",
  "128’000",
  "1,28,000",
  "128k",
  "128 K",
  "0.128M",
  "１２８ｋ",
  "١٢٨٬٠٠٠",
])("%j is 128,000", (typed) => expect(wholeNumber(typed, RANGE)).toBe(128_000));

test.each(["", "k", "lots", "12.5", "1,28", "-5", "1e3", "0x10", "128kb", "1.0005k", "3m"])(
  "%j is refused",
  (typed) => expect(wholeNumber(typed, RANGE)).toBeNull(),
);
