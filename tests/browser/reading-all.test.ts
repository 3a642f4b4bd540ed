import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, composer, held, lastRow, press, replied, row, windowOf } from "./chat";
import { button } from "./shell";

const OFFER = "Read everything to answer this";
const QUESTION = "What did the plumber quote?";
const FINDING = { purpose: "notes", text: "#3: The plumber quoted 640 euros." };
const messages = smallTalk(200).with(2, "The plumber quoted 640 euros for moving the sink.");
const options = { chats: [{ title: "Kitchen", messages }], ...windowOf(4096) };

test("beside Send it asks first, shows progress, goes on after a restart, and cites", async () => {
  const app = await openApp(options);
  const { page, provider } = app;
  await button(page, "Dismiss").click();
  const question = page.getByRole("alertdialog", { name: `${OFFER}?` });
  await composer(page).fill(QUESTION);
  await button(page, OFFER).click();
  await press(question, "Cancel");
  await expect.poll(() => composer(page).inputValue()).toBe(QUESTION);

  await button(page, OFFER).click();
  await expect.poll(() => question.textContent()).toMatch(/200 messages.*Steps\dTimeAbout.*CostFree/);
  await audit(page, "read-all-question");
  expect(await provider.requests("notes")).toEqual([]);
  await provider.script(FINDING, { purpose: "notes", text: "one two", hold_after: 1 });
  await press(question, "Read everything");
  await page.getByText(/^Reading everything, step 2 of \d$/).waitFor();
  await held(app);
  await press(page.locator(".activity"), "Cancel");
  await button(page, "Go on reading").waitFor();

  await app.restart();
  await provider.script({ text: "It was 640 euros [#1][#8]." });
  await button(page, "Go on reading").click();
  await replied(page, "It was 640 euros [#1].");
  const read = (await provider.requests("notes")).map(({ prompt }) => prompt.messages[0]?.text);
  expect(read.filter((text) => text?.includes("Message 1. "))).toHaveLength(1);
  await press(lastRow(page), "Read 200 of 200 messages");
  await lastRow(page)
    .getByRole("button", { name: /^#1 · You/ })
    .waitFor();
  await audit(page, "read-all-reply");
  await press(lastRow(page), "Show source 1");
  await row(page, 2).locator("[data-sought]").waitFor();
  await button(page, "Back to the reply").waitFor();
});

test("under a reply that relied on recall it gives a new version, and says what was left out", async () => {
  const app = await openApp(options);
  const { page, provider, call, sessions } = app;
  const session = sessions[0]?.id ?? "";
  await button(page, "Dismiss").click();
  const [first] = await call("timeline", { session, from: 0, count: 1, whole: false });
  await call("exclude_entry", { session, entry: first?.id ?? 0, excluded: true });
  await ask(app, QUESTION);

  await press(lastRow(page), OFFER);
  const question = page.getByRole("alertdialog", { name: `${OFFER}?` });
  await expect.poll(() => question.textContent()).toMatch(/199 messages.*Left out: 1 message hidden/);
  await provider.script(FINDING, { text: "It was 640 euros [#1]." });
  await press(question, "Read everything");
  await replied(page, /640 euros.*Read 199 of 199 messagesLeft out: 1 message hidden.*2 of 2/);
  expect(await lastRow(page).getByRole("button", { name: OFFER }).count()).toBe(0);
});
