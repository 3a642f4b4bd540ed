import { expect, test } from "vitest";
import { openWindow } from "./app";

test("the caret is where it was left, after a look at another chat and after a restart", async () => {
  const chats = [
    { title: "Recipes", messages: ["Soup?", "Leek."], at: Date.now() - 60_000 },
    { title: "Letter", messages: ["Help me write.", "Gladly."] },
  ];
  const settings = `model = "none/m"
[providers.none]
kind = "openai-chat"
base_url = "http://127.0.0.1:0/v1"`;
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

  // A draft is saved a moment after each key.
  const [{ id }] = await app.cli("list");
  const saved = (session: string) =>
    Reflect.get(window, "__TAURI_INTERNALS__").invoke("request", {
      request: { type: "describe_session", session },
    });
  await expect
    .poll(() => app.driver.evaluate(saved, id))
    .toMatchObject({ draft: { text: "Dear landlord, I am writing" } });
  await app.restart();
  await expect.poll(draft).toBe("Dear landlord, I am writing");
  await type(" today", "Dear landlord, I am writing today");
});
