import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, lastRow, press, row, windowOf } from "./chat";
import { button } from "./shell";

const NOTE = "They went over the shelves and the tiles, and agreed to wait for the paint.";

test("chapters lead to their messages, can be corrected, and are named under the reply that was shown them", async () => {
  const chats = [{ title: "Kitchen", messages: smallTalk(400), minutesApart: 90 }];
  const app = await openApp({ chats, ...windowOf(8192) });
  const { page, provider, call } = app;
  const session = app.sessions[0]?.id ?? "";
  const contents = page.getByRole("dialog", { name: "Chapters" });
  const chapter = (words: string) => contents.getByRole("listitem").filter({ hasText: words });

  await button(page, "Chapters").click();
  await chapter("Message 97.").waitFor();
  await press(chapter("Message 97."), /Message 97\./);
  await row(page, 96).locator("[data-sought]").waitFor();
  await contents.waitFor({ state: "detached" });

  await provider.script({
    purpose: "summary",
    always: true,
    text: `So far.\n<chapter-note>${NOTE}</chapter-note>`,
  });
  await call("compact", { session, focus: null, set_aside: true });
  await button(page, "Chapters").click();
  const first = chapter("Message 1.");
  await first.getByText(NOTE).waitFor();
  await press(first, "Edit the note");
  const box = page.getByRole("textbox", { name: "Note on this chapter" });
  await box.press("Escape");
  await press(first, "Edit the note");
  await box.fill("We chose oak.");
  await audit(page, "chapters-editing");
  await press(first, "Save");
  await first.getByText("Edited by you").waitFor();
  await page.keyboard.press("Escape");
  await contents.waitFor({ state: "detached" });

  expect(await ask(app, "Summarize everything so far")).toContain("We chose oak.");
  await press(lastRow(page), /^The model was shown chapters/);
  const item = lastRow(page).locator(".recalled-item").first();
  await expect.poll(() => item.textContent()).toMatch(/^Chapter’s note.*We chose oak\./);
  await item.click();
  await row(page, 0).locator("[data-sought]").waitFor();
  await button(page, "Back to the reply").waitFor();

  await press(row(page, 1), "Hide from the model");
  await button(page, "Chapters").click();
  await first.getByText("The model is not shown this note").waitFor();
  await audit(page, "chapters-withheld");
  await press(first, "Edit the note");
  await press(first, "Undo my edits");
  await first.getByText(NOTE).waitFor();
});
