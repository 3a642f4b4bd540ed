import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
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
