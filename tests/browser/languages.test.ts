import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { languages, loadCatalog } from "../../ui/src/text";
import english from "../../ui/src/text/english";
import { scratchFolder } from "../support/programs";
import { openApp } from "./app";
import { chatOf, composer } from "./chat";
import { servePseudo, stretched } from "./pseudo";
import { button, openSettings } from "./shell";
import { inspector, shrink, TOURED, tour, tourWelcome } from "./tour";

test("after a change of language, no main screen has cut or untranslated text, and no draft is lost", async () => {
  const app = await openApp(TOURED);
  const { page } = app;
  await servePseudo(page, { rightToLeft: false, atOnce: false });
  await page.reload();
  await composer(page).fill("Μισή σκέψη");
  await openSettings(page, "Appearance");
  await page.getByText("written by a model, and no person has reviewed them").waitFor();
  await page.evaluate(() => window.stretch());
  await page.getByLabel("Language").focus();
  await page.getByLabel("Language").selectOption({ label: "English" });

  const words = stretched(english, false);
  await page.getByLabel(words.settings.appearance.language).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Escape");
  expect(await page.locator(".chat-pane textarea").inputValue()).toBe("Μισή σκέψη");
  await shrink(page);
  await tour(app, words, inspector(page, "pseudo"));
});

test("a language that runs from the right mirrors the window and its exports, however late it loads", async () => {
  const app = await openApp({ chats: chatOf(2) });
  const { page } = app;
  // By then the code of the chat list has run, with no words to read.
  const after = page.waitForResponse(/launch-.*\.js/).then(() => page.waitForTimeout(300));
  await servePseudo(page, { rightToLeft: true, atOnce: true, after });
  await page.reload();
  const words = stretched(english, true);
  const leftOf = async (selector: string) => (await page.locator(selector).first().boundingBox())?.x ?? 0;
  expect(await leftOf(".sidebar")).toBeGreaterThan(await leftOf("main"));
  expect(await leftOf(".epoch-map, .bubble")).toBeLessThan(await leftOf(".composer-attach"));

  const path = join(scratchFolder(), "chat.html");
  await app.willPick(path);
  await app.chooseMenuItem("export");
  await button(page, words.transfer.export.action).click();
  await page.locator("[data-sonner-toaster][data-x-position=left] li").waitFor();
  expect(readFileSync(path, "utf8")).toMatch(
    new RegExp(`<html lang="en" dir="rtl">.*${words.exportLabels.you}`, "s"),
  );
});

test("first launch has no cut or untranslated text", async () => {
  const app = await openApp({ settings: null });
  await servePseudo(app.page, { rightToLeft: false, atOnce: true });
  await shrink(app.page);
  await app.page.reload();
  await tourWelcome(app, stretched(english, false), inspector(app.page, "pseudo"));
});

test("a language in the settings that has no translation is said to be missing", async () => {
  const { page } = await openApp({ settings: '[appearance]\nlanguage = "not one"' });
  await openSettings(page, "Appearance");
  await page.getByText("There is no translation for “not one”").waitFor();
});

test.for(languages.slice(1, 2))(
  "%s follows the system, labels the menus, and loads alone",
  async (language) => {
    const { page } = await openApp({ locale: language });
    const { native } = await loadCatalog(language);
    await expect.poll(() => page.evaluate(() => window.desktop.menus)).toEqual(native);
    expect(await page.locator("html").getAttribute("lang")).toBe(language);
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    expect(loaded.join()).not.toContain("/english-");
  },
);

// For whoever works on a translation or on mirroring: `TOUR=de,ar`, or `TOUR=pseudo-rtl`.
test.for(process.env.TOUR?.split(",") ?? [])("%s has no cut text", async (language) => {
  const isPseudo = language === "pseudo-rtl";
  const words = isPseudo ? stretched(english, true) : await loadCatalog(language);
  for (const [options, walk] of [
    [TOURED, tour],
    [{ settings: null }, tourWelcome],
  ] as const) {
    const app = await openApp({ ...options, locale: isPseudo ? "en-US" : language });
    if (isPseudo) await servePseudo(app.page, { rightToLeft: true, atOnce: true });
    await shrink(app.page);
    await app.page.reload();
    await walk(app, words, inspector(app.page, language));
  }
});
