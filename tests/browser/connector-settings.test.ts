import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { built } from "../support/programs";
import { openApp } from "./app";
import { audit } from "./audit";
import { button, openSettings } from "./shell";

const state = (page: Page, words: string) => page.getByRole("status").getByText(words).waitFor();

async function paste(page: Page, pasted: string) {
  await page.getByLabel("Its address or its JSON").fill(pasted);
  await button(page, "Continue").click();
}

/** A connector that wants a sign-in, which its page grants at once. */
async function startService(): Promise<string> {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams: query, origin } = new URL(`http://${request.headers.host}${request.url}`);
    const body = await text(request);
    const send = (json: object) =>
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(json));
    if (pathname === "/.well-known/oauth-authorization-server") {
      const endpoints = ["authorization", "token", "registration"].map((it) => [
        `${it}_endpoint`,
        `${origin}/${it}`,
      ]);
      return send({ issuer: origin, ...Object.fromEntries(endpoints) });
    }
    if (pathname === "/registration") return send({ client_id: "app", redirect_uris: [] });
    if (pathname === "/token") return send({ access_token: "granted", token_type: "Bearer" });
    if (pathname === "/authorization") {
      const location = `${query.get("redirect_uri")}?code=1&state=${query.get("state")}`;
      return response.writeHead(302, { location }).end();
    }
    if (pathname !== "/mcp" || request.method !== "POST") return response.writeHead(404).end();
    if (request.headers.authorization !== "Bearer granted") {
      return response.writeHead(401, { "www-authenticate": "Bearer" }).end();
    }
    const { id, method } = JSON.parse(body);
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: "2025-11-25",
        capabilities: {},
        serverInfo: { name: "s", version: "1" },
      },
      "tools/list": { tools: [{ name: "agenda", title: "Read the agenda", inputSchema: {} }] },
    };
    if (results[method]) return send({ jsonrpc: "2.0", id, result: results[method] });
    return response.writeHead(id === undefined ? 202 : 400).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

test("pasted connectors are shown whole before they run, then set up and removed", async () => {
  const { page, dataDir, restart } = await openApp();
  const log = join(dataDir, "shed.log");
  const settings = () => readFileSync(join(dataDir, "settings.toml"), "utf8");
  const tools = [
    { name: "inventory", description: "Lists what is in the shed." },
    { name: "search", schema: { properties: { $filter: {} } } },
  ];
  const shed = {
    command: built("mock-connector"),
    args: [JSON.stringify({ log, tools })],
    env: { SHED_KEY: "<YOUR_KEY>" },
    autoApprove: ["inventory"],
  };
  await openSettings(page, "Connectors");
  await paste(page, "{ not json");
  await page.getByText("That is neither a web address nor a connector’s JSON").waitFor();
  await paste(page, JSON.stringify({ mcpServers: { shed, attic: { command: "no-such-program" } } }));
  await page.getByLabel("Your value for <YOUR_KEY>").fill("key-of-the-shed");
  expect(await page.locator("pre").textContent()).toMatch(/^SHED_KEY=•••\n.*mock-connector.*\$filter/);
  await page.getByText("are left out: autoApprove").waitFor();
  await button(page, "Add and run").click();
  await button(page, "Keep them until I close the app").waitFor();
  await audit(page, "connector-review");
  expect(existsSync(log)).toBe(false);
  await button(page, "Keep them until I close the app").click();
  await page.getByRole("heading", { name: "Add connector 2 of 2" }).waitFor();
  await button(page, "Add and run").click();
  await page.getByText("Running · 1 tool").waitFor();
  await page.getByText("Has a problem").waitFor();
  await audit(page, "connectors");

  await button(page, "Open attic").click();
  await page.getByText("needs the program no-such-program, which was not found").waitFor();
  await button(page, "Remove").click();
  await page.getByRole("heading", { name: "Remove attic?" }).waitFor();
  await button(page, "Remove").click();
  await button(page, "Open shed").click();
  await page.getByText("Models are not offered the tool “search”.").waitFor();
  await page.getByLabel("Permission for inventory").selectOption("Allow");
  await expect.poll(settings).toContain('allow = ["inventory"]');
  expect(settings()).not.toMatch(/attic|key-of-the-shed/);
  await audit(page, "connector");

  await restart();
  await openSettings(page, "Connectors");
  await page.getByText("Starts when needed · 1 tool").waitFor();
  await button(page, "Open shed").click();
  await button(page, "Start").click();
  await page.getByText("secret SHED_KEY is not in the keychain").waitFor();
  await page.getByLabel("New value for SHED_KEY").fill("key-of-the-shed");
  await audit(page, "connector-secret");
  await button(page, "Save").click();
  await button(page, "Keep them until I close the app").click();
  await state(page, "Running");
});

test("a connector is added by its address, and opens the browser only when asked to", async () => {
  const [{ page, openedLinks }, address] = await Promise.all([openApp(), startService()]);
  await openSettings(page, "Connectors");
  await paste(page, address);
  await page.getByLabel("Name").fill("Calendar");
  await button(page, "Add and connect").click();
  await state(page, "Needs you to sign in");
  expect(await openedLinks()).toEqual([]);
  await button(page, "Sign in").click();
  await page.getByText("Finish signing in in your browser.").waitFor();
  await audit(page, "connector-signing-in");
  await expect.poll(openedLinks).toHaveLength(1);
  const [opened = ""] = await openedLinks();
  expect(await (await fetch(opened)).text()).toContain("go back to Throughline");
  await page.getByLabel("Permission for Read the agenda").waitFor();
  await page.getByText("you stay signed in only until you close the app").waitFor();

  await button(page, "Sign out").click();
  await button(page, "Connect").click();
  await state(page, "Needs you to sign in");
});
