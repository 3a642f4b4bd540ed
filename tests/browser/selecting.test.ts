import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { press } from "./chat";
import { button, chatRow, chatsNamed, listed, openTitle } from "./shell";

const TITLES = ["Alpha", "Bravo", "Charlie", "Delta", "Echo"];

const bar = (page: Page) => page.getByRole("region", { name: "Selected chats" });
const selected = (page: Page) =>
  page.locator(".session-open[aria-pressed=true] > :first-child").allTextContents();
const notice = (page: Page, words: string | RegExp) =>
  page.locator("[data-sonner-toast]", { hasText: words });
const numbered = (count: number) =>
  chatsNamed(...Array.from({ length: count }, (_, index) => `Chat ${index}.`));

test("chats are selected by mouse, archived together, and brought back by Undo", async () => {
  const { page } = await openApp({ chats: chatsNamed(...TITLES) });
  await chatRow(page, "Bravo").click();
  await chatRow(page, "Delta").click({ modifiers: ["Control"] });
  expect(await selected(page)).toEqual(["Bravo", "Delta"]);
  await chatRow(page, "Echo").click({ modifiers: ["Shift"] });
  await chatRow(page, "Delta").click({ modifiers: ["Control"] });
  expect(await selected(page)).toEqual(["Bravo", "Echo"]);
  await chatRow(page, "Alpha").click();
  expect(await bar(page).count()).toBe(0);

  await chatRow(page, "Charlie").click({ modifiers: ["Shift"] });
  expect(await selected(page)).toEqual(["Alpha", "Bravo", "Charlie"]);
  expect(await openTitle(page)).toBe("Alpha");
  await page.getByRole("log").getByText("3 selected").first().waitFor();
  await audit(page, "sidebar-selection");
  await chatRow(page, "Alpha").click();
  await chatRow(page, "Charlie").click({ modifiers: ["Shift"] });
  await press(bar(page), "Archive");
  await expect.poll(() => listed(page)).toEqual(["Delta", "Echo"]);
  await expect.poll(() => openTitle(page)).toBe("Delta");
  await press(notice(page, "Archived 3 chats"), "Undo");
  await expect.poll(() => listed(page)).toEqual(TITLES);
  await expect.poll(() => openTitle(page)).toBe("Alpha");
});

test("chats are selected and deleted by keyboard, and restored from their menu", async () => {
  const { page } = await openApp({ chats: chatsNamed(...TITLES) });
  async function keys(...pressed: string[]) {
    for (const key of pressed) await page.keyboard.press(key);
  }
  await page.locator("textarea:focus").waitFor();
  await chatRow(page, "Bravo").focus();
  await keys("Control+a");
  expect(await selected(page)).toEqual(TITLES);
  await keys("Escape", "Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowUp", "End", "Control+Space");
  expect(await selected(page)).toEqual(["Bravo", "Charlie", "Echo"]);
  await keys("Delete");
  await notice(page, "Moved 3 chats to the trash").waitFor();
  await expect.poll(() => listed(page)).toEqual(["Alpha", "Delta"]);
  expect(await page.locator(":focus").textContent()).toContain("Delta");

  await button(page, "Trash").click();
  await chatRow(page, "Bravo").press("Control+a");
  await chatRow(page, "Echo").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Restore 3 chats" }).click();
  await page.getByText("The trash is empty.").waitFor();
  await expect.poll(() => page.locator(":focus").textContent()).toBe("New chat");
});

test("a move that fails says why, and offers no Undo", async () => {
  const { page } = await openApp({ chats: chatsNamed(...TITLES) });
  await page.route("**/request", (route) => {
    if (route.request().postDataJSON().type !== "shelve_sessions") return route.fallback();
    return route.fulfill({ status: 500, body: "The disk is full." });
  });
  await chatRow(page, "Echo").click({ modifiers: ["Shift"] });
  await press(bar(page), "Delete");
  await notice(page, "The disk is full.").waitFor();
  expect([await listed(page), await button(page, "Undo").count()]).toEqual([TITLES, 0]);
});

test("thousands of chats are selected with few rows drawn, and move in one request", async () => {
  const { page, call } = await openApp({ chats: numbered(2000) });
  await expect
    .poll(() => page.locator(".session-list ul").evaluate((list) => list.clientHeight))
    .toBeGreaterThan(100_000);
  await chatRow(page, "Chat 0.").press("Shift+End");
  await bar(page).getByText("2,000 selected").waitFor();
  expect(await page.locator(".session-row").count()).toBeLessThan(40);

  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.postDataJSON()?.type ?? ""));
  await press(bar(page), "Archive");
  await notice(page, "Archived 2,000 chats").waitFor();
  expect(await call("list_sessions", { shelf: "archived", limit: null })).toHaveLength(2000);
  expect(asked.filter((type) => type.startsWith("shelve"))).toEqual(["shelve_sessions"]);
});
