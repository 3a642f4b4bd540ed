import { expect, test } from "vitest";
import { writeScratchFile } from "../support/exports";
import { startHub } from "../support/hub";
import { openApp } from "./app";
import { audit } from "./audit";
import { button, say } from "./shell";

test("a server that is already running is one click from a reply, with the model that was chosen", async () => {
  const { page, provider } = await openApp({
    settings: null,
    provider: {
      protocols: ["ollama"],
      models: [
        { id: "first", window: 8192 },
        { id: "second", window: 8192 },
      ],
    },
    discover: ({ address }) => `ollama=${address}`,
  });
  await page.getByLabel("Model on Ollama").selectOption("second");
  await audit(page, "welcome-found");
  await button(page, "Use Ollama").click();
  await page.locator(".chat-pane textarea:focus").waitFor();
  await page.keyboard.type("Hello\n");
  await page
    .getByRole("main")
    .getByText(/^Reply \d+\.$/)
    .waitFor();
  expect(await provider.requests("turn")).toMatchObject([{ protocol: "ollama", model: "second" }]);
});

test("a wrong key is refused, and with no keychain the right one is kept until the app closes", async () => {
  const { page, provider, openedLinks } = await openApp({
    settings: null,
    provider: { api_key: "sk-right" },
  });
  await page.getByText("No Ollama, LM Studio or llama-server is running here.").waitFor();
  await audit(page, "welcome");
  await page.getByRole("button", { name: "Paste an API key" }).click();
  await page.getByText("subscription is not an API key").waitFor();
  await page.getByLabel("Service").selectOption({ label: "Anthropic" });
  await button(page, "Get a key from Anthropic").click();
  expect(await openedLinks()).toEqual([expect.stringMatching(/^https:/)]);
  await audit(page, "welcome-key");

  await page.getByText("Use another address").click();
  await page.getByLabel("Address").fill(provider.address);
  const key = page.getByLabel("API key", { exact: true });
  await key.fill("sk-wrong");
  await key.press("Enter");
  await page.locator(".problem-error").getByText(/key/i).first().waitFor();
  await key.fill(" sk-right ");
  await key.press("Enter");
  await button(page, "Keep the key until I close the app").waitFor();
  await audit(page, "welcome-no-keychain");
  await button(page, "Keep the key until I close the app").click();
  await say(page, "Hello");
  await page
    .getByRole("main")
    .getByText(/^Reply \d+\.$/)
    .waitFor();
  expect(await provider.requests("turn")).toMatchObject([{ protocol: "anthropic", key: "sk-right" }]);
});

test("a server is connected by its address, after one that is down is explained", async () => {
  const { page, provider } = await openApp({ settings: null });
  await page.getByRole("button", { name: "Connect a server" }).click();
  await page.getByLabel("Service").selectOption({ label: "Another server" });
  await page.getByLabel("Address").fill("http://127.0.0.1:0/v1");
  await button(page, "Connect").click();
  await page.locator(".problem-error").waitFor();
  await audit(page, "welcome-server");
  await page.getByLabel("Address").fill(`${provider.address}/v1`);
  await button(page, "Connect").click();
  await say(page, "Hello");
  await page
    .getByRole("main")
    .getByText(/^Reply \d+\.$/)
    .waitFor();
});

test("a download starts only when asked, shows progress, and can be cancelled and deleted", async () => {
  const hub = await startHub({ "model-Q8_0.gguf": Buffer.alloc(8_000_000) }, { stalling: true });
  const { page, willPick } = await openApp({ settings: null, env: { HF_ENDPOINT: hub.address } });
  await page.getByRole("button", { name: "Run a model on this computer" }).click();
  const row = page.getByRole("listitem").filter({ hasText: "Qwen3 0.6B" });
  await row.waitFor();
  expect(hub.requests).toEqual([]);

  await row.getByRole("button", { name: "Download" }).click();
  await row.getByText(/Downloading: .* of 8 MB/).waitFor();
  await audit(page, "welcome-download");
  await row.getByRole("button", { name: "Cancel" }).click();
  await row.getByRole("button", { name: "Resume" }).waitFor();
  await row.getByRole("button", { name: "Delete" }).click();
  await button(page, "Delete").click();

  hub.stop();
  await row.getByRole("button", { name: "Download" }).click();
  await row.getByRole("alert").getByText("could not be reached").waitFor();
  await willPick(writeScratchFile("holiday.gguf", "not a model at all"));
  await button(page, "Use a GGUF file").click();
  await page.getByRole("alert").getByText(/GGUF/).waitFor();
  await audit(page, "welcome-download-failed");
});
