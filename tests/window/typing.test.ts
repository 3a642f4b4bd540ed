import { expect, test } from "vitest";
import { openWindow } from "./app";

const settings = `model = "none/m"
[providers.none]
kind = "openai-chat"
base_url = "http://127.0.0.1:0/v1"`;

test("the caret is where it was left, after a look at another chat and after a restart", async () => {
  const chats = [
    { title: "Recipes", messages: ["Soup?", "Leek."], at: Date.now() - 60_000 },
    { title: "Letter", messages: ["Help me write.", "Gladly."] },
  ];
  const app = await openWindow({ chats, settings });
  const draft = () =>
    app.driver.evaluate(() => document.querySelector<HTMLTextAreaElement>(".chat-pane textarea")?.value);
  // WebDriver's own typing moves the caret to the end first.
  async function type(words: string, expected: string) {
    await app.driver.find(".chat-pane textarea:focus");
    await app.desktop.run("xdotool", "type", words);
    await expect.poll(draft).toBe(expected);
  }

  await app.driver.find(".row p", "Gladly");
  await type("Dear landlord, I am", "Dear landlord, I am");
  await app.driver.click("Recipes", ".session-open");
  await app.driver.find(".row p", "Leek");
  await app.driver.click("Letter", ".session-open");
  await app.driver.find(".row p", "Gladly");
  await type(" writing", "Dear landlord, I am writing");

  await app.restart();
  await expect.poll(draft).toBe("Dear landlord, I am writing");
  await type(" today", "Dear landlord, I am writing today");
});

test("quitting saves the last keys of a draft, and a field that still has the cursor", async () => {
  const app = await openWindow({ chats: [{ title: "Letter", messages: ["Help me.", "Gladly."] }], settings });
  const typed = (box: string) =>
    app.driver.evaluate((box) => document.querySelector<HTMLTextAreaElement>(box)?.value, box);
  async function typeAndQuit(box: string, words: string) {
    await app.driver.evaluate((box) => {
      document.querySelector<HTMLElement>(box)?.focus();
      // As on a slow computer, the page falls behind the keys.
      addEventListener("keydown", () => {
        for (const end = performance.now() + 40; performance.now() < end; );
      });
    }, box);
    await app.desktop.run("xdotool", "type", words);
    await app.restart();
  }
  async function openInstructions() {
    await app.driver.click("Settings");
    await app.driver.click("Instructions", "[role=tab]");
    await app.driver.find(".settings textarea");
  }

  await app.driver.find(".row p", "Gladly");
  await typeAndQuit(".chat-pane textarea", "Dear landlord");
  await expect.poll(() => typed(".chat-pane textarea")).toBe("Dear landlord");

  await openInstructions();
  await typeAndQuit(".settings textarea", "Answer briefly.");
  await openInstructions();
  await expect.poll(() => typed(".settings textarea")).toBe("Answer briefly.");
});
