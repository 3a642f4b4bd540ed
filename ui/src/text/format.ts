// Numbers and dates follow the person's own locale.

/** Formatters are costly to make, and most are not needed for the first frame. */
function lazily<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

function numbers(options: Intl.NumberFormatOptions): (value: number) => string {
  const format = lazily(() => new Intl.NumberFormat(undefined, options));
  return (value) => format().format(value);
}

function dates(options: Intl.DateTimeFormatOptions): (time: number) => string {
  const format = lazily(() => new Intl.DateTimeFormat(undefined, options));
  return (time) => format().format(time);
}

export const formatNumber = numbers({});
/** Takes a share: 0.9 is 90%. */
export const formatPercent = numbers({ style: "percent" });
export const formatTime = dates({ timeStyle: "short" });
export const formatDate = dates({ dateStyle: "long" });
export const formatDateTime = dates({ dateStyle: "medium", timeStyle: "short" });

const dayAndMonth = dates({ day: "numeric", month: "short" });
const dayMonthAndYear = dates({ dateStyle: "medium" });
const month = dates({ month: "long" });
const monthAndYear = dates({ month: "long", year: "numeric" });

function inThisYear(time: number, now: number): boolean {
  return new Date(time).getFullYear() === new Date(now).getFullYear();
}

/** "3 Oct", with the year where it is not this one. */
export function formatShortDate(time: number, now = Date.now()): string {
  return inThisYear(time, now) ? dayAndMonth(time) : dayMonthAndYear(time);
}

export function formatMonth(time: number, now = Date.now()): string {
  return inThisYear(time, now) ? month(time) : monthAndYear(time);
}

const dollars = numbers({ style: "currency", currency: "USD" });
const partsOfACent = numbers({ style: "currency", currency: "USD", maximumSignificantDigits: 1 });

export function formatMoney(amount: number): string {
  return amount > 0 && amount < 0.01 ? partsOfACent(amount) : dollars(amount);
}

const kilobytes = numbers({ style: "unit", unit: "kilobyte", maximumFractionDigits: 0 });
const megabytes = numbers({ style: "unit", unit: "megabyte", maximumFractionDigits: 0 });
const gigabytes = numbers({ style: "unit", unit: "gigabyte", maximumFractionDigits: 1 });

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return gigabytes(bytes / 1e9);
  return bytes >= 1e6 ? megabytes(bytes / 1e6) : kilobytes(bytes / 1e3);
}

/** "1 message", "1,204 messages". For the catalog's own use. */
export function counted(count: number, one: string, many: string): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c", without the parts that are absent. For the catalog's own use. */
export function joined(parts: (string | false)[]): string {
  return new Intl.ListFormat("en-GB").format(parts.filter((part) => part !== false));
}
