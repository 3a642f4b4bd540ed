import type { Page, Route } from "playwright-core";
import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { inView, pixelsFromEnd, reading, scrollBack, scrollBy } from "../support/timeline";
import { openApp } from "./app";
import { audit } from "./audit";
import { chatOf, chooseFromMenu, composer, held, lastRow, replied, row, windowOf } from "./chat";
import { button, chatRow, chatsNamed, say } from "./shell";

const LINES = Array.from({ length: 120 }, (_, index) => `Line ${index + 1}.`).join("\n\n");

async function expectFollowedThroughTwitch(page: Page) {
  const pushedUp = await lastRow(page).evaluate((row) => {
    const scroller = row.closest(".timeline-scroller") as Element;
    const before = scroller.scrollTop;
    row.style.marginTop = "-20px";
    const risen = before - scroller.scrollTop;
    row.style.marginTop = "";
    return risen;
  });
  expect(pushedUp).toBeGreaterThan(2);
  await page.evaluate(scrollBy, 0);
  expect(await page.evaluate(pixelsFromEnd)).toBeLessThan(2);
}

test("the view follows a reply only while it is at the end", async () => {
  const app = await openApp({ chats: chatOf(30) });
  const { page, provider } = app;
  await provider.script({ text: LINES, hold_after: 80, chunk_delay_ms: 2 });
  await say(page, "A list, please");
  await lastRow(page).getByText("Line 79.").waitFor();
  await expect.poll(() => page.evaluate(pixelsFromEnd)).toBeLessThan(2);

  await page.evaluate(scrollBy, -300);
  const before = await page.evaluate(reading);
  await provider.release();
  await replied(page, "Line 120.");
  expect(await page.evaluate(reading)).toEqual(before);
  await button(page, "Go to the end").click();
  await expect.poll(() => page.evaluate(pixelsFromEnd)).toBeLessThan(2);
});

test("a reply that shrinks and grows back is still followed, until the person drags the view", async () => {
  const { page, provider } = await openApp({ chats: chatOf(30) });
  await provider.script({ text: LINES, hold_after: 80, chunk_delay_ms: 2 });
  await say(page, "A list, please");
  await expect.poll(() => lastRow(page).textContent()).toMatch(/Line 79\.\s*Line/);
  await expect.poll(() => page.evaluate(pixelsFromEnd)).toBeLessThan(2);

  await expectFollowedThroughTwitch(page);

  await lastRow(page).getByText("Line 78.").hover();
  await page.mouse.down();
  await page.evaluate(scrollBy, -20);
  expect(await page.evaluate(pixelsFromEnd)).toBeGreaterThan(15);
});

test("the end is still followed if it shrinks and grows back while a summary is written", async () => {
  const app = await openApp({ chats: chatOf(30) });
  const { page, provider } = app;
  await provider.script({ purpose: "summary", text: "They talked it over.", hold_after: 1 });
  await say(page, "/compact");
  await held(app);
  await button(page, "Cancel").waitFor();
  await expect.poll(() => page.evaluate(pixelsFromEnd)).toBeLessThan(2);
  await page.evaluate(scrollBy, 0);
  await expectFollowedThroughTwitch(page);
});

test("nothing jumps when older pages load, an image arrives or a compaction lands", async () => {
  const messages = smallTalk(400);
  messages[391] = "![A plan](https://images.example/plan.svg)";
  const app = await openApp({ ...windowOf(32_000), chats: [{ title: "Kitchen", messages }] });
  const { page, provider } = app;
  const imageRequests: Route[] = [];
  await page.route("https://images.example/*", (route) => imageRequests.push(route));
  await page.getByRole("button", { name: /A plan/ }).click();
  await page.evaluate(scrollBy, 10_000);
  await page.evaluate(scrollBy, -40);
  const belowImage = await page.evaluate(reading);
  const body = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300"/>';
  await expect.poll(() => imageRequests.length).toBe(1);
  await imageRequests[0]?.fulfill({ contentType: "image/svg+xml", body });
  await expect.poll(() => row(page, 391).evaluate((row) => row.clientHeight)).toBeGreaterThan(300);
  await page.evaluate(scrollBy, 0);
  expect(await page.evaluate(reading)).toEqual(belowImage);

  const { loads, drift } = await page.evaluate(scrollBack, 6);
  expect(loads).toBe(6);
  expect(drift).toBeLessThanOrEqual(2);

  await provider.script({ purpose: "summary", text: "They talked it over.", hold_after: 1 });
  await button(page, "Compact").click();
  await held(app);
  const before = await page.evaluate(reading);
  await provider.release();
  await page
    .getByRole("log")
    .getByText(/^Compacted \d+ messages/)
    .waitFor();
  await page.locator(".epoch-map-mark").waitFor();
  expect(await page.evaluate(reading)).toEqual(before);
});

