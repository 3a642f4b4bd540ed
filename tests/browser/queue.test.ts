import { execFileSync } from "node:child_process";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { built } from "../support/programs";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import { ask, composer, held, press, replied, requestOf } from "./chat";
import { holdRequests } from "./delays";
import { button, chatRow, chatsNamed, listed, say } from "./shell";

const queue = (page: Page) => page.getByRole("list", { name: "Queued messages" }).getByRole("listitem");
const bubbles = (page: Page) => page.locator(".bubble").allTextContents();

async function expectQueue(page: Page, ...rows: string[]) {
  const read = (items: Element[]) =>
    items.map(({ children }) => `${children[0]?.textContent}: ${children[1]?.textContent}`);
  await expect.poll(() => queue(page).evaluateAll(read)).toEqual(rows);
}

async function expectAsked({ provider }: App, ...messages: string[]) {
  const asked = async () =>
    (await provider.requests("turn")).map(({ prompt }) => prompt.messages.at(-1)?.text);
  await expect.poll(asked).toEqual(messages);
}

/** Leaves the reply to the first message stalled, with the others behind it. */
async function stall(app: App, first: string, ...behind: string[]) {
  await app.provider.script({ text: "Slow going", hold_after: 1 });
  await say(app.page, first);
  await held(app);
  for (const message of behind) await say(app.page, message);
  // A message can be removed once it is stored.
  await queue(app.page).last().locator("[aria-label='Remove from the queue']:enabled").waitFor();
}

