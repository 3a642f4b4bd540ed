import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, chooseFromMenu, press, replied, row, windowOf } from "./chat";
import { button, say } from "./shell";

const LONGER = "This chat is longer than strict can read at once";

test("a chat over the window warns before the first prompt, until it is dismissed", async () => {
  const app = await openApp({ ...windowOf(4096), chats: chatOf(400) });
  const { page, provider } = app;
  const warning = page.getByRole("alert").filter({ hasText: LONGER });
  expect(await warning.textContent()).toMatch(/The oldest \d+ messages were set aside.*Nothing was deleted/);
  await press(warning, "Show me");
  await press(page.locator(".divider"), /^Set aside/);
  await audit(page, "chat-reduced");

  await app.restart();
  await warning.waitFor();
  await ask(app, "Still there?");
  await press(warning, "Dismiss");
  await warning.waitFor({ state: "detached" });
  await app.restart();
  await row(page, 401).waitFor();
  expect(await warning.count()).toBe(0);

  await button(page, "Memory").click();
  await page.getByRole("button", { name: /^Summarize them/ }).click();
  await page.getByRole("alertdialog").getByText("Steps").waitFor();
  expect(await provider.requests("summary")).toEqual([]);
  await button(page, "Summarize").click();
  await page.getByText("Set aside, not yet summarized").waitFor({ state: "detached" });
  expect(JSON.stringify(await provider.requests("summary"))).toContain("Message 1. ");
});

test("the warning offers a model that fits, and a memory limit acts as the window", async () => {
  const models = [
    { id: "strict", window: 4096 },
    { id: "large", window: 64_000 },
  ];
  const { page } = await openApp({ provider: { models }, chats: chatOf(400) });
  await page.getByText(LONGER).waitFor();
  await page.getByRole("button", { name: /^strict · / }).click();
  await page.getByRole("option", { name: "large" }).waitFor();
  await page
    .getByText("reads up to about 7 pages at once (4,096 tokens). The server reported this figure.")
    .waitFor();
  await audit(page, "chat-models");
  await page.keyboard.press("Escape");
  await button(page, "Use large, which fits it all").click();
  await page.locator(".reduced-warning").waitFor({ state: "detached" });
  await expect.poll(() => page.locator(".epoch-map-mark").count()).toBe(0);

  await chooseFromMenu(page, "Memory limit");
  await page.getByLabel("Most tokens to send").fill("3000");
  await audit(page, "chat-memory-limit");
  await page.keyboard.press("Enter");
  await page.getByText("This chat is longer than its memory limit of about 5 pages").waitFor();
});

test("a chat over the trigger says that it will compact, and then does", async () => {
  const app = await openApp({ settings: "[compaction]\ntrigger = 0.6", chats: chatOf(160) });
  const notice = app.page.getByText("Older messages will be summarized before the next reply");
  await notice.waitFor();
  await audit(app.page, "chat-compaction-required");
  expect(await ask(app, "Carry on")).toContain("Summary");
  expect(await notice.count()).toBe(0);
});

test("with compaction off a long chat is refused in plain words, keeps the message, and Compact lifts it", async () => {
  const { page } = await openApp({ settings: "[compaction]\nenabled = false", chats: chatOf(400) });
  const refusal = page.getByRole("alert").filter({ hasText: "does not fit" });
  await press(refusal, "Show the figures");
  await refusal.getByText("Too much by").waitFor();
  await row(page, 399).waitFor();
  await audit(page, "chat-budget-exceeded");

  await say(page, "Kept for later");
  await page.getByText("Held after a failure").waitFor();
  await press(refusal, "Compact");
  await page.locator(".epoch-map-mark").waitFor();
  await refusal.waitFor({ state: "detached" });
  await button(page, "Send now").click();
  await replied(page, "Reply");
  expect(await row(page, 400).textContent()).toContain("Kept for later");
});

test("a cap on tokens per minute offers a memory limit", async () => {
  const { page, provider, call, sessions } = await openApp({
    ...windowOf(32_000),
    chats: chatOf(400),
  });
  await provider.configure({ tokens_per_minute: 8000 });
  await say(page, "One more");
  await page.getByRole("button", { name: /^Limit memory to about \d+ pages and retry/ }).click();
  await replied(page, "Reply");
  const { options } = await call("describe_session", { session: sessions[0]?.id ?? "" });
  expect(options.memory_limit).toBeLessThanOrEqual(8000);
});