test("a chat keeps its place, and jumps to the start, the end, a date and a point on the map", async () => {
  const at = new Date(2025, 2, 20, 12).getTime();
  const diary = { title: "Diary", messages: smallTalk(600), at, minutesApart: 60 };
  const app = await openApp({ ...windowOf(64_000), chats: [...chatsNamed("Other"), diary] });
  const { page } = app;
  await chatRow(page, "Diary").click();
  await row(page, 599).waitFor();
  await chooseFromMenu(page, "Go to the start");
  await expect.poll(() => page.evaluate(inView, 0)).toBe(true);

  await chooseFromMenu(page, "Go to a date");
  await page.getByLabel("Date", { exact: true }).fill("2025-03-19");
  await audit(page, "chat-date");
  await button(page, "Go").click();
  await expect.poll(() => page.evaluate(inView, 599 - 36)).toBe(true);
  expect(
    await row(page, 599 - 36)
      .locator(".day-mark")
      .textContent(),
  ).toBe("March 19, 2025");

  await page.getByRole("slider").click();
  await expect.poll(async () => Math.abs((await page.evaluate(reading)).position - 300)).toBeLessThan(10);
  await page.evaluate(scrollBy, 37);
  const place = await page.evaluate(reading);
  await chatRow(page, "Other").click();
  await page.getByText("An answer.").waitFor();
  await chatRow(page, "Diary").click();
  await expect.poll(() => page.evaluate(reading)).toEqual(place);
  await app.restart();
  await expect.poll(() => page.evaluate(reading)).toEqual(place);

  await page.keyboard.press("Alt+End");
  await expect.poll(() => page.evaluate(inView, 599)).toBe(true);
});

test("the keyboard reaches any message and divider, and Tab does not walk through them all", async () => {
  const app = await openApp({ ...windowOf(32_000), chats: chatOf(300) });
  const { page } = app;
  const focused = () =>
    page.evaluate(() => [
      document.activeElement?.getAttribute("aria-label"),
      document.activeElement?.closest<HTMLElement>(".row")?.dataset.position,
    ]);
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await say(page, "/compact");
  await page.locator(".epoch-map-mark").waitFor();
  await button(page, "Stop").waitFor({ state: "detached" });
  await composer(page).focus();
  await keys("Shift+Tab", "ArrowUp");
  await expect
    .poll(() =>
      page
        .locator(".divider")
        .boundingBox()
        .then((box) => box && box.y > 0 && box.y < 500),
    )
    .toBe(true);
  await keys("End");
  await expect.poll(() => page.evaluate(inView, 299)).toBe(true);

  await keys("Shift+Tab");
  expect(await focused()).toEqual(["Messages", undefined]);
  await keys("ArrowUp", "ArrowUp", "Tab", "Tab", "Tab");
  expect(await focused()).toEqual(["Pin to memory", "298"]);
  expect(await page.locator(":focus").evaluate((control) => getComputedStyle(control).outlineStyle)).toBe(
    "solid",
  );
  await keys("Enter");
  await row(page, 298).getByText("Pinned · always in memory").waitFor();
  await keys("Tab", "Tab", "Tab", "Tab");
  expect(await focused()).toEqual(["Message", undefined]);
});
