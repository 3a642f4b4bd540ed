import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { button, chatRow, chatsNamed, chooseFromRow, DAY, listed, openTitle, say } from "./shell";

test("a long list is grouped by date, draws only what is in view, and is walked by keyboard", async () => {
  const chats = Array.from({ length: 600 }, (_, index) => ({
    title: `Chat ${index}`,
    messages: ["Hello", "Hi"],
    at: Date.now() - index * DAY,
  }));
  const { page, restart } = await openApp({ chats });
  await chatRow(page, "Chat 0").focus();
  expect((await page.locator(".session-heading").allTextContents()).slice(0, 3)).toEqual([
    "Today",
    "Yesterday",
    "This week",
  ]);
  expect(await chatRow(page, "Chat 0").textContent()).toContain("2 messages · from ChatGPT");

  const listHeight = () => page.locator(".session-list ul").evaluate((list) => list.clientHeight);
  await expect.poll(listHeight, { message: "the rest of the list" }).toBeGreaterThan(600 * 50);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect.poll(() => openTitle(page)).toBe("Chat 598");
  expect((await listed(page)).length).toBeLessThan(30);
  await page.keyboard.press("Control+]");
  await expect.poll(() => openTitle(page)).toBe("Chat 599");
  await audit(page, "list");

  await restart();
  await expect.poll(() => openTitle(page)).toBe("Chat 599");
});

test("Today becomes Yesterday at midnight, in the list and in the chat", async () => {
  const evening = new Date(2026, 2, 10, 23, 50);
  const chats = [{ title: "Late", messages: ["Hello", "Hi"], at: evening.getTime() }];
  const { page } = await openApp({ chats, time: evening });
  const days = () => page.locator(".session-heading, .day-mark").allTextContents();
  await expect.poll(days).toEqual(["Today", "Today"]);
  await page.clock.fastForward("15:00");
  await expect.poll(days).toEqual(["Yesterday", "Yesterday"]);
});

test("pin, rename and archive survive a restart, and the last open chat reopens", async () => {
  const { page, restart } = await openApp({ chats: chatsNamed("Kitchen", "Lease", "Kyoto", "Novel") });
  await chooseFromRow(page, "Kyoto", "Pin");
  await expect.poll(() => listed(page)).toEqual(["Kyoto", "Kitchen", "Lease", "Novel"]);
  await chatRow(page, "Lease").press("F2");
  await page.getByLabel("Chat name").fill("Flat <b>2</b>");
  await audit(page, "rename");
  await page.keyboard.press("Enter");
  await chooseFromRow(page, "Kitchen", "Archive");
  await expect.poll(() => listed(page)).toEqual(["Kyoto", "Flat <b>2</b>", "Novel"]);
  await chatRow(page, "Novel").click({ button: "right" });
  await audit(page, "list-menu");
  await page.keyboard.press("Escape");
  await chatRow(page, "Novel").click();

  await restart();
  await expect.poll(() => openTitle(page)).toBe("Novel");
  expect(await listed(page)).toEqual(["Kyoto", "Flat <b>2</b>", "Novel"]);
  await button(page, "Archived").click();
  await chooseFromRow(page, "Kitchen", "Unarchive");
  await page.getByText("Nothing is archived").waitFor();
});

test("a deleted chat comes back with Undo, and is gone once the trash is emptied", async () => {
  const { page, call } = await openApp({ chats: chatsNamed("Kitchen", "Lease") });
  await chatRow(page, "Kitchen").press("Delete");
  await expect.poll(() => openTitle(page)).toBe("Lease");
  await button(page, "Undo").click();
  await expect.poll(() => openTitle(page)).toBe("Kitchen");

  await chooseFromRow(page, "Kitchen", "Delete");
  await expect.poll(() => listed(page)).toEqual(["Lease"]);
  await button(page, "Trash").click();
  await chatRow(page, "Kitchen").click();
  await page.getByText("This chat is in the trash.").waitFor();
  await audit(page, "trash");
  await button(page, "Empty trash").click();
  await audit(page, "empty-trash");
  await page.getByRole("alertdialog").getByRole("button", { name: "Empty trash" }).click();
  await expect.poll(() => openTitle(page)).toBe("Lease");
  // If the day's backup has been made by now, the dialog stays to ask about it.
  await page.keyboard.press("Escape");
  await button(page, "Trash").click();
  await page.getByText("The trash is empty.").waitFor();
  expect(await call("search", { query: "Kitchen", session: null })).toEqual([]);
});

test("New chat reuses the blank chat, and the first message names it at once", async () => {
  const { page, call, provider } = await openApp({ chats: chatsNamed("Kitchen") });
  await button(page, "New chat").click();
  await expect.poll(() => listed(page)).toEqual(["New chat", "Kitchen"]);
  await chatRow(page, "Kitchen").click();
  await expect.poll(() => openTitle(page)).toBe("Kitchen");
  await page.keyboard.press("Control+n");
  await expect.poll(() => openTitle(page)).toBe("New chat");
  expect(await call("list_sessions", { shelf: "active", limit: null })).toHaveLength(2);

  await provider.script({ text: "Try the old town.", hold_after: 1 });
  await page.keyboard.type("Where to stay in Lisbon\n");
  await expect.poll(() => listed(page)).toEqual(["Where to stay in Lisbon", "Kitchen"]);
});

test("two chats reply at the same time, and switching stops neither", async () => {
  const { page, provider } = await openApp({ chats: chatsNamed("Kitchen", "Lease") });
  await provider.script(
    { text: "Oak it is.", hold_after: 1 },
    { text: "Three months of notice.", hold_after: 1 },
  );
  const progress = async () => (await provider.requests("turn")).map((request) => request.progress);
  await say(page, "Which worktop?");
  await expect.poll(progress).toEqual(["held"]);
  await chatRow(page, "Lease").click();
  await expect.poll(() => openTitle(page)).toBe("Lease");
  await say(page, "How much notice?");
  await expect.poll(progress).toEqual(["held", "held"]);
  await expect.poll(() => page.locator(".session-open", { hasText: "Replying…" }).count()).toBe(2);

  await provider.release();
  await page.getByText("Three months of notice.").first().waitFor();
  await chatRow(page, "Kitchen").getByText("4 messages").click();
  await page.getByRole("main").getByText("Oak it is.").waitFor();
});
