import { expect, test } from "vitest";
import type { SettingMistake } from "../../api/types";
import { modelsErrors, settingsProblems } from "./models";
import { providerCauses } from "./providers";
import { word } from "./wording";

test("a setting is named by its key in the file, and by its label on the form", () => {
  const cause: SettingMistake = {
    type: "out_of_range",
    key: ["compaction", "trigger"],
    lowest: 0.5,
    highest: 1,
  };
  expect(word(settingsProblems, { type: "mistake", line: 3, cause })).toBe(
    "settings.toml has a mistake on line 3: compaction.trigger must be between 0.5 and 1.",
  );
  expect(word(modelsErrors, { type: "settings", cause: { type: "change_refused", cause } })).toBe(
    "That was not saved: “Compact when memory is this full (%)” must be between 50% and 100%.",
  );
});

test("no provider's failure sends the person to Settings, which first launch does not have", () => {
  const figures = {
    service: null,
    origin: "http://box",
    hosted: false,
    variable: "KEY",
    cause: { type: "shut_down" },
  };
  for (const sentence of Object.values(providerCauses)) {
    expect(sentence(figures as never)).not.toMatch(/Settings|null|undefined/);
  }
});
