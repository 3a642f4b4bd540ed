import { expect, test } from "vitest";
import { asFileName } from "./asFileName";

test.each([
  ["What now? A/B", "What now A B"],
  ["con", "con_"],
  ["AUX.cable", "AUX_.cable"],
  ["COM1?", "COM1_"],
  ["Contract", "Contract"],
  ["Con artists", "Con artists"],
  [".bashrc and more...", "bashrc and more"],
  ["???", ""],
])("%s is saved as %s", (title, name) => {
  expect(asFileName(title)).toBe(name);
});
