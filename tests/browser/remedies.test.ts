import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { startProvider } from "../support/provider";
import { openApp } from "./app";
import { audit } from "./audit";
import { chatOf, held, press, replied, requestOf, row } from "./chat";
import { holdRequests } from "./delays";
import { button, openSettings, say } from "./shell";

const focusedBox = (page: Page) => page.locator(".composer textarea:focus");
const ollamaAt = (name: string, address: string) =>
  `[providers.${name}]\nkind = "ollama"\nbase_url = "${address}"\n`;

test("a double click on Retry or Regenerate asks once, and the focus goes to the message box", async () => {
  const app = await openApp();
  const { page, provider } = app;
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.postDataJSON()?.type));
  await provider.script({ fail: "quota" });
  await say(page, "Are you there?");

  for (const [name, type] of [
    ["Retry", "retry"],
    ["Regenerate", "regenerate"],
  ] as const) {
    const release = await holdRequests(page, type);
    await requestOf(app, async () => {
      await button(page, name).dblclick();
      release();
    });
    expect(asked.filter((other) => other === type)).toHaveLength(1);
    expect(await focusedBox(page).count(), name).toBe(1);
  }

  await press(row(page, 1), "Regenerate with another model");
  await requestOf(app, () => page.getByRole("option", { name: "strict" }).click());
  expect(await focusedBox(page).count()).toBe(1);
});

test("Hide waits for the reply to end", async () => {
  const app = await openApp({ chats: chatOf(2) });
  const { page, provider } = app;
  await provider.script({ text: "Slow going", hold_after: 1 });
  await say(page, "One more");
  await held(app);
  const hide = row(page, 0).getByRole("button", { name: "Hide from the model" });
  await expect.poll(() => hide.isDisabled()).toBe(true);
  await provider.release();
  await replied(page, "Slow going");
  expect(await hide.isDisabled()).toBe(false);
});

test("Open Settings on a key error leads to that provider's key", async () => {
  const other = await startProvider();
  const app = await openApp({
    provider: { api_key: "sk-right" },
    settings: ollamaAt("another", other.address),
  });
  const { page, provider } = app;
  await say(page, "Hello");
  await button(page, "Open Settings").click();
  await page.locator("input[type=password]:focus").waitFor();
  await audit(page, "settings-key");
  await page.keyboard.type("sk-right\n");
  await button(page, "Keep the key until I close the app").click();
  // Connecting learns what the server is, and the list may already say so.
  await page.getByRole("button", { name: /^Change (test|vLLM)$/ }).waitFor();
  await button(page, "Close").click();
  await requestOf(app, () => button(page, "Retry").click());
  expect((await provider.requests("turn")).at(-1)?.key).toBe("sk-right");
});

test("Back cancels a hanging test at once, returns the focus, and ignores the late answer", async () => {
  const { page, provider } = await openApp();
  await openSettings(page, "Providers");
  await page.getByRole("button", { name: "Connect a server" }).click();
  await page.getByLabel("Address").fill(provider.address);
  const release = await holdRequests(page, "connect");
  await button(page, "Connect").click();
  await button(page, "Testing…").waitFor();
  const cancelled = page.waitForResponse(
    (response) => response.request().postDataJSON()?.type === "cancel_connect",
  );
  await button(page, "Back").click();
  expect((await cancelled).ok()).toBe(true);
  expect(await page.locator(":focus").textContent()).toContain("Connect a server");

  await page.keyboard.press("Enter");
  await button(page, "Connect").waitFor();
  await page.getByLabel("Address").fill("half an addr");
  const answered = page.waitForResponse((response) => response.request().postDataJSON()?.type === "connect");
  release();
  await (await answered).finished();
  await page.keyboard.type("ess", { delay: 100 });
  expect(await page.getByLabel("Address").inputValue()).toBe("half an address");
  expect(await page.getByText(/^Connected\./).count()).toBe(0);

  await button(page, "Back").click();
  await button(page, "Change test").click();
  await button(page, "Back").click();
  expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Change test");
});

test("another service starts with no key and no error, and Back returns the focus", async () => {
  const { page, provider } = await openApp({ settings: null, provider: { api_key: "sk-right" } });
  await page.getByRole("button", { name: "Paste an API key" }).click();
  await page.getByText("Use another address").click();
  await page.getByLabel("Address").fill(`${provider.address}/v1`);
  const key = page.getByLabel("API key", { exact: true });
  await key.fill("sk-wrong");
  await key.press("Enter");
  await page.locator(".problem-error").waitFor();
  await page.getByLabel("Service").focus();
  await page.keyboard.press("ArrowDown");
  expect(await key.inputValue()).toBe("");
  expect(await page.locator(".problem-error").count()).toBe(0);
  expect(await page.locator("select:focus").count()).toBe(1);
  await button(page, "Back").click();
  expect(await page.locator(":focus").textContent()).toContain("Paste an API key");
});

test("two Ollama servers are told apart by their addresses", async () => {
  const [desk, attic] = [await startProvider(), await startProvider()];
  const { page } = await openApp({
    settings: ollamaAt("desk", desk.address) + ollamaAt("attic", attic.address),
  });
  const labelOf = ({ address }: { address: string }) => `Ollama (${new URL(address).host})`;
  await page.locator(".model-button").click();
  await page.getByRole("group", { name: labelOf(desk) }).waitFor();
  await page
    .getByRole("group", { name: labelOf(attic) })
    .getByRole("option")
    .click();
  await expect.poll(() => page.locator(".model-button").textContent()).toContain(labelOf(attic));
  await page.locator(".model-button").click();
  await page.getByRole("group", { name: labelOf(desk) }).waitFor();
  await audit(page, "two-servers");
  await button(page, "Model settings").click();
  await page
    .locator(`optgroup[label="${labelOf(desk)}"]`)
    .first()
    .waitFor({ state: "attached" });
  await page.getByRole("tab", { name: "Providers" }).click();
  await button(page, `Remove ${labelOf(desk)}`).waitFor();
});
