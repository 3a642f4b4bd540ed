import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { chooseFromMenu, held, replied, requestOf } from "./chat";
import { button, say } from "./shell";

const MISTRAL = [
  { id: "mistral-medium-latest", window: 32_768, in_plan: false },
  { id: "ministral-14b-latest", window: 32_768, shutdown_date: "2031-02-03" },
];

test("a server with no list is connected by a model's name, and the trial is announced", async () => {
  const { page, provider } = await openApp({ settings: null, provider: { lists_models: false } });
  await page.getByRole("button", { name: "Connect a server" }).click();
  await page.getByLabel("Service").selectOption({ label: "Another server" });
  await page.getByText("Connecting asks a model for one word").waitFor();
  await page.getByLabel("Address").fill(provider.address);
  await button(page, "Connect").click();
  await page.locator(".problem-error").waitFor();
  await page.getByLabel(/^Model/).fill("strict");
  await audit(page, "welcome-no-list");
  await button(page, "Connect").click();
  await say(page, "Hello");
  await replied(page, "Reply");
});

test("a free key gets a model that answers, on connecting and after a refusal", async () => {
  const app = await openApp({ settings: null, provider: { models: MISTRAL } });
  const { page, provider } = app;
  await page.getByRole("button", { name: "Paste an API key" }).click();
  await page.getByLabel("Service").selectOption({ label: "Mistral" });
  await page.getByText("Use another address").click();
  await page.getByLabel("Address").fill(`${provider.address}/v1`);
  await page.getByLabel("API key", { exact: true }).fill("a-free-key");
  await button(page, "Connect").click();
  await button(page, "Keep the key until I close the app").click();
  await page.getByText("mistral-medium-latest did not answer, but ministral-14b-latest did").waitFor();

  await page.locator(".model-button").click();
  await page.getByText("will withdraw it on February 3, 2031").waitFor();
  await audit(page, "model-passed-over");
  await page.getByRole("option", { name: "mistral-medium-latest" }).click();
  await page.locator(".model-button").getByText("mistral-medium-latest").waitFor();
  await say(page, "Hello");
  await button(page, "Use ministral-14b-latest").waitFor();
  await audit(page, "not-in-plan");
  await button(page, "Use ministral-14b-latest").click();
  await replied(page, "Reply");
});

test("thinking and writing are chosen for the chat, where its model takes them", async () => {
  const app = await openApp();
  const { page, provider } = app;
  const openChoices = () => chooseFromMenu(page, "Thinking and writing…");
  await openChoices();
  await page.getByText("strict cannot be told how hard to think.").waitFor();
  await button(page, "Cancel").click();

  await provider.script({ text: "Let me see.</think>Good morning to you.", hold_after: 4 });
  await say(page, "Hello");
  await held(app);
  await page.getByRole("main").getByText("Good morning", { exact: true }).waitFor();
  await provider.release();
  await replied(page, "Good morning to you.");

  await openChoices();
  await page.getByRole("radio", { name: "Thoroughly" }).check();
  await page.getByRole("radio", { name: "Precisely" }).check();
  await audit(page, "thinking-and-writing");
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await requestOf(app, () => say(page, "Again"));
  expect((await provider.requests("turn")).at(-1)?.body).toMatchObject({
    reasoning_effort: "high",
    temperature: 0.2,
  });
});
