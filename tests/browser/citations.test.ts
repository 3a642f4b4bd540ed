import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { smallTalk, writeScratchFile } from "../support/exports";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import {
  ask,
  compactTo,
  composer,
  held,
  lastRow,
  memoryPanel,
  press,
  requestOf,
  row,
  windowOf,
} from "./chat";
import { holdRequests } from "./delays";
import { button, chatRow, say } from "./shell";

const FACT = "The plumber quoted 640 euros for moving the sink.";

/** The marked words, and whether their start is on screen. */
function marked(page: Page) {
  return page.evaluate(() => {
    const view = document.querySelector(".timeline-scroller")?.getBoundingClientRect();
    const [range] = CSS.highlights.get("cited") ?? [];
    if (!view || !(range instanceof Range)) return { words: "", inView: false };
    const { top } = range.getBoundingClientRect();
    return { words: String(range), inView: top >= view.top && top < view.bottom - 40 };
  });
}

const lettersOf = (text: string) => text.replace(/\(https:[^)]*\)|[^\p{L}\p{N}]/gu, "");

/** The source of the passage that the last reply cites first. */
async function firstCited({ call, sessions }: App, source: string): Promise<string> {
  const session = sessions[0]?.id ?? "";
  const { length } = await call("describe_session", { session });
  const [reply] = await call("timeline", { session, from: length - 1, count: 1, whole: false });
  const passage = reply?.recalled[0]?.passage;
  return Buffer.from(source).subarray(passage?.start, passage?.end).toString();
}

async function openFirstCitation(page: Page, named: RegExp) {
  await press(lastRow(page), /^The model was shown/);
  const item = lastRow(page).locator(".recalled-item").first();
  expect(await item.textContent()).toMatch(named);
  await item.click();
  await expect.poll(async () => (await marked(page)).inView).toBe(true);
}

test("a citation opens a long message at its very words, in Markdown or as typed, and leads back", async () => {
  const paragraph =
    "## Déjà vu\n\n- Ничего **нового** 😀, [又一次](https://example.org/nothing).\n- `nothing` here\n\n";
  const code = "```\nlet nothing = 1;\n```\n\nSo $x^2 + y$ holds.\n\n";
  const reply = `${paragraph.repeat(900)}${code}${paragraph.repeat(15)}A **heron** stood there.\n\n${paragraph.repeat(300)}`;
  const filler = "Ничего нового 😀 не сказано. ".repeat(300);
  const typed = `${filler}An otter swam by. ${filler}`;
  const messages = smallTalk(400).with(10, typed).with(31, reply);
  const app = await openApp({ chats: [{ title: "River", messages }], ...windowOf(8192) });
  const { page } = app;
  await button(page, "Dismiss").click();

  for (const [animal, source, who] of [
    ["heron", reply, /^Reply · .* · part of a message/],
    ["otter", typed, /^You · .* · part of a message/],
  ] as const) {
    await ask(app, `Tell me where we first met that ${animal}, if you remember`);
    await openFirstCitation(page, who);
    const { words } = await marked(page);
    expect(words).toContain(animal);
    expect(lettersOf(words)).toBe(lettersOf(await firstCited(app, source)));
    await audit(page, `citation-${animal}`);

    await button(page, "Back to the reply").click();
    const chosen = lastRow(page).locator(".recalled-item[aria-current]");
    await expect.poll(() => chosen.evaluate((item) => item === document.activeElement)).toBe(true);
    expect(await button(page, "Back to the reply").count()).toBe(0);
  }
});

test("a passage of a document is shown with its surroundings", async () => {
  const app = await openApp({ chats: [{ title: "River", messages: smallTalk(4) }] });
  const { page, call } = app;
  const session = app.sessions[0]?.id ?? "";
  const filler = "Rien à signaler dans ce paragraphe, où tout est déjà dit.\n".repeat(600);
  const notes = `${filler}The kingfisher dived.\n${filler}`;
  const { id } = await call("attach_file", { session, path: writeScratchFile("notes.txt", notes) });
  await call("send", { session, text: "My notes.", attachments: [id], replacing: null, wait: true });
  await call("send", { session, text: "Thanks.", attachments: [], replacing: null, wait: true });
  await call("compact", { session, focus: null, set_aside: false });

  await ask(app, "Tell me where we first met that kingfisher, if you remember");
  await press(lastRow(page), /^The model was shown/);
  await lastRow(page).locator(".recalled-item", { hasText: "notes.txt · part of a file" }).first().click();
  const words = (await page.locator(".file-text mark").textContent()) ?? "";
  expect(words).toBe((await firstCited(app, notes)).trim());
  expect((await page.locator(".file-text").textContent())?.length).toBeGreaterThan(words.length + 600);
  await audit(page, "citation-document");
});

