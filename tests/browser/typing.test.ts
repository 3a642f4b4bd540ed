import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { writeScratchFile } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
import {
  ask,
  chatOf,
  chooseFromMenu,
  compactTo,
  composer,
  held,
  memoryPanel,
  press,
  requestOf,
  row,
} from "./chat";
import { holdRequests } from "./delays";
import { button, chatRow, chatsNamed, openTitle } from "./shell";

async function goTo(page: Page, title: string) {
  await chatRow(page, title).click();
  await expect.poll(() => openTitle(page)).toBe(title);
}

test("an edit, its files and a note wait in their chat, and the edit is sent once", async () => {
  const app = await openApp({ chats: chatsNamed("First", "Second") });
  const { page, provider } = app;
  await composer(page).waitFor();
  await app.drop(writeScratchFile("old.txt", "An outdated quote."));
  await button(page, "Remove old.txt").waitFor();
  await ask(app, "Name a colour");
  await button(page, "Memory").click();
  const note = memoryPanel(page).getByRole("textbox");
  await note.fill("Half a note");
  await press(row(page, 2), "Edit message");
  await page.keyboard.type(" and a fruit");
  await button(page, "Remove old.txt").click();

  const editor = page.getByRole("textbox", { name: "Edit message" });
  await goTo(page, "Second");
  await expect.poll(() => editor.count()).toBe(0);
  await expect.poll(() => note.inputValue()).toBe("");
  await goTo(page, "First");
  await expect.poll(() => editor.inputValue()).toBe("Name a colour and a fruit");
  await expect.poll(() => note.inputValue()).toBe("Half a note");
  await expect.poll(() => page.locator(".composer textarea:focus").count()).toBe(1);

  const release = await holdRequests(page, "send");
  const request = await requestOf(app, async () => {
    await editor.focus();
    await page.keyboard.type(", please\n\nNext");
    release();
  });
  expect(request).toContain("Name a colour and a fruit, please");
  expect(request).not.toContain("outdated");
  await editor.waitFor({ state: "detached" });
  expect(await composer(page).inputValue()).toBe("Next");
  expect(await provider.requests("turn")).toHaveLength(2);
});

test("a summary's edit outlasts scrolling away and another chat, until it is cancelled", async () => {
  const other = { title: "Lease", messages: ["Hello", "Hi"], at: Date.now() - 60_000 };
  const app = await openApp({ chats: [...chatOf(200), other] });
  const { page } = app;
  await press(await compactTo(app, "They chose tiles."), "Edit");
  await page.keyboard.type(" Then walnut.");
  const editor = page.locator(".divider textarea");

  await chooseFromMenu(page, "Go to the start");
  await editor.waitFor({ state: "detached" });
  await page.locator(".epoch-map-mark").last().click();
  await expect.poll(() => editor.inputValue()).toBe("They chose tiles. Then walnut.");
  expect(await page.locator(".divider textarea:focus").count()).toBe(0);

  await goTo(page, "Lease");
  await goTo(page, "Kitchen");
  await page.locator(".epoch-map-mark").last().click();
  await expect.poll(() => editor.inputValue()).toBe("They chose tiles. Then walnut.");
  await audit(page, "summary-edit-resumed");
  await press(page.locator(".divider"), "Cancel");
  await press(page.locator(".divider"), "Edit");
  await expect.poll(() => editor.inputValue()).toBe("They chose tiles.");
});

test("typing goes on where the caret was left, and at the end after a restart", async () => {
  const { page, call, restart, sessions } = await openApp({ chats: chatsNamed("First", "Second") });
  async function leaveAndType(words: string) {
    await goTo(page, "Second");
    await goTo(page, "First");
    await page.keyboard.type(words);
    return composer(page).inputValue();
  }
  await page.locator(".composer textarea:focus").waitFor();
  await page.keyboard.type("Dear landlord, I am");
  expect(await leaveAndType(" cold")).toBe("Dear landlord, I am cold");
  for (const _ of "cold") await page.keyboard.press("ArrowLeft");
  const whole = "Dear landlord, I am very cold";
  expect(await leaveAndType("very ")).toBe(whole);

  const session = sessions.find(({ title }) => title === "First")?.id ?? "";
  await expect.poll(async () => (await call("describe_session", { session })).draft.text).toBe(whole);
  await restart();
  await expect.poll(() => composer(page).inputValue()).toBe(whole);
  await page.keyboard.type(".");
  expect(await composer(page).inputValue()).toBe(`${whole}.`);
});

test.each(["the message box", "Settings"])(
  "what is typed right after Ctrl+N in %s goes to the new chat",
  async (from) => {
    const { page, call } = await openApp({ chats: chatsNamed("First") });
    await composer(page).fill("Old draft");
    if (from === "Settings") {
      await button(page, "Settings").click();
      await page.locator("[role=tab]:focus").waitFor();
    }
    const release = await holdRequests(page, "new_session");
    await page.keyboard.press("Control+n");
    await page.keyboard.type("A new ");
    await audit(page, "chat-starting");
    release();
    await expect.poll(() => openTitle(page)).toBe("New chat");
    const [blank] = await call("list_sessions", { shelf: "active", limit: null });
    const saved = async () => (await call("describe_session", { session: blank?.id ?? "" })).draft.text;
    await expect.poll(saved).toBe("A new ");
    await page.keyboard.type("thought");
    expect(await composer(page).inputValue()).toBe("A new thought");
    await goTo(page, "First");
    expect(await composer(page).inputValue()).toBe("Old draft");
  },
);

test("a new chat that comes late keeps its first words, and leaves the screen alone", async () => {
  const { page } = await openApp({ chats: chatsNamed("First") });
  await composer(page).waitFor();
  const release = await holdRequests(page, "new_session");
  await page.keyboard.press("Control+n");
  await page.keyboard.type("For later");
  await goTo(page, "First");
  release();
  await chatRow(page, "New chat").waitFor();
  await page.keyboard.type("Still here", { delay: 50 });
  expect(await openTitle(page)).toBe("First");
  expect(await composer(page).inputValue()).toBe("Still here");
  await goTo(page, "New chat");
  await expect.poll(() => composer(page).inputValue()).toBe("For later");
});

test.each(["Kitchen", "Lease"])(
  "Continue in a new chat only offers it to someone who types in %s",
  async (title) => {
    const other = { title: "Lease", messages: ["Hello", "Hi"], at: Date.now() - 60_000 };
    const app = await openApp({ chats: [...chatOf(20), other] });
    const { page, provider } = app;
    await provider.script({ purpose: "summary", text: "They chose tiles.", hold_after: 1 });
    await chooseFromMenu(page, "Continue in a new chat");
    await held(app);
    await goTo(page, title);
    await composer(page).pressSequentially("In mid");
    await provider.release();
    await page.getByText("The new chat is ready").waitFor();
    await page.keyboard.type("-sentence");
    expect(await openTitle(page)).toBe(title);
    expect(await composer(page).inputValue()).toBe("In mid-sentence");
    await audit(page, "chat-continued-offer");
    await button(page, "Show").click();
    await page.getByRole("main").getByText("Continued from").waitFor();
  },
);