/** Runs in the page. Notes each new state of the person's messages, in the chat and then in the queue. */
function watchMessages() {
  const states: string[] = [];
  new MutationObserver(() => {
    const shown = [...document.querySelectorAll(".bubble, .queue .truncate")];
    const state = shown.map(({ textContent }) => textContent).join(", ");
    if (state !== (states.at(-1) ?? "")) states.push(state);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  return states;
}

test("Enter clears the box at once, and each message is shown once and sent once, in order", async () => {
  const app = await openApp();
  const { page, provider } = app;
  await composer(page).waitFor();
  await provider.script({ text: "One." }, { text: "Two." });
  const states = await page.evaluateHandle(watchMessages);
  const release = await holdRequests(page, "enqueue");
  for (const message of ["first", "second"]) {
    await composer(page).pressSequentially(`${message}\n`);
    expect(await composer(page).inputValue()).toBe("");
  }
  await page.keyboard.type("a third");
  await audit(page, "queue-entered");
  release();
  await page.keyboard.type(" thought", { delay: 30 });
  await replied(page, "Two.");
  expect(await composer(page).inputValue()).toBe("a third thought");
  await requestOf(app, () => page.keyboard.press("Enter"));
  await expectAsked(app, "first", "second", "a third thought");
  expect(await states.jsonValue()).toEqual(["first", "first, second", "first, second, a third thought"]);
});

test("a chat switch and a second Enter send nothing twice, and Enter right after Ctrl+N is kept", async () => {
  const app = await openApp({ chats: chatsNamed("First", "Second") });
  const { page } = app;
  await expect.poll(() => bubbles(page)).toEqual(["A question about First."]);
  const store = await holdRequests(page, "enqueue");
  await say(page, "only once");
  await chatRow(page, "Second").click();
  await expect.poll(() => bubbles(page)).toEqual(["A question about Second."]);
  await chatRow(page, "First").click();
  await page.getByRole("main").getByText("only once").waitFor();
  expect(await composer(page).inputValue()).toBe("");
  await requestOf(app, () => composer(page).press("Enter").then(store));
  await expect.poll(() => bubbles(page)).toEqual(["A question about First.", "only once"]);

  const start = await holdRequests(page, "new_session");
  await page.keyboard.press("Control+n");
  await page.keyboard.type("A new start\nand more");
  await expectQueue(page, "Sending: A new start");
  await audit(page, "queue-starting");
  await requestOf(app, async () => start());
  await expectAsked(app, "only once", "A new start");
  await expect.poll(() => bubbles(page)).toEqual(["A new start"]);
  expect(await composer(page).inputValue()).toBe("and more");
});

test("Stop holds the queue, where a message can be edited, removed or sent", async () => {
  const app = await openApp();
  const { page } = app;
  await stall(app, "one", "two", "reword me", "never mind");
  await button(page, "Stop").click();
  await expectQueue(page, ...["two", "reword me", "never mind"].map((words) => `Held after Stop: ${words}`));
  await audit(page, "queue-stopped");
  await press(queue(page).nth(2), "Remove from the queue");
  await press(queue(page).nth(1), "Take back to edit");
  await expect.poll(() => composer(page).inputValue()).toBe("reword me");
  await requestOf(app, () => page.keyboard.type(" now\n"));
  await expectQueue(page, "Held after Stop: two");
  await expectAsked(app, "one", "reword me now");
  await requestOf(app, () => button(page, "Send now").click());
  await expectQueue(page);
  await expectAsked(app, "one", "reword me now", "two");
});

test("a failure holds the queue and marks the chat, also across a restart", async () => {
  const app = await openApp({ chats: chatsNamed("First", "Second") });
  const { page, provider } = app;
  const mark = chatRow(page, "First").getByText("Reply failed");
  await stall(app, "one", "two", "three");
  await provider.script({ fail: "quota" });
  await provider.release();
  await mark.waitFor();
  await expectQueue(page, "Held after a failure: three");
  await app.restart();
  await mark.waitFor();
  await button(page, "Retry").waitFor();
  await expectQueue(page, "Held after a failure: three");
  await audit(page, "queue-failed");
  await provider.script({ text: "Two." }, { text: "Three." });
  await button(page, "Retry").click();
  await replied(page, "Three.");
  await mark.waitFor({ state: "detached" });
  await expectAsked(app, "one", "two", "two", "three");
});

test("a restart holds the queue, and answering a question about another message leaves it held", async () => {
  const app = await openApp();
  const { page, provider } = app;
  await stall(app, "one", "two");
  await app.restart();
  await expectQueue(page, "Held since the app closed: two");
  await audit(page, "queue-restarted");
  await say(page, "Each clause binds the tenant. ".repeat(1500));
  await requestOf(app, () => press(page.getByRole("alertdialog"), "Read it in parts"));
  await expectQueue(page, "Held since the app closed: two");
  expect(await requestOf(app, () => button(page, "Send now").click())).toMatch(/two$/);
  expect(await provider.requests("turn")).toHaveLength(3);
});

test("a refused message stays in the queue, and those that could not be stored come back", async () => {
  const app = await openApp();
  const { page, call } = app;
  await composer(page).waitFor();
  await call("change_setting", { key: ["instructions"], value: "Be brief. ".repeat(5000) });
  await say(page, "Hello");
  await expectQueue(page, "Held after a failure: Hello");
  await expect.poll(() => page.getByText("leave no room for messages").count()).toBe(1);
  await expect.poll(() => bubbles(page)).toEqual([]);
  await audit(page, "queue-refused");
  await call("change_setting", { key: ["instructions"], value: "" });
  await requestOf(app, () => button(page, "Send now").click());
  await expect.poll(() => page.getByText("leave no room for messages").count()).toBe(0);

  await page.route("**/request", (route) =>
    route.request().postDataJSON().type === "enqueue" ? route.abort() : route.fallback(),
  );
  const fail = await holdRequests(page, "enqueue");
  await composer(page).pressSequentially("first\nsecond\nthird");
  fail();
  await expect.poll(() => composer(page).inputValue()).toBe("first\n\nsecond\n\nthird");
  await page.locator("[data-sonner-toast]").waitFor();
  await expectQueue(page);
  await expect.poll(() => bubbles(page)).toEqual(["Hello"]);
  await expectAsked(app, "Hello");
});

test("the list follows a turn and the command line without being read again", async () => {
  const app = await openApp({ chats: chatsNamed("First", "Second") });
  const { page } = app;
  await chatRow(page, "Second").click();
  await expect.poll(() => bubbles(page)).toEqual(["A question about Second."]);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.postDataJSON()?.type));
  await ask(app, "Once more");
  await expect.poll(() => listed(page)).toEqual(["Second", "First"]);

  const run = (...words: string[]) =>
    execFileSync(built("throughline-cli"), ["--data-dir", app.dataDir, ...words], { encoding: "utf8" });
  run("send", run("new").trim(), "From the terminal");
  await expect.poll(() => listed(page)).toEqual(["From the terminal", "Second", "First"]);
  expect(requests).toContain("enqueue");
  expect(requests).not.toContain("list_sessions");

  await button(page, "Trash").click();
  await button(page, "Back to chats").press("Enter");
  await expect.poll(() => page.locator(".session-open:focus").textContent()).toContain("Second");
});
