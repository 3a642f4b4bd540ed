import { expect, test } from "vitest";
import { writeScratchFile } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, composer, held, press, replied, requestOf, row } from "./chat";
import { button, chatRow, chatsNamed, openTitle, say } from "./shell";

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Runs in the page. */
function paste(box: Element, { text, png }: { text?: string; png?: string }) {
  const clipboardData = new DataTransfer();
  if (text) clipboardData.setData("text/plain", text);
  const bytes = Uint8Array.from(atob(png ?? ""), (char) => char.charCodeAt(0));
  if (png) clipboardData.items.add(new File([bytes], "sketch.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}

test("Enter sends once, Shift+Enter breaks the line, and an IME's Enter does neither", async () => {
  const app = await openApp({ settings: "[appearance]\nimprove_titles = true" });
  const { page, provider } = app;
  await provider.script({ purpose: "title", text: "Two lines" });
  const box = composer(page);
  await box.pressSequentially("first");
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await box.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await box.press("Shift+Enter");
  await box.pressSequentially("second");
  const request = await requestOf(app, () => box.press("Enter").then(() => box.press("Enter")));
  expect(request).toContain("first\nsecond");
  expect(await box.inputValue()).toBe("");
  await expect.poll(() => openTitle(page)).toBe("Two lines");
  await expect.poll(() => page.locator(".row").count()).toBe(2);
});

test("a draft moves the meter as it is typed, and survives another chat and a restart", async () => {
  const app = await openApp({ chats: chatsNamed("First", "Second") });
  const { page } = app;
  const used = async () => Number(await page.getByRole("meter").getAttribute("aria-valuenow"));
  const before = await used();
  const draft = "An unfinished thought. ".repeat(40);
  await composer(page).fill(draft);
  await expect.poll(used).toBeGreaterThan(before + 100);
  expect(await page.getByRole("meter").getAttribute("aria-valuetext")).toMatch(
    /^Memory \d+% full. Compacts at 90%$/,
  );

  await chatRow(page, "Second").click();
  await expect.poll(() => composer(page).inputValue()).toBe("");
  await chatRow(page, "First").click();
  await expect.poll(() => composer(page).inputValue()).toBe(draft);
  await app.restart();
  await expect.poll(() => composer(page).inputValue()).toBe(draft);
  expect(JSON.stringify(await app.provider.requests())).not.toContain("unfinished");
});

test("messages typed during a reply are queued, and go out in order while another chat is open", async () => {
  const app = await openApp({ chats: chatsNamed("First", "Second") });
  const { page, provider } = app;
  await provider.script({ text: "Slow going", hold_after: 1 });
  await say(page, "one");
  await held(app);
  const queue = page.getByRole("list", { name: "Queued messages" }).getByRole("listitem");
  for (const message of ["two", "never mind", "three"]) {
    await say(page, message);
    await queue.getByText(message).waitFor();
  }
  await audit(page, "chat-queue");
  await press(queue.nth(1), "Remove from the queue");
  await queue.getByText("never mind").waitFor({ state: "detached" });
  await chatRow(page, "Second").click();
  await provider.release();
  const asked = async () =>
    (await provider.requests("turn")).map(({ prompt }) => prompt.messages.at(-1)?.text);
  await expect.poll(asked).toEqual(["one", "two", "three"]);
});

test("/compact takes a focus, shows its steps, can be cancelled, and queues what is typed meanwhile", async () => {
  const app = await openApp({ chats: chatOf(100) });
  const { page, provider } = app;
  const slowly = { purpose: "summary", text: "They chose tiles.", hold_after: 1 };
  await provider.script(slowly);
  await say(page, "/compact the grout colour");
  await page
    .getByRole("main")
    .getByText(/Compacting, step 1 of \d/)
    .waitFor();
  await held(app);
  expect(JSON.stringify(await provider.requests("summary"))).toContain("the grout colour");
  await audit(page, "chat-compacting");
  await button(page, "Cancel").click();
  await expect.poll(async () => (await provider.requests()).at(-1)?.progress).toBe("abandoned");
  await provider.script(slowly);
  await button(page, "Compact").click();
  expect(await page.locator(".epoch-map-mark").count()).toBe(0);

  await held(app);
  const request = await requestOf(app, async () => {
    await say(page, "And now?");
    await page.getByText("Queued", { exact: true }).waitFor();
    await provider.release();
  });
  expect(request).toContain("They chose tiles.");
});

test("a failed turn keeps the message and offers Retry, and a wait is shown", async () => {
  const app = await openApp();
  const { page, provider } = app;
  await provider.script({ fail: "quota" });
  await say(page, "Are you there?");
  await page.getByRole("alert").getByRole("button", { name: "Open Settings" }).waitFor();
  await button(page, "What the provider said").click();
  await audit(page, "chat-failed");

  await provider.script({ fail: { rate_limit: { retry_after_seconds: 2 } } }, { text: "Here." });
  await button(page, "Retry").click();
  await page.getByText(/asked for a pause. Trying again in \d second/).waitFor();
  await replied(page, "Here.");
  await expect.poll(() => page.locator(".bubble").allTextContents()).toEqual(["Are you there?"]);
});

test("files are attached by picker, drop and paste, with their size", async () => {
  const app = await openApp({ settings: "[providers.test.models.strict]\nvision = false" });
  const { page } = app;
  await composer(page).waitFor();
  await app.willPick([writeScratchFile("quote.txt", "The sink costs 640 euros.")]);
  await button(page, "Attach").click();
  await page
    .getByRole("listitem")
    .filter({ hasText: /quote.txtless than a page/ })
    .waitFor();
  await composer(page).and(page.locator(":focus")).waitFor();
  await app.drop(writeScratchFile("wrong.md", "Not this one."));
  await button(page, "Remove wrong.md").click();
  await composer(page).evaluate(paste, { png: PNG });
  await page.getByText("This model cannot see pictures").waitFor();
  await audit(page, "chat-attaching");

  const request = await ask(app, "What does it cost?");
  expect(request).toContain("640 euros");
  expect(request).not.toContain("Not this one");
  await row(page, 0).getByText("quote.txt").waitFor();
  await press(row(page, 0), "View sketch.png");
  await page.getByRole("dialog").getByRole("img", { name: "sketch.png" }).waitFor();
});

test("a paste far over the window folds in the composer, asks first, and is read in parts", async () => {
  const app = await openApp();
  const { page, provider } = app;
  const text = Array.from({ length: 2500 }, (_, index) => `Clause ${index} binds the tenant.`).join("\n");
  await composer(page).fill("What binds me?");
  await composer(page).evaluate(paste, { text });
  await page.getByText(/^[\d,]+ characters$/).waitFor();
  expect(await composer(page).inputValue()).toBe("What binds me?");
  await composer(page).press("Enter");
  const question = page.getByRole("alertdialog");
  await expect.poll(() => question.textContent()).toMatch(/Steps\d+Time.*minute.*Cost/);
  await audit(page, "chat-read-in-parts");
  await press(question, "Cancel");
  await page.locator(".folded-text").waitFor();
  expect(await provider.requests("summary")).toEqual([]);

  await composer(page).press("Enter");
  await requestOf(app, () => press(question, "Read it in parts"));
  const read = JSON.stringify(await provider.requests("summary"));
  for (const part of ["Clause 0 ", "Clause 2499 ", "What binds me?"]) expect(read).toContain(part);
  await expect.poll(() => page.locator(".folded-text").count()).toBe(0);
});
