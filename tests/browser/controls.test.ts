import { expect, test } from "vitest";
import { startProvider } from "../support/provider";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, chooseFromMenu, lastRow, press, replied, requestOf, row } from "./chat";
import { button, openSettings, say } from "./shell";

test("a failed regeneration leads to the key of the provider that was asked, and Retry asks it again", async () => {
  const other = await startProvider({ models: [{ id: "wise", window: 8192 }] });
  const settings = `[providers.other]\nkind = "openai-chat"\nbase_url = "${other.address}/v1"`;
  const { page, provider, restart } = await openApp({ chats: chatOf(2), settings });
  await other.script({ fail: "key" }, { text: "From elsewhere." });
  await press(row(page, 1), "Regenerate with another model");
  await page.getByRole("option", { name: "wise" }).click();
  await button(page, "Open Settings").click();
  await page.locator("input[type=password]:focus").waitFor();
  expect(await page.getByLabel("Address").inputValue()).toContain(other.address);
  await restart();
  await button(page, "Retry with wise").waitFor();
  await audit(page, "retry-with");
  await button(page, "Retry with wise").click();
  await replied(page, "From elsewhere.");
  expect(await provider.requests("turn")).toEqual([]);
});

test("a reply that was cut off is continued as one, and then edited as a new version", async () => {
  const app = await openApp();
  const { page, provider } = app;
  await provider.script(
    { text: "A tall her", cut_off: true },
    { text: "A tall heron stood there.", hold_after: 4 },
  );
  await say(page, "What stood there?");
  await button(page, "Continue").waitFor();
  await audit(page, "continue");
  await button(page, "Continue").click();
  await page.locator(".row[aria-busy]", { hasText: "A tall heron stood" }).waitFor();
  expect(await page.locator(".row").count()).toBe(2);
  await provider.release();
  await replied(page, /^A tall heron stood there\.\s*2 of 2/);
  expect(await button(page, "Continue").count()).toBe(0);

  await press(lastRow(page), "Edit reply");
  await page.getByRole("textbox", { name: "Edit reply" }).fill("A stork stood there.");
  await audit(page, "edit-reply");
  await button(page, "Save").click();
  await replied(page, /3 of 3.*Edited by you/);
  expect(await provider.requests("turn")).toHaveLength(2);
  const sent = await ask(app, "Sure?");
  expect([sent.includes("stork"), sent.includes("heron")]).toEqual([true, false]);
});

test("saved instructions are made in Settings or a chat, and chosen in one click", async () => {
  const app = await openApp({ settings: 'instructions = "Be kind."' });
  const { page, call } = app;
  const saved = async () => (await call("read_settings", {})).settings.saved_instructions;
  await openSettings(page, "Instructions");
  await page.getByLabel("Name for new instructions").fill("Poet");
  await button(page, "Add").click();
  await page.getByLabel("Poet", { exact: true }).fill("Rhyme.");
  await audit(page, "saved-instructions");
  await button(page, "Close").click();
  await button(page, "Poet").click();
  await page.getByRole("button", { name: "Poet", pressed: true }).waitFor();
  await audit(page, "saved-instructions-chosen");
  expect(await ask(app, "Hello")).toMatch(/^Be kind\.\n\nRhyme\./);

  await chooseFromMenu(page, "Instructions for this chat");
  await page.getByLabel("How should the model answer here?").fill("Shout.");
  await page.getByRole("switch", { name: "Add to the instructions in Settings" }).click();
  await page.getByLabel("Also save under a name").fill("Poet");
  await page.getByText("Other saved instructions have that name.").waitFor();
  await audit(page, "chat-instructions-saved");
  await page.getByLabel("Also save under a name").fill("Crier");
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await requestOf(app, () => say(page, "Again"))).toMatch(/^Shout\./);
  expect(await saved()).toEqual({ Crier: "Shout.", Poet: "Rhyme." });

  await openSettings(page, "Instructions");
  await button(page, "Delete “Poet”").click();
  await expect.poll(saved).toEqual({ Crier: "Shout." });
});
