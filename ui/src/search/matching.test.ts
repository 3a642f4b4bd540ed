import { expect, test } from "vitest";
import { titleMatcher } from "./matching";

test.each([
  ["Hauptstraße 5", "STRASSE"],
  ["Işık", "isik"],
  ["İzmir", "izm"],
  ["Łódź", "lodz"],
  ["Οδοστρωτήρας", "ΟΔΟΣ"],
  ["Ёлка", "елка"],
  ["ＧＰＵ prices", "gpu"],
  ["ﾗｰﾒﾝ", "ラーメン"],
  ["أَحْمَد", "احمد"],
  ["부산".normalize("NFD"), "부산"],
])("the title %s is found by %s", (title, query) => {
  expect(titleMatcher(query)(title)).toBe(true);
});

test.each([
  ["がき", "かき"],
  ["काम", "कम"],
])("the title %s is not found by %s, which is another word", (title, query) => {
  expect(titleMatcher(query)(title)).toBe(false);
});
