import { expect, test } from "vitest";
import { lettersDrawn, lettersIn } from "./letters";

test.each([
  ["## Déjà **vu** 😀", "Déjà vu"],
  ["1. [又一次](https://example.org/far)\n2. `x_1`", "又一次 x1"],
  ["```rust\nlet a;\n```\n\nSo $x^2$ holds &amp; more", "let a So holds more"],
  ["| a | b |\n|---|---|\n| c | d<br>e |", "a b c d e"],
  ["![far](https://example.org/a.png) ![near](sandbox:/a.png)", "near"],
  ["Cut **in the mid", "Cut in the mid"],
])("only the letters that are drawn count in %j", (markdown, drawn) => {
  expect(lettersDrawn(markdown)).toBe(lettersIn(drawn));
});