test("a long list starts short", async () => {
  const messages = Array.from({ length: 900 }, (_, index) => (index < 200 ? `Walrus ${index}.` : "Hm, yes."));
  const app = await openApp({ chats: [{ title: "Zoo", messages }] });
  const { page, call } = app;
  const session = app.sessions[0]?.id ?? "";
  await call("compact", { session, focus: null, set_aside: false });
  const replies = (await call("timeline", { session, from: 0, count: 400, whole: false })).filter(
    ({ role }) => role === "assistant",
  );
  const wishes = { wanted: replies.map(({ id }) => id), unwanted: [] };
  await call("set_chat_options", {
    session,
    options: { ...(await call("describe_session", { session })).options, recall: false },
  });
  await requestOf(app, () => call("enqueue", { session, text: "Count them.", attachments: [], wishes }));
  await press(lastRow(page), /^The model was shown \d{3} excerpts/);
  const items = lastRow(page).locator(".recalled-item");
  await expect.poll(() => items.count()).toBe(5);
  await audit(page, "citation-list");
  await press(lastRow(page), /^Show more/);
  await expect.poll(() => items.count()).toBe(30);
});

test("the panel lists what the draft would recall, never as current when it is not, and leaves any out", async () => {
  const messages = smallTalk(150).with(3, FACT).with(41, "The plumber is called Ada.");
  const app = await openApp({ chats: [{ title: "Kitchen", messages }] });
  const { page } = app;
  let asked = 0;
  page.on("request", (request) => {
    if (request.postData()?.includes("recall_for_draft")) asked += 1;
  });
  await compactTo(app, "They talked it over.");
  await composer(page).fill("Which plumber?");
  await page.waitForTimeout(800);
  expect(asked, "while the panel is closed").toBe(0);
  await button(page, "Memory").click();
  const panel = memoryPanel(page);
  const found = panel.locator(".draft-recall-found");
  const leftOut = panel.locator(".draft-recall-left-out");
  await panel.getByText("would be shown to the model").waitFor();

  const release = await holdRequests(page, "recall_for_draft");
  await composer(page).fill("Who was the plumber, and what did she quote?");
  expect(await found.getAttribute("aria-busy")).toBe("true");
  expect(await panel.textContent()).not.toContain("would be shown to the model");
  release();
  await panel.getByText("would be shown to the model").waitFor();

  for (const words of ["called Ada", "640 euros"]) {
    await press(found.getByRole("listitem").filter({ hasText: words }), "Leave out");
    await leftOut.getByText(words).waitFor();
  }
  await press(leftOut.getByRole("listitem").filter({ hasText: "called Ada" }), "Put back");
  await found.getByText("called Ada").waitFor();
  await page.getByText("Leaving out 1 excerpt").waitFor();
  await audit(page, "citation-panel");

  const request = await requestOf(app, () => composer(page).press("Enter"));
  expect([request.includes("called Ada"), request.includes("640 euros")]).toEqual([true, false]);
  await leftOut.waitFor({ state: "detached" });
  expect(await ask(app, "What did the plumber quote?")).toContain("640 euros");
});

test("an old message is used in the next reply, across chats, a restart and the queue", async () => {
  const long = "A paragraph of the second chapter, which goes on.\n\n".repeat(900);
  const chats = [
    { title: "Kitchen", messages: smallTalk(400).with(1, FACT).with(3, long) },
    { title: "Garden", messages: smallTalk(2), at: Date.now() - 60_000 },
  ];
  const app = await openApp({ chats, ...windowOf(8192) });
  const { page, provider } = app;
  const use = "Use in the next reply";
  const chips = page.getByRole("list", { name: "For the next reply" });
  await button(page, "Dismiss").click();
  expect(await lastRow(page).getByRole("button", { name: use }).count(), "it is word for word").toBe(0);
  await page.locator(".timeline-scroller").press("Home");
  await press(row(page, 1), use);
  await press(row(page, 3), use);
  await chips.getByText("Only part of it fits").waitFor();
  await audit(page, "citation-chips");
  await ask(app, "Shorten it.");
  await page.getByText("The model is not shown all of a message that you chose").waitFor();
  await page.locator(".timeline-scroller").press("Home");
  await press(row(page, 1), use);
  await press(row(page, 3), use);
  await press(row(page, 3), "Hide from the model");
  await chips.getByText("It is hidden from the model").waitFor();
  await press(chips.getByRole("listitem").last(), "Do not use in the next reply");
  expect(await row(page, 3).getByRole("button", { name: use }).count(), "it is hidden").toBe(0);

  await chatRow(page, "Garden").click();
  await chips.waitFor({ state: "detached" });
  await chatRow(page, "Kitchen").click();
  await chips.getByText(FACT).waitFor();
  await app.restart();
  await chips.getByText(FACT).waitFor();

  await provider.script({ text: "Once upon a time there was", hold_after: 3 });
  const session = app.sessions.find(({ title }) => title === "Kitchen")?.id ?? "";
  await app.call("send", { session, text: "Tell a story.", attachments: [], replacing: null, wait: false });
  await held(app);
  await say(page, "Thanks!");
  const queued = page.getByRole("listitem").filter({ hasText: "Using 1 earlier message" });
  await chips.waitFor({ state: "detached" });
  await press(queued, "Take back to edit");
  await chips.getByText(FACT).waitFor();
  await composer(page).press("Enter");
  await queued.waitFor();
  await page.locator(".timeline-scroller").press("End");
  expect(await requestOf(app, () => provider.release())).toContain(FACT);
  expect(await ask(app, "Thanks!")).not.toContain(FACT);
});
