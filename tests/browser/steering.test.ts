import { expect, test } from "vitest";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import {
  ask,
  chatOf,
  chooseFromMenu,
  composer,
  held,
  memoryPanel,
  press,
  requestOf,
  row,
  windowOf,
} from "./chat";
import { button, say } from "./shell";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const SUMMARY_MODEL_GONE = '[compaction]\nsummary_model = "gone/scribe"\nprepare_in_background = false';

const sessionOf = ({ sessions }: App) => sessions[0]?.id ?? "";

test("a pin follows an edit, and hiding its message says that it is unpinned", async () => {
  const app = await openApp({ chats: [{ title: "Kitchen", messages: ["My budget is 5000", "Noted."] }] });
  const { page } = app;
  const pins = () => memoryPanel(page).locator(".pin").allTextContents();
  await button(page, "Memory").click();
  await press(row(page, 0), "Pin to memory");
  await press(row(page, 0), "Edit message");
  await page.getByRole("textbox", { name: "Edit message" }).fill("My budget is 9000");
  expect(await requestOf(app, () => page.keyboard.press("Enter"))).not.toContain("5000");
  await expect.poll(pins).toEqual(["My budget is 9000"]);
  await press(row(page, 0), "Previous version");
  await expect.poll(pins).toEqual(["My budget is 5000"]);

  await press(row(page, 0), "Hide from the model");
  await page.getByText("It is no longer pinned").waitFor();
  await expect.poll(pins).toEqual([]);
  await audit(page, "chat-unpinned");
  await button(page, "Undo").click();
  await row(page, 0).getByText("always in memory").waitFor();
});

test("the panel says which pin is from another version, and which picture the model cannot see", async () => {
  const app = await openApp({ chats: chatOf(2), settings: "[providers.test.models.strict]\nvision = false" });
  const { page } = app;
  const session = sessionOf(app);
  const { id } = await app.call("attach_bytes", { session, name: "kitchen.png", base64: PIXEL });
  await app.call("send", { session, text: "My kitchen", attachments: [id], replacing: null, wait: true });
  await press(row(page, 2), "Pin to memory");
  await press(row(page, 3), "Pin to memory");
  await requestOf(app, () => press(row(page, 3), "Regenerate"));
  await button(page, "Memory").click();
  await expect
    .poll(() => memoryPanel(page).locator(".pin").allTextContents())
    .toEqual([
      expect.stringMatching(/My kitchen.*kitchen\.png.*told only its name/),
      expect.stringContaining("From another version"),
    ]);
  await row(page, 2).getByText("the model gets only the picture’s name").waitFor();
  await audit(page, "chat-pins");
});

test("a continued chat shows the old title, and does not send it", async () => {
  const app = await openApp({ chats: [{ title: "My diagnosis", messages: ["Hello", "Hi"] }] });
  await chooseFromMenu(app.page, "Continue in a new chat");
  await row(app.page, 0).getByText("Continued from “My diagnosis”.").waitFor();
  expect(await ask(app, "Where is this continued from?")).not.toContain("diagnosis");
});

test("Compact asks before the chat's model stands in for a summary model that is gone", async () => {
  const { page, provider } = await openApp({ chats: chatOf(100), settings: SUMMARY_MODEL_GONE });
  const card = page.getByRole("alert").filter({ hasText: "gone/scribe" });
  await chooseFromMenu(page, "Continue in a new chat");
  await press(card, "Open Settings");
  expect(await page.getByRole("dialog").locator("option:checked").allTextContents()).toContain("gone/scribe");
  await page.keyboard.press("Escape");
  await page.reload();
  await button(page, "Compact").click();
  await card.waitFor();
  await audit(page, "chat-summary-model-gone");
  expect(await provider.requests("summary")).toEqual([]);
  await press(card, "Use the chat’s own model");
  await page.getByText("Older messages were summarized").waitFor();
  expect(await card.count()).toBe(0);
});

test("a turn asks too, and is answered once the person has chosen", async () => {
  const small = windowOf(4096);
  const app = await openApp({ ...small, settings: `${small.settings}\n${SUMMARY_MODEL_GONE}` });
  const { page, provider } = app;
  await provider.script({ text: "word ".repeat(900) });
  await say(page, "tile ".repeat(700));
  await row(page, 1).waitFor();
  await say(page, "grout ".repeat(700));
  const card = page.getByRole("alert").filter({ hasText: "gone/scribe" });
  await card.waitFor();
  await audit(page, "chat-summary-model-gone-in-a-turn");
  expect(await provider.requests("summary")).toEqual([]);
  expect(await requestOf(app, () => press(card, "Use the chat’s own model"))).toContain("grout");
});

test("a message whose reading was stopped waits, and the panel says so after a restart too", async () => {
  const app = await openApp({ chats: chatOf(4), ...windowOf(4096) });
  const { page, provider } = app;
  await provider.script({ purpose: "summary", text: "Never finished.", hold_after: 0 });
  await composer(page).fill("The clause binds the tenant. ".repeat(1200));
  await composer(page).press("Enter");
  await press(page.getByRole("alertdialog"), "Read it in parts");
  await held(app);
  await button(page, "Stop").click();
  await button(page, "Retry").waitFor();
  await app.restart();
  await button(page, "Memory").click();
  const panel = memoryPanel(page);
  await expect.poll(() => panel.textContent()).toMatch(/does not fit yet.*Word for word4Waiting to be read1/);
  expect(await panel.textContent()).not.toMatch(/Set aside|Room for/);
  await row(page, 4).getByText("Waiting to be read").waitFor();
  await audit(page, "chat-waiting-message");

  await say(page, "Never mind");
  await press(page.getByRole("alertdialog", { name: "An earlier message" }), "Cancel");
  await composer(page).fill("");
  await press(row(page, 4), "Edit message");
  await page.getByRole("textbox", { name: "Edit message" }).fill("A shorter one");
  expect(await requestOf(app, () => page.keyboard.press("Enter"))).not.toContain("tenant");
  await press(row(page, 4), "Previous version");
  await requestOf(app, () => button(page, "Retry").click());
  await expect.poll(() => panel.textContent()).toMatch(/Summarized5/);
});
