import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { settingsFor, startProvider } from "../support/provider";
import { openWindow } from "./app";

const NOTE = "They went over the shelves and the tiles, and agreed to wait for the paint.";

test("chapters lead to their messages and answer a broad question, and reading everything cites", async () => {
  const provider = await startProvider();
  const messages = smallTalk(400).with(2, "The plumber quoted 640 euros for moving the sink.");
  const chats = [{ title: "Kitchen", messages, minutesApart: 90 }];
  const { driver, desktop, say, cli } = await openWindow({ settings: settingsFor(provider), chats });
  await provider.script({
    purpose: "summary",
    always: true,
    text: `So far.\n<chapter-note>${NOTE}</chapter-note>`,
  });
  const [{ id }] = await cli("list");
  // The app holds the chat for a moment as it opens it.
  await expect.poll(() => cli("compact", id, "--set-aside").then(Boolean, () => false)).toBe(true);

  await provider.script({ text: "It was all about the kitchen." });
  await say("Summarize everything so far");
  await driver.find(".row[data-last] button", "The model was shown chapters");
  expect(JSON.stringify((await provider.requests("turn")).at(-1)?.prompt)).toContain(NOTE);

  await provider.script(
    { purpose: "notes", text: "#3: The plumber quoted 640 euros." },
    { text: "640 euros [#1]." },
  );
  await driver.press("Read everything to answer this", ".row[data-last] button");
  await driver.find("[role=alertdialog]", "400 messages");
  await desktop.screenshot("read-all-question");
  await driver.press("Read everything", "[role=alertdialog] button");
  await driver.find(".row[data-last] button", "Read 400 of 400 messages");
  await desktop.screenshot("read-all");

  await driver.press("Chapters");
  await driver.find("[role=dialog] li", NOTE);
  await desktop.screenshot("chapters");
  await driver.press("Message 1.", "[role=dialog] li button");
  await driver.find('[data-position="0"] [data-sought]');
});
