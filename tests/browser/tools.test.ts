import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { built, scratchFolder } from "../support/programs";
import { startWeb } from "../support/web";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, compactTo, composer, lastRow, memoryPanel, press, replied } from "./chat";
import { holdRequests } from "./delays";
import { button, chatRow, chatsNamed, say } from "./shell";

const WITH_TOOLS = "[providers.test.models.strict]\ntools = true\nvision = true";
const PICTURE =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";

const question = (page: Page) => page.getByRole("region", { name: "The model asks for your permission" });
const webSwitch = (page: Page) => page.getByRole("switch", { name: "Use the web" });
const step = (page: Page, line: string) => page.locator(".fold", { hasText: line }).last();
const calling = (...calls: [string, object][]) => ({
  tool_calls: calls.map(([name, given]) => ({ name, arguments: given })),
});

async function answer(page: Page, decision: string) {
  await question(page).getByRole("button", { name: decision, disabled: false }).click();
}

async function opened(page: Page, line: string) {
  await step(page, line).locator(".fold-label").click();
  return step(page, line);
}

/** A connector named Shed, and the arguments of each call that has reached it. */
function shed(config: object, more = "") {
  const log = join(scratchFolder(), "log");
  const [command, argument] = [built("mock-connector"), JSON.stringify({ log, ...config })];
  return {
    settings: `[connectors.Shed]\ncommand = ${JSON.stringify(command)}\nargs = [${JSON.stringify(argument)}]\n${more}`,
    calls() {
      const lines = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
      return lines.map((line) => JSON.parse(line)).flatMap((it) => (it.event === "call" ? it.arguments : []));
    },
  };
}

test("the web is switched on in an empty chat, and a reply shows its steps and sources", async () => {
  const web = await startWeb();
  const app = await openApp({
    settings: `${WITH_TOOLS}\n[web]\nsearch = "searxng"\nbase_url = "${web.address}"`,
  });
  const { page, provider } = app;
  await webSwitch(page).click();
  await expect.poll(() => webSwitch(page).isChecked()).toBe(true);
  expect(await button(page, "Connectors").count()).toBe(0);

  const read = (path: string): [string, object] => ["read_page", { url: `${web.address}/${path}` }];
  await provider.script(
    calling(["web_search", { query: "slow" }]),
    calling(read("weather"), read("?about=my%20diary"), read("missing")),
    { text: "At noon." },
  );
  await say(page, "When is high water?");
  await page.getByText("Searching the web for “slow”…").waitFor();
  await expect.poll(() => web.asked).toEqual(["search"]);
  web.release();
  await question(page).getByText(`${web.address}/weather`).waitFor();
  expect(await question(page).getByRole("button").allTextContents()).toEqual(["Allow once", "Refuse"]);
  await answer(page, "Allow once");
  await question(page).getByText("?about=my diary").waitFor();
  await answer(page, "Refuse");
  await question(page).getByText("/missing").waitFor();
  await answer(page, "Allow once");
  await replied(page, "At noon.");
  expect(web.asked).toEqual(["search", "weather", "missing"]);

  expect(
    (await page.locator(".row").allInnerTexts()).slice(1, -1).map((it) => it.replace(/\s+/g, " ")),
  ).toEqual([
    "Searched the web for “slow”",
    `Read ${web.site}`,
    `Tried to read ${web.site} Refused`,
    `Tried to read ${web.site} Failed`,
  ]);
  const sources = lastRow(page).getByRole("link");
  expect(await sources.count()).toBe(3);
  await press(lastRow(page), "Show 2 more");
  expect(await sources.count()).toBe(5);
  await sources.first().click();
  expect(await app.openedLinks()).toEqual([`${web.address}/weather`]);
  await audit(page, "tools-sources");
  expect(await (await opened(page, "Searched the web")).getByRole("link").count()).toBe(5);
  expect(await (await opened(page, "Failed")).innerText()).toMatch(/404|not found|no such|no page/i);

  await page.evaluate(() => Object.assign(window, { print() {} }));
  await app.chooseMenuItem("print");
  await expect.poll(() => page.locator(".printout").textContent()).toContain(`${web.address}/lighthouse`);

  await app.chooseMenuItem("find-in-chat");
  await page.getByRole("combobox").fill("seven minutes");
  await page.getByRole("option").first().click();
  const found = page.locator(".fold", { has: page.locator(".found-passage") });
  await press(found, "Hide from the model");
  await found.getByText("Hidden from the model").waitFor();
  await audit(page, "tools-steps");
  expect(await ask(app, "And low water?")).not.toContain("seven minutes");
});

