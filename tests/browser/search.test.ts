import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, press } from "./chat";
import { holdRequests } from "./delays";
import { openTitle } from "./shell";

const chats = [
  { title: "Lease", messages: ["Must the landlord send a plumber?", "Yes. 房东必须修理水管。"] },
  {
    title: "Kitchen",
    messages: smallTalk(200).with(30, "The plumber quoted 640 <b>euros</b>."),
    at: Date.now() - 60_000,
  },
];

test("search finds a message in another chat, marks the word and jumps to it", async () => {
  const { page } = await openApp({ chats });
  await page.keyboard.press("Control+k");
  await page.getByText("Recent chats").waitFor();
  await page.getByRole("combobox").fill("plumbers");
  await expect
    .poll(() => page.locator("[role=option] mark").allTextContents())
    .toEqual(["plumber", "plumber"]);
  expect(await page.getByRole("listbox").textContent()).toContain("<b>euros</b>");
  await audit(page, "search");

  const selected = page.getByRole("option", { selected: true });
  if (!(await selected.textContent())?.includes("Kitchen")) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect.poll(() => openTitle(page)).toBe("Kitchen");
  const message = page.getByRole("main").getByText("The plumber quoted");
  await expect
    .poll(() => message.evaluate((element) => element.getBoundingClientRect().top))
    .toSatisfy((top) => top > 50 && top < 700);
});

test("Ctrl+F keeps to the open chat, and any text is a query", async () => {
  const { page } = await openApp({ chats });
  await page.keyboard.press("Control+f");
  const box = page.getByRole("combobox", { name: "Find in this chat" });
  const found = () => page.getByRole("option").allTextContents();
  await box.fill("plumber");
  await expect.poll(found).toEqual([expect.stringContaining("landlord")]);
  await box.fill("水管");
  await expect.poll(found).toEqual([expect.stringContaining("房东")]);
  for (const query of ['"zebra', "zebra AND -*", "NEAR("]) {
    await box.fill(query);
    await page.getByText(`Nothing found for “${query}”.`).waitFor();
  }
  await audit(page, "search-nothing");
});

test("a quick Enter waits for the hits of what was typed", async () => {
  const { page } = await openApp({ chats });
  await page.keyboard.press("Control+k");
  const box = page.getByRole("combobox");
  await box.fill("landlord");
  await page.getByRole("option", { name: "send a plumber" }).waitFor();
  const release = await holdRequests(page, "search");
  await box.fill("quoted");
  await box.press("Enter");
  release();
  await expect.poll(() => openTitle(page)).toBe("Kitchen");
  await page.getByRole("main").getByText("The plumber quoted").waitFor();
});

async function openHit(page: Page, query: string) {
  await page.keyboard.press("Control+f");
  await page.getByRole("combobox").fill(query);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** The marked words that are on screen. */
function marked(page: Page) {
  return page.evaluate(() => {
    const view = document.querySelector(".timeline-scroller")?.getBoundingClientRect();
    const ranges = [...(CSS.highlights.get("found") ?? [])].filter((range) => range instanceof Range);
    const isSeen = ({ top, bottom }: DOMRect) => view && top >= view.top && bottom <= view.bottom;
    return ranges.filter((range) => isSeen(range.getBoundingClientRect())).map(String);
  });
}

test("a hit on another branch says so, and opening it leaves a way back", async () => {
  const app = await openApp({ chats });
  const { page } = app;
  const session = app.sessions.find(({ title }) => title === "Lease")?.id ?? "";
  const [first] = await app.call("timeline", { session, from: 0, count: 1, whole: false });
  await app.call("send", {
    session,
    text: "Who pays the roofer?",
    attachments: [],
    replacing: first?.id ?? null,
    wait: true,
  });
  await page.keyboard.press("Control+f");
  await page.getByRole("combobox").fill("landlord");
  await page.getByRole("option", { name: "In another version of the chat" }).waitFor();
  await audit(page, "search-other-branch");
  await page.keyboard.press("Enter");
  const notice = page.locator(".notice", { hasText: "This is another version of the chat" });
  await notice.waitFor();
  await expect.poll(() => marked(page)).toEqual(["landlord"]);
  await audit(page, "chat-other-branch");
  await press(notice, "Go back");
  await notice.waitFor({ state: "detached" });
  const request = await ask(app, "And the gutter?");
  expect(request).toContain("Who pays the roofer?");
  expect(request).not.toContain("landlord");
});

test("more hits come on scrolling, and the count is never false", async () => {
  const { page } = await openApp({ chats: [{ title: "Zoo", messages: Array(120).fill("A walrus.") }] });
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("walrus");
  for (const count of [50, 100]) {
    await page.getByText(`At least ${count} results`).waitFor();
    await page.getByRole("option").last().scrollIntoViewIfNeeded();
  }
  await page.getByText("120 results", { exact: true }).waitFor();
  await expect.poll(() => page.getByRole("option").count()).toBe(120);
});

test("the view lands on the match, deep in a long message or in a document", async () => {
  const filler = (paragraphs: number) => "Nothing of note is said in this paragraph.\n\n".repeat(paragraphs);
  const messages = smallTalk(60)
    .with(10, `${filler(200)}An otter swam by.\n\n${filler(200)}`)
    .with(31, `${filler(5000)}A **heron** stood there.\n\n${filler(500)}`);
  const app = await openApp({ chats: [{ title: "River", messages }] });
  const { page } = app;
  const session = app.sessions[0]?.id ?? "";
  const path = join(app.dataDir, "notes.txt");
  writeFileSync(path, `${filler(60)}The kingfisher dived.\n\n${filler(20)}`);
  const { id } = await app.call("attach_file", { session, path });
  await app.call("send", { session, text: "My notes.", attachments: [id], replacing: null, wait: true });

  for (const word of ["otter", "heron", "kingfisher", "heron"]) {
    await openHit(page, `${word}s`);
    await expect.poll(() => marked(page)).toEqual([word]);
    await audit(page, `search-landed-${word}`);
  }
  await page.getByRole("button", { name: /^Show earlier/ }).waitFor();
});
