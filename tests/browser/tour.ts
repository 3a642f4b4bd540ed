// The main screens, in any language.

import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import config from "../../tauri.conf.json";
import type { Catalog } from "../../ui/src/text/english";
import { writeExport } from "../support/exports";
import { TARGET } from "../support/programs";
import type { App } from "./app";
import { windowOf } from "./chat";
import { cutText, wordsShown } from "./legible";
import { button } from "./shell";

/** What people write here is Greek, so that it is not taken for the app's words. */
const GREEK = /\p{Script=Greek}/u;
const SAID = "Μιλήσαμε πάλι για τα ράφια, τα πλακάκια και το χρώμα.";
export const TOURED = {
  ...windowOf(4096),
  chats: [{ title: "Κουζίνα", messages: Array.from({ length: 120 }, () => SAID) }],
};

/** Names, keys, and what the platform writes of dates and sizes. */
const NO_WORDS_OF_OURS =
  /\b(strict|[Tt]est|Throughline|English|OpenAI|Anthropic|Qwen\S*|SmolLM\S*|Granite|Tavily|Brave Search|Ollama|SearXNG|Gemma|Apache|Ctrl|Shift|Alt|Page(Up|Down)|Home|End|Enter|alt|[AP]M|[kMG]B|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b|http\S+/g;

export async function shrink(page: Page): Promise<void> {
  const { minWidth: width = 0, minHeight: height = 0 } = config.app.windows[0] ?? {};
  await page.setViewportSize({ width, height });
  await page.emulateMedia({ reducedMotion: "reduce" });
}

/** Only in a pseudo-language can English be told by its letters. `SCREENSHOTS=1` saves each screen. */
export function inspector(page: Page, language: string) {
  return async function inspect(screen: string): Promise<void> {
    await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
    const cut = (await page.evaluate(cutText)).filter((words) => !GREEK.test(words));
    expect.soft(cut, `cut in ${screen}`).toEqual([]);
    if (language.startsWith("pseudo")) {
      const shown = await page.evaluate(wordsShown);
      const english = shown.filter((words) => /[a-z]{2}/i.test(words.replace(NO_WORDS_OF_OURS, "")));
      expect.soft(english, `untranslated in ${screen}`).toEqual([]);
    }
    for (const colorScheme of process.env.SCREENSHOTS ? (["dark", "light"] as const) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({
        path: join(TARGET, "screenshots", `${language}-${screen}-${colorScheme}.png`),
      });
    }
  };
}

type Inspect = ReturnType<typeof inspector>;

/** Of an app that was opened as `TOURED`. */
export async function tour(app: App, words: Catalog, inspect: Inspect): Promise<void> {
  const { page, provider } = app;
  async function visit(screen: string, opening: Promise<unknown>, ready: string) {
    await opening;
    await page.locator(ready).first().waitFor();
    await inspect(screen);
    await page.keyboard.press("Escape");
    await page.locator(ready).first().waitFor({ state: "detached" });
  }

  await page.locator(".reduced-warning").waitFor();
  await inspect("chat");
  await button(page, words.chat.reduced.dismiss).click();
  await provider.script({ purpose: "summary", always: true, text: "Μια περίληψη." });
  await app.chooseMenuItem("compact");
  const divider = page.locator(".divider[data-kind=manual]");
  await expect.poll(() => page.locator(".epoch-map-mark").count()).toBe(2);
  await page.locator(".epoch-map-mark").last().click();
  await divider.getByRole("button").click();
  await inspect("divider");

  await app.chooseMenuItem("toggle-memory");
  await button(page, words.chat.memory.figures).click();
  await inspect("memory");
  await visit("request", button(page, words.chat.memory.showRequest).click(), ".request-part");
  await button(page, words.chat.memory.close).click();

  const openMenu = () => button(page, words.chat.header.menu).click();
  await visit("menu", openMenu(), "[role=menu]");
  for (const item of ["instructions", "manner", "memoryLimit"] as const) {
    await openMenu();
    await visit(item, page.getByRole("menuitem", { name: words.chat.header[item] }).click(), ".dialog");
  }
  await visit("web", page.getByRole("switch", { name: words.chat.tools.switches.web }).click(), ".dialog");
  await visit("models", page.locator(".model-button").click(), ".model-picker [role=option]");
  await visit("sidebar", app.chooseMenuItem("toggle-sidebar"), ".drawer");
  for (const command of ["search", "export", "import", "shortcuts"]) {
    await visit(command, app.chooseMenuItem(command), ".dialog");
  }
  const imported = app.drop(writeExport([{ title: "Κήπος", messages: [SAID, SAID] }]));
  await visit("imported", imported, ".dialog [role=status] h3");

  await app.chooseMenuItem("settings");
  for (const [section, name] of Object.entries(words.settings.sections)) {
    await page.getByRole("tab", { name, exact: true }).click();
    await page.getByRole("tabpanel").getByText(words.common.loading).waitFor({ state: "detached" });
    await inspect(`settings-${section}`);
  }
  await page.keyboard.press("Escape");
  await app.chooseMenuItem("new-chat");
  await page.locator(".chat-placeholder h2").waitFor();
  await inspect("new-chat");

  await app.chooseMenuItem("toggle-sidebar");
  await button(page, words.projects.create).click();
  await page.getByLabel(words.projects.name).fill("Σπίτι");
  await button(page, words.projects.createAction).click();
  await page.getByText(words.projects.noChats).waitFor();
  await inspect("project");
}

/** Of a first launch. */
export async function tourWelcome({ page }: App, words: Catalog, inspect: Inspect): Promise<void> {
  await page.getByText(words.connect.found.none).waitFor();
  await inspect("welcome");
  for (const [way, { title }] of Object.entries(words.connect.ways)) {
    await page.getByRole("button", { name: title }).click();
    await page.locator("main :is(form, li)").first().waitFor();
    await inspect(`welcome-${way}`);
    await button(page, words.common.back).click();
  }
}