test("a model without tools is searched for, and the result is recalled later", async () => {
  const web = await startWeb();
  const app = await openApp({
    settings: `[providers.test.models.strict]\ntools = false\n[web]\nenabled = true\nsearch = "searxng"\nbase_url = "${web.address}"`,
  });
  const { page } = app;
  await ask(app, "Where is the harbour?");
  await step(page, "Searched the web for “Where is the harbour?”").waitFor();
  await webSwitch(page).click();
  await expect.poll(() => webSwitch(page).isChecked()).toBe(false);
  for (const number of [1, 2, 3]) await ask(app, `Note ${number}: ${"plain filler words ".repeat(250)}`);
  await compactTo(app, "They sail.");
  await page.getByRole("region", { name: "Messages" }).press("End");
  await ask(app, "What was found on ferries and the lighthouse?");
  await press(lastRow(page), /^The model was shown/);
  await lastRow(page)
    .locator(".recalled-item", { hasText: /Searched the web.*whole result/ })
    .click();
  await page.locator(".step .cited-text").waitFor();
  await audit(page, "tools-recalled");
  expect(web.asked).toEqual(["search"]);
});

test("a pasted link is read into the draft, also when its chat is left halfway", async () => {
  const web = await startWeb();
  const app = await openApp({ chats: chatsNamed("Sailing", "Baking") });
  const { page } = app;
  await composer(page).fill(`Compare ${web.address}/slow with ${web.address}/missing`);
  await page.getByText("the model gets only its address").waitFor();
  await audit(page, "tools-links");
  expect(web.asked).toEqual([]);

  await button(page, `Read ${web.site}/missing`).click();
  await page.locator("[data-sonner-toast][data-type=error]").waitFor();
  await button(page, `Read ${web.site}/slow`).click();
  await button(page, "Cancel").click();
  await button(page, `Read ${web.site}/slow`).click();
  await chatRow(page, "Baking").click();
  await page.getByText("A question about Baking.").waitFor();
  expect(await page.getByText(`Reading ${web.site}/slow…`).count()).toBe(0);
  await chatRow(page, "Sailing").click();
  await page.getByText(`Reading ${web.site}/slow…`).waitFor();
  expect(await button(page, "Send").isDisabled()).toBe(true);
  await expect.poll(() => web.asked).toEqual(["missing", "slow", "slow"]);
  web.release();
  await page.locator(".composer").getByText(`From the web: ${web.site}`).waitFor();
  expect(await page.locator(".attachment").count()).toBe(1);
  expect(await page.locator(".unread-links button").allTextContents()).toEqual([`Read ${web.site}/missing`]);
  expect(await ask(app, "What does it say?")).toContain("seven minutes past noon");
});

test("a question shows all that would be sent, and only a deliberate answer counts", async () => {
  const connector = shed({ tools: [{ name: "order", text: "Ordered." }] });
  const app = await openApp({ settings: `${WITH_TOOLS}\n${connector.settings}`, time: new Date() });
  const { page, provider } = app;
  const first = {
    to: "gro.elpmaxe\u202e@ann",
    items: [{ name: "rake", urgent: true }],
    note: `${"Leave it by the gate.\n".repeat(40)}The end.`,
  };
  await provider.script(
    calling(["Shed__order", first], ["Shed__order", { item: "hoe" }], ["Shed__order", { item: "twine" }]),
    { text: "All ordered." },
  );
  await page.clock.pauseAt(Date.now() + 60_000);
  await say(page, "Order them");
  await question(page).getByText("Let the model use order from Shed?").waitFor();
  await question(page).getByRole("button", { name: "Allow once" }).click({ force: true });
  await page.clock.resume();
  await question(page).getByRole("button", { name: "Allow once", disabled: false }).waitFor();
  await page.keyboard.press("Enter");
  await page.locator("#announcements").getByText("The model asks for your permission").waitFor();
  const shown = await question(page).innerText();
  for (const part of ["gro.elpmaxeU+202E@ann", "rake", "urgent", "The end.", "Scroll to see"]) {
    expect(shown).toContain(part);
  }
  await audit(page, "tools-question");

  await page.setViewportSize({ width: 720, height: 480 });
  await composer(page).fill("A draft\n".repeat(4));
  for (const control of [button(page, "Refuse"), button(page, "Stop"), webSwitch(page)]) {
    const box = await control.boundingBox();
    expect(box && box.y > 0 && box.y + box.height <= 480 && box.x + box.width <= 720).toBe(true);
  }
  expect(connector.calls()).toEqual([]);
  await composer(page).clear();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await question(page).getByText("hoe").waitFor();
  const allow = question(page).getByRole("button", { name: "Allow once", disabled: false });
  await allow.dispatchEvent("click", { detail: 2 });
  await page.keyboard.press("Enter");
  expect(connector.calls()).toEqual([first]);

  const release = await holdRequests(page, "decide");
  await answer(page, "Always allow");
  await button(page, "Refuse").click({ force: true });
  release();
  await replied(page, "All ordered.");
  expect(connector.calls()).toEqual([first, { item: "hoe" }, { item: "twine" }]);
});

