import { expect, test } from "vitest";
import { commandLine } from "./commandLine";

test("each word's end shows, and so does each hidden character", () => {
  expect(commandLine(["npx", "-y", "My Notes", "", 'a"b'])).toBe('npx -y "My Notes" "" "a\\"b"');
  expect(commandLine(["a\n\nb", "c\u202ed"])).toBe("a\\u{a}\\u{a}b c\\u{202e}d");
});
