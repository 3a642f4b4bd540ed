import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/programs";
import { type App, openApp } from "./app";
import { press, row } from "./chat";
import { chatRow, chatsNamed } from "./shell";

async function exportAsMarkdown({ page, willPick }: App, dialogName: string): Promise<string> {
  const path = join(scratchFolder(), "part.md");
  const dialog = page.getByRole("dialog", { name: dialogName });
  await dialog.getByText("Markdown", { exact: true }).click();
  await willPick(path);
  await press(dialog, "Export");
  await page.getByText("Saved part.md").waitFor();
  return readFileSync(path, "utf8");
}

test("the selected chats are exported, and no other", async () => {
  const app = await openApp({ chats: chatsNamed("Alpha", "Bravo", "Charlie") });
  await chatRow(app.page, "Alpha").click();
  await chatRow(app.page, "Charlie").click({ modifiers: ["Control"] });
  await press(app.page.getByRole("region", { name: "Selected chats" }), "Export");
  const saved = await exportAsMarkdown(app, "Export 2 chats");
  expect(saved).toContain("A question about Alpha.");
  expect(saved).toContain("A question about Charlie.");
  expect(saved).not.toContain("Bravo");
});

test("one reply is exported by itself", async () => {
  const app = await openApp({ chats: [{ title: "Sums", messages: ["One?", "First.", "Two?", "Second."] }] });
  await press(row(app.page, 3), "Print or export");
  await app.page.getByRole("menuitem", { name: "Export this reply" }).click();
  const saved = await exportAsMarkdown(app, "Export this reply");
  expect(saved).toContain("Second.");
  expect(saved).not.toMatch(/First\.|Two\?/);
});
