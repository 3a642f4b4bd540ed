import { afterEach, expect, test } from "vitest";
import { putInUse } from ".";
import english from "./english";
import {
  bidi,
  compareNames,
  formatNumber,
  joined,
  pagesIn,
  plural,
  withoutIsolation,
  wordsIn,
} from "./format";
import { bestLanguage, ownName, withSystemRegion } from "./locale";

const OFFERED = ["en", "de", "pt-BR", "zh-Hans", "ar"];
const speak = (language: string, system = "en-US") => putInUse(language, english, [system]);
afterEach(() => speak("en"));

test.for([
  [["de-AT", "en"], "de"],
  [["et-EE", "ar-EG"], "ar"],
  [["pt_PT"], "pt-BR"],
  [["zh-CN"], "zh-Hans"],
  [["zh-TW"], undefined],
  [["C", "", "not a tag"], undefined],
] as const)("%j is served by %s", ([wishes, language]) => {
  expect(bestLanguage(wishes, OFFERED)).toBe(language);
});

test.for([
  ["de", ["en-US", "de-CH"], "de-CH"],
  ["de", ["fr-CH"], "de"],
  ["pt-BR", ["en-US"], "pt-BR"],
  ["en", ["nl-NL"], "en-NL"],
  ["en", ["C"], "en"],
] as const)("%s on a system of %j writes figures as %s", ([language, system, formats]) => {
  expect(withSystemRegion(language, system)).toBe(formats);
});

test("a language is named in its own words", () => {
  expect(["de", "es", "ru", "ja"].map(ownName)).toEqual(["Deutsch", "Español", "Русский", "日本語"]);
});

test("plurals, figures, lists and sorting follow a change of language", () => {
  expect(formatNumber(1234)).toBe("1,234");
  speak("de");
  expect([formatNumber(1234), joined(["a", false, "b"])]).toEqual(["1.234", "a und b"]);
  expect(["Zoo", "Äpfel 10", "Äpfel 9"].sort(compareNames)).toEqual(["Äpfel 9", "Äpfel 10", "Zoo"]);
  speak("ru");
  const chats = (count: number) => plural(count, "# чат", "# чата", "# чатов");
  expect([21, 3, 11].map(chats)).toEqual(["21 чат", "3 чата", "11 чатов"]);
  speak("fr");
  expect([0, 2, 1e6].map((count) => plural(count, "page", "pages"))).toEqual(["page", "pages", "pages"]);
});

test("a name keeps its direction in a sentence, but a stored title has no marks", () => {
  const title = bidi`${"C++"} (تتمة)`;
  expect([title, withoutIsolation(title)]).toEqual(["\u2068C++\u2069 (تتمة)", "C++ (تتمة)"]);
});

test("lengths are rounded, and never to nothing", () => {
  expect([100, 4096, 128_000].map(pagesIn)).toEqual([1, 7, 210]);
  expect(wordsIn(1234)).toBe(930);
});
