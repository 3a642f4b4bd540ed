import { expect, test } from "vitest";
import { languages, loadCatalog } from "../../ui/src/text";
import { openWindow } from "./app";

test.for(languages.slice(1, 2))(
  "in %s the menus work, at launch and after a change back",
  async (language) => {
    const words = await loadCatalog(language);
    const { desktop, driver } = await openWindow({ settings: `[appearance]\nlanguage = "${language}"` });
    await driver.find("h1", words.app.welcome.title);
    // The last menu, Help, comes before the first.
    const back = words.rightToLeft ? "Right" : "Left";
    await desktop.run("xdotool", "key", "F10", "sleep", "0.5", "key", back, "sleep", "0.5");
    await desktop.screenshot(`menu-${language}`);
    await desktop.run("xdotool", "key", "Down", "Return");
    await driver.find("[role=dialog]", words.native.commands.shortcuts);

    await desktop.run("xdotool", "key", "ctrl+comma");
    await driver.click(words.settings.sections.appearance, "[role=tab]");
    await desktop.screenshot(`settings-${language}`);
    await driver.click("English", "option[value=en]");
    await driver.find("[role=tab]", "Appearance");
    await desktop.screenshot("settings-back-in-english");
    // One step, so the old menus' shortcuts are gone.
    await desktop.run("xdotool", "key", "ctrl+equal");
    await driver.find(".settings-line", "110%");
    expect(await driver.evaluate(() => document.documentElement.lang)).toBe("en");
  },
);