test("a question waits while its chat is left, and a restart runs nothing", async () => {
  const connector = shed(
    { tools: [{ name: "order" }, { name: "dig", delay_ms: 60_000 }] },
    'allow = ["dig"]',
  );
  const app = await openApp({
    settings: `${WITH_TOOLS}\n${connector.settings}`,
    chats: chatsNamed("Garden", "Baking"),
  });
  const { page, provider } = app;
  await provider.script(calling(["Shed__order", { item: "rake" }]), calling(["Shed__dig", {}]));
  await say(page, "Order a rake");
  await question(page).waitFor();
  await chatRow(page, "Baking").click();
  await page.getByText("A question about Baking.").waitFor();
  expect(await question(page).count()).toBe(0);
  await chatRow(page, "Waiting for your answer").click();
  await question(page).getByText("rake").waitFor();

  await app.restart();
  await step(page, "Tried to use order from Shed").getByText("Not run").waitFor();
  expect(await question(page).count()).toBe(0);
  expect(connector.calls()).toEqual([]);

  await say(page, "Dig instead");
  await page.getByText("Using dig from Shed…").waitFor();
  await expect.poll(connector.calls).toEqual([{}]);
  await button(page, "Stop").click();
  await step(page, "Tried to use dig from Shed").getByText("may have taken effect").waitFor();
});

test("a long result opens whole, and many tools show in the memory", async () => {
  const tools = [{ name: "inventory", text: "One rake and one hoe. ", repeat: 2000, picture: PICTURE }];
  const connector = shed({ tools, filler_tools: 60 }, 'allow = ["inventory"]');
  const broken = '[connectors.Attic]\ncommand = "no-such-program-anywhere"';
  const { page, provider } = await openApp({ settings: `${WITH_TOOLS}\n${connector.settings}\n${broken}` });
  await provider.script(calling(["find_tools", { query: "inventory" }]), calling(["Shed__inventory", {}]), {
    text: "Rakes and hoes.",
  });
  await say(page, "What is in the shed?");
  await page.getByText("Attic could not be started").waitFor();
  await replied(page, "Rakes and hoes.");
  const used = await opened(page, "Used inventory from Shed");
  await used.locator(".thumbnail img").waitFor();
  await used.getByText("The model was shown only the start.").waitFor();
  await press(used, "Open the whole result");
  await page.getByRole("dialog", { name: "Used inventory from Shed" }).getByText("One rake").waitFor();
  await page.keyboard.press("Escape");

  await button(page, "Memory").click();
  await memoryPanel(page).getByText("The connectors have 61 tools").waitFor();
  await button(page, "Connectors: 2 switched on").click();
  await audit(page, "tools-menu");
  await page.getByRole("menuitemcheckbox", { name: "Shed" }).click();
  await memoryPanel(page).getByText("The connectors have 61 tools").waitFor({ state: "detached" });
  await page.getByRole("menuitem", { name: "Connector settings…" }).click();
  await page.getByRole("tab", { name: "Connectors", selected: true }).waitFor();
});

test("a project's switches reach its chats, and the web asks first", async () => {
  const web = await startWeb();
  const app = await openApp({
    settings: `[providers.test.models.strict]\ntools = false\n[web]\nbase_url = "${web.address}"\n${shed({}).settings}`,
  });
  const { page } = app;
  await app.call("new_project", { name: "Garden" });
  await chatRow(page, "Garden").click();
  await page.getByRole("switch", { name: "Use Shed" }).click();
  await webSwitch(page).click();
  await press(page.getByRole("dialog"), "Cancel");
  expect(await webSwitch(page).isChecked()).toBe(false);
  expect(web.asked).toEqual([]);
  await webSwitch(page).click();
  await press(page.getByRole("dialog"), "Use the web");
  await expect.poll(() => webSwitch(page).isChecked()).toBe(true);
  await audit(page, "tools-project");

  await press(page.locator(".project-page"), /^New chat/);
  await button(page, "Connectors").click();
  await page.getByText("cannot use connectors").waitFor();
  expect(await page.getByRole("menuitemcheckbox", { name: "Shed" }).isChecked()).toBe(false);
  await page.keyboard.press("Escape");
  expect(await webSwitch(page).isChecked()).toBe(true);
});
