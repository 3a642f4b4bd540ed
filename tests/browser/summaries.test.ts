import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, chooseFromMenu, compactTo, composer, memoryPanel, press } from "./chat";
import { button } from "./shell";

const sessionOf = ({ sessions }: App) => sessions[0]?.id ?? "";

test("Redo and Undo ask before they replace an edited summary, and it can be had back", async () => {
  const app = await openApp({ chats: chatOf(100) });
  const { page } = app;
  const divider = await compactTo(app, "They settled on terrazzo.");
  await press(divider, "Edit");
  await divider.getByRole("textbox").fill("They settled on walnut.");
  await press(divider, "Save");
  await divider.getByText("Edited by you").waitFor();

  const question = page.getByRole("alertdialog");
  await press(divider, "Redo");
  await press(divider, "Write it again");
  await question.getByText("Replace your edited summary?").waitFor();
  await press(question, "Write it again");
  await divider.getByText("Edited by you").waitFor({ state: "detached" });
  await press(divider, "Other versions (1)");
  await audit(page, "chat-summary-versions");
  await press(divider.locator(".summary-version", { hasText: "walnut" }), "Go back to this version");
  await divider.getByText(/step · Edited by you/).waitFor();

  await press(divider, "Undo");
  await press(question, "Cancel");
  await press(divider, "Undo");
  await press(question, "Undo");
  await button(page, "Compact").waitFor();
  await page.locator(".divider[data-undone]").waitFor();
  await app.restart();
  await press(divider, /^Undone: Compacted/);
  await audit(page, "chat-summary-undone");
  await press(divider, "Bring it back");
  await page.locator(".divider:not([data-undone])").waitFor();
  expect(await ask(app, "Which wood?")).toContain("They settled on walnut.");
});

test("Undo asks about a summary that was carried over", async () => {
  const { page } = await openApp({ chats: chatOf(20) });
  await chooseFromMenu(page, "Continue in a new chat");
  const divider = page.locator(".divider");
  await press(divider, /^Carried over/);
  await press(divider, "Undo");
  await page.getByRole("alertdialog", { name: "Undo the summary that was carried over?" }).waitFor();
});

test("the panel shows the summary, and counts recall as the exact request does", async () => {
  const messages = smallTalk(150).with(3, "The plumber quoted 640 euros.");
  const app = await openApp({ chats: [{ title: "Kitchen", messages }] });
  const { page } = app;
  await compactTo(app, "They talked it over.");
  await button(page, "Memory").click();
  const panel = memoryPanel(page);
  await press(panel, "Read the summary");
  await panel.getByText("They talked it over.").waitFor();

  const text = "What did the plumber quote?";
  await composer(page).fill(text);
  const { sent_tokens, used_tokens } = await app.call("preview", {
    session: sessionOf(app),
    text,
    attachments: [],
  });
  const sent = `${sent_tokens.toLocaleString("en-US")} tokens`;
  await press(panel, "What fills it, in tokens");
  await panel.getByText(`${sent} would be sent`).waitFor();
  expect(await panel.textContent()).toContain(
    `Looked up for this message${(sent_tokens - used_tokens).toLocaleString("en-US")}`,
  );
  await audit(page, "chat-memory-recall");
  await press(panel, "Show the exact request");
  await page.getByRole("dialog").getByText(`about ${sent}`).waitFor();
  await page.locator(".request-part[data-kind=recalled]", { hasText: "640 euros" }).waitFor();
});

test("a memory limit is named as the reason, and summarizing what it set aside claims no saving", async () => {
  const app = await openApp({ chats: chatOf(150) });
  const { page } = app;
  const session = sessionOf(app);
  const { options } = await app.call("describe_session", { session });
  await app.call("set_chat_options", { session, options: { ...options, memory_limit: 2048 } });
  await page.getByText("This chat is longer than its memory limit of about 3 pages").waitFor();
  await app.call("summarize_set_aside", { session });
  await page.locator(".reduced-warning").waitFor({ state: "detached" });
  await page.locator(".epoch-map-mark").last().click();
  await expect
    .poll(() => page.locator(".divider").last().textContent())
    .toMatch(/^Set-aside messages summarized · \d+ messages$/);

  await app.call("change_setting", { key: ["instructions"], value: "Be brief. ".repeat(800) });
  await page.getByText("This does not fit in this chat’s memory limit").waitFor();
});
