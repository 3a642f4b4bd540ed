// Numbers, dates, plurals, lists and sorting, from the platform's support for the language in use.

import { ENGLISH, locale } from "./locale";

/** Formatters are costly to make, and most are not needed for the first frame. */
function lazily<Value>(make: () => Value): () => Value {
  let made: { tag: string; value: Value } | undefined;
  return () => {
    if (made?.tag !== locale.formats) made = { tag: locale.formats, value: make() };
    return made.value;
  };
}

function numbers(options: Intl.NumberFormatOptions): (value: number) => string {
  const format = lazily(() => new Intl.NumberFormat(locale.formats, options));
  return (value) => format().format(value);
}

function dates(options: Intl.DateTimeFormatOptions): (time: number) => string {
  const format = lazily(() => new Intl.DateTimeFormat(locale.formats, options));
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

/** "3 Oct – 5 Oct", or the one day that is known. */
export function formatDays(first: number | null, last: number | null): string {
  const days = [first, last].flatMap((time) => (time === null ? [] : formatShortDate(time)));
  return [...new Set(days)].join(" – ");
}

/** "2–4, 9". */
export function pageRuns(pages: number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");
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

/** The same as the engine takes for a file that has no pages of its own. */
const TOKENS_PER_PAGE = 600;
const WORDS_PER_TOKEN = 0.75;

/** To two digits, and never nothing. */
export const roughly = (amount: number) => Math.max(1, Math.round(Number(amount.toPrecision(2))));
/** These two are estimates, so a sentence says "about". */
export const pagesIn = (tokens: number) => roughly(tokens / TOKENS_PER_PAGE);
export const wordsIn = (tokens: number) => roughly(tokens * WORDS_PER_TOKEN);

/** "1 message", "1,204 messages". For the English catalog; a translation has `plural`. */
export function counted(count: number, one: string, many: string): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"] as const;

/** The plural forms that a language has for whole numbers under a million. */
export function pluralForms(language: string): Intl.LDMLPluralRule[] {
  const rules = new Intl.PluralRules(language);
  const taken = new Set(Array.from({ length: 120 }, (_, count) => rules.select(count)));
  return PLURAL_ORDER.filter((form) => taken.has(form));
}

const plurals = lazily(() => ({
  rules: new Intl.PluralRules(locale.language),
  forms: pluralForms(locale.language),
}));

/** Takes a wording for each of the language's `pluralForms`, in which `#` stands for the count. */
export function plural(count: number, ...wordings: string[]): string {
  const { rules, forms } = plurals();
  // A form of its own for millions or fractions is not found, which gives the last.
  const wording = wordings.at(forms.indexOf(rules.select(count))) ?? "#";
  return wording.replaceAll("#", formatNumber(count));
}

// The English is written with no comma before "and", wherever it is read.
const lists = lazily(() => new Intl.ListFormat(locale.language === ENGLISH ? "en-GB" : locale.formats));

/** "a, b and c", without the parts that are absent. */
export function joined(parts: (string | false)[]): string {
  return lists().format(parts.filter((part) => part !== false));
}

const collator = lazily(() => new Intl.Collator(locale.formats, { numeric: true }));

export const compareNames = (a: string, b: string) => collator().compare(a, b);

/** A template's tag for right-to-left languages: what is inserted keeps its own direction. */
export function bidi(pieces: TemplateStringsArray, ...inserted: (string | number)[]): string {
  return String.raw(
    { raw: pieces },
    ...inserted.map((value) => (value === "" ? "" : `\u2068${value}\u2069`)),
  );
}

/** For a title that is stored, where the marks of `bidi` would stay for good. */
export const withoutIsolation = (words: string) => words.replace(/[\u2068\u2069]/g, "");
