import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { button, openSettings } from "./shell";

/** A search service that takes one key, and keeps the keys that it was shown. */
async function startService() {
  const keys: unknown[] = [];
  const server = createServer(({ headers }, response) => {
    keys.push(headers.authorization);
    response.statusCode = headers.authorization === "Bearer wrong-key" ? 401 : 200;
    response.end(JSON.stringify({ results: [] }));
  });
  server.on("connect", (_, socket) => {
    keys.push("a tunnel");
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { keys, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("the web goes on only after the person has been told who sees the searches", async () => {
  const service = await startService();
  // Whatever the engine might send to the usual service would reach this test's server instead.
  const proxy = { HTTPS_PROXY: service.address, https_proxy: service.address, NO_PROXY: "", no_proxy: "" };
  const { page, call } = await openApp({ env: proxy });
  const saved = async () => (await call("read_settings", {})).settings.web;
  const question = page.getByRole("dialog", { name: "Let the model use the web?" });
  await openSettings(page, "Web");
  await audit(page, "settings-web");
  await page.getByRole("switch", { name: "Use the web in all chats" }).click();
  await question.getByText("Tavily will see each search").waitFor();
  await audit(page, "web-consent");
  await question.getByText("Use another search service").click();
  await question.getByLabel("Search service").selectOption("brave");
  await question.getByText("Brave Search will see each search").waitFor();
  expect(await button(page, "Use the web").isDisabled()).toBe(true);
  await audit(page, "web-consent-others");
  await button(page, "Cancel").click();
  expect(await saved()).toMatchObject({ enabled: false, search: null });

  await page.getByRole("switch", { name: "Use the web in all chats" }).click();
  await button(page, "Use the web").click();
  await expect.poll(saved).toMatchObject({ enabled: true, search: "tavily" });
  await page.getByText("Searches go to Tavily.").waitFor();
  expect(service.keys).toEqual([]);
});

test("a key is tried before it is kept, stays out of the settings, and can be removed", async () => {
  const { keys, address } = await startService();
  const { page, dataDir } = await openApp({ settings: `[web]\nbase_url = "${address}"` });
  await openSettings(page, "Web");
  const key = page.getByLabel("API key");
  await key.fill("wrong-key");
  await key.press("Enter");
  await page.getByText("Tavily did not accept the key.").waitFor();
  await key.fill(" right-key ");
  await key.press("Enter");
  await button(page, "Keep the key until I close the app").waitFor();
  await audit(page, "settings-web-no-keychain");
  await button(page, "Keep the key until I close the app").click();
  await page.getByText(`Searches go to ${address}.`).waitFor();
  expect(readFileSync(join(dataDir, "settings.toml"), "utf8")).not.toContain("right-key");

  await button(page, "Remove the key").click();
  await button(page, "Remove the key").waitFor({ state: "hidden" });
  expect(keys).toEqual(["Bearer wrong-key", "Bearer right-key", "Bearer right-key", undefined]);
});
