import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/programs";
import { openApp } from "./app";
import { audit } from "./audit";
import { chooseFromMenu } from "./chat";
import { button, chatsNamed, chooseFromRow, listed, openSettings, say } from "./shell";

test("Models says where the window came from, and takes an override", async () => {
  const { page } = await openApp();
  await openSettings(page, "Models");
  await page.getByText("Now 8,192, or about 14 pages. Reported by the server.").waitFor();
  await audit(page, "settings-models");
  const window = page.getByLabel("How much it reads at once");
  for (const [typed, answer] of [
    ["100", "Enter a whole number from 2,048"],
    ["4,096", "Now 4,096, or about 7 pages. Set by you."],
    ["", "Now 8,192, or about 14 pages. Reported by the server."],
  ] as const) {
    await window.fill(typed);
    await window.press("Enter");
    await page.getByText(answer).waitFor();
  }
});

test("128k is saved on Close, and a wrong value stays in view or is named as not saved", async () => {
  const { page, call } = await openApp();
  const saved = async () =>
    (await call("read_settings", {})).settings.providers.test?.models.strict?.context_window;
  const window = page.getByLabel("How much it reads at once");
  await openSettings(page, "Models");
  await window.fill("128k");
  await button(page, "Close").click();
  await expect.poll(saved).toBe(128_000);

  await openSettings(page, "Models");
  await window.fill("lots");
  for (const way of [page.getByRole("tab", { name: "Memory" }), button(page, "Close")]) {
    await way.click();
    await page.getByRole("dialog").getByText("Enter a whole number from 2,048").waitFor();
    expect(await page.locator("input:focus").inputValue()).toBe("lots");
  }
  await audit(page, "settings-wrong-value");
  await page.keyboard.press("Escape");
  await page.getByText("“How much it reads at once, in tokens” was not changed").waitFor();
  expect(await saved()).toBe(128_000);
});

test("a chat's memory limit is read in the same way", async () => {
  const { page } = await openApp();
  await chooseFromMenu(page, "Memory limit");
  await page.getByLabel("Most tokens to send").fill("1k");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").getByText("Enter a whole number from 2,048").waitFor();
  await page.getByLabel("Most tokens to send").fill("4k");
  await page.keyboard.press("Enter");
  await button(page, "More for this chat").click();
  await page.getByRole("menuitem", { name: /Memory limit.*about 7 pages/ }).waitFor();
});

test("instructions are saved even when Escape closes Settings, and reach the model", async () => {
  const { page, provider, call } = await openApp();
  await openSettings(page, "Instructions");
  await audit(page, "settings-instructions");
  await page.getByLabel("Instructions for every chat").fill('Say "ahoy".\nBe brief.');
  await page.keyboard.press("Escape");
  await expect.poll(async () => (await call("read_settings", {})).settings.instructions).not.toBe("");
  await say(page, "Hello");
  await expect
    .poll(async () => (await provider.requests("turn"))[0]?.prompt.system)
    .toContain('Say "ahoy".\nBe brief.');
});

test("Memory edits the policy, and refuses values that do not add up", async () => {
  const { page, call } = await openApp();
  const policy = async () => (await call("read_settings", {})).settings.compaction;
  await openSettings(page, "Memory");
  await page.getByRole("switch", { name: "Compact automatically" }).click();
  await page.getByLabel("Model that writes summaries").selectOption("test/strict");
  await page.getByText("Fine tuning").click();
  await page.getByLabel("Compact when memory is this full").fill("60");
  await page.getByLabel("Recent messages kept word for word").fill("40");
  await page.keyboard.press("Enter");
  const error = page.getByRole("alert").filter({ hasText: "add up" });
  await expect
    .poll(() => error.textContent())
    .toMatch(/“Recent messages kept.*“What you wrote earlier.*“Summary.*no more than “Compact when memory/);
  await audit(page, "settings-memory");
  expect(await policy()).toMatchObject({
    enabled: false,
    summary_model: "test/strict",
    trigger: 0.6,
    tail_share: 0.2,
  });
});

test("a provider's address can be changed, and the provider removed", async () => {
  const { page, provider, call } = await openApp();
  const providers = async () => (await call("read_settings", {})).settings.providers;
  await openSettings(page, "Providers");
  await audit(page, "settings-providers");
  await page.getByRole("button", { name: /^Change / }).click();
  const address = `${provider.address.replace("127.0.0.1", "localhost")}/v1`;
  await page.getByLabel("Address", { exact: true }).fill(address);
  await button(page, "Connect").click();
  await expect.poll(providers).toMatchObject({ test: { base_url: address } });
  await page.getByRole("button", { name: /^Remove / }).click();
  await button(page, "Remove").click();
  await expect.poll(providers).toEqual({});
  await page.getByRole("tab", { name: "Appearance" }).click();
  await audit(page, "settings-appearance");
});

test("a broken settings file is named with its line until it is mended", async () => {
  const { page, dataDir } = await openApp();
  const file = join(dataDir, "settings.toml");
  const good = readFileSync(file, "utf8");
  appendFileSync(file, "zoom = = 2\n");
  const problem = page.getByRole("alert").filter({ hasText: `line ${good.split("\n").length}` });
  await problem.waitFor();
  await audit(page, "settings-broken");
  writeFileSync(file, good);
  await problem.waitFor({ state: "detached" });
});

test("a backup restores a chat, and emptying the trash offers to delete the backups that hold it", async () => {
  const { page, call } = await openApp({ chats: chatsNamed("Kitchen", "Lease") });
  const backups = () => call("list_backups", {});
  async function deleteForGood(title: string) {
    await chooseFromRow(page, title, "Delete");
    await button(page, "Trash").click();
    await button(page, "Empty trash").click();
    await page.getByRole("alertdialog").getByRole("button", { name: "Empty trash" }).click();
    await page.getByText("Delete the backups too?").waitFor();
  }
  await expect.poll(backups).not.toEqual([]);
  await deleteForGood("Kitchen");
  await audit(page, "delete-backups");
  await button(page, "Keep them").click();
  await button(page, "Back to chats").click();

  await openSettings(page, "Your data");
  await audit(page, "settings-data");
  await page
    .getByRole("button", { name: /^Restore the backup/ })
    .first()
    .click();
  await button(page, "Restore").click();
  await page.getByText("The backup was restored").waitFor();
  await button(page, "Close").click();
  await expect.poll(() => listed(page)).toEqual(["Kitchen", "Lease"]);

  await deleteForGood("Lease");
  await button(page, "Delete backups").click();
  await expect.poll(backups).toEqual([]);
});

test("Report a problem saves a file with no chat text", async () => {
  const { page, willPick, chooseMenuItem } = await openApp();
  await say(page, "My passphrase is marmalade");
  await page
    .getByRole("main")
    .getByText(/^Reply \d+\.$/)
    .waitFor();
  const path = join(scratchFolder(), "report.txt");
  await willPick(path);
  await chooseMenuItem("report-problem");
  await page.getByText("Saved report.txt").waitFor();
  expect(readFileSync(path, "utf8")).toMatch(/Throughline/i);
  expect(readFileSync(path, "utf8")).not.toContain("marmalade");
});
