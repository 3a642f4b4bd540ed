/** Japanese keyboards type wide digits, and Arabic ones their own. */
export function withPlainDigits(typed: string): string {
  return typed
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[٫٬]/g, ",");
}

/**
 * Reads a number as people write it: 128000, 128,000, 128.000, 128 000, 128k or 1.5M. A "k" is 1,000, so
 * that a model's limit is never overstated. Null where it is not a whole number within the range.
 */
export function wholeNumber(typed: string, [lowest, highest]: readonly [number, number]): number | null {
  const plain = withPlainDigits(typed).trim().toLowerCase();
  const [, amount, suffix = ""] = plain.match(/^(\d+(?:[.,]\d+)?) ?([km])$/) ?? [];
  let number = Number.NaN;
  // An exponent is exact where multiplying is not.
  if (amount) number = Number(`${amount.replace(",", ".")}e${suffix === "k" ? 3 : 6}`);
  else if (/^(\d+|\d{1,3}([\s,.'’]\d{2,3})*[\s,.'’]\d{3})$/.test(plain))
    number = Number(plain.replace(/\D/g, ""));
  return Number.isInteger(number) && number >= lowest && number <= highest ? number : null;
}
