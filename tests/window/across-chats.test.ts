import { expect, test } from "vitest";
import { smallTalk, writeExport } from "../support/exports";
import { settingsFor, startProvider } from "../support/provider";
import { openWindow } from "./app";
import { ENTER } from "./webdriver";

const SAID = "My daughter has a peanut allergy, so we keep them out of the house.";

test("after an import and a yes, a new chat knows of the allergy, and cites the chat that it is from", async () => {
  const provider = await startProvider();
  const { driver, desktop, say } = await openWindow({
    settings: settingsFor(provider, "[recall]\noffer = true"),
  });
  await driver.click("Import chats");
  await driver.click("Choose a file");
  const chats = [
    { title: "School lunches", messages: smallTalk(80).with(20, SAID), at: Date.parse("2024-03-14T12:00") },
    { title: "Kitchen", messages: smallTalk(20) },
  ];
  await desktop.pickFile("Choose an export", writeExport(chats));
  await driver.find("[role=dialog] p", "will go to whichever provider answers");
  await driver.press("Turn it on");
  await driver.find("[role=dialog] p", "Every chat can now recall");
  await driver.press("Done");

  await driver.press("New chat", ".sidebar-top button");
  await provider.script({ text: "A sponge with no peanuts." });
  await say("a cake for my daughter, you know about her allergy");
  await driver.press("The model was shown");
  const [turn] = await provider.requests("turn");
  for (const part of [SAID, "School lunches"]) expect(JSON.stringify(turn?.prompt)).toContain(part);
  await driver.find(".recalled-item", "My daughter");
  expect(await driver.text(".recalled-origin")).toMatch(/School lunches · You · .*2024/);
  await desktop.screenshot("across-chats");

  await driver.press("My daughter", ".recalled-item");
  await driver.find("h1", "School lunches");
  const marked = () => [...(CSS.highlights.get("cited") ?? [])].map(String).join();
  await expect.poll(() => driver.evaluate(marked)).toContain("peanut allergy");
  await driver.press("Back to the reply");
  await driver.find(".row[data-last] p", "A sponge with no peanuts.");
});

test("a chat is dragged into a project", async () => {
  const { driver, say } = await openWindow({ settings: settingsFor(await startProvider()) });
  await say("Shelves");
  await driver.find(".session-open", "2 messages");
  await driver.press("New project");
  await driver.type("[role=dialog] input", `Flat${ENTER}`);
  const over = async (title: string) => {
    await driver.find(".session-open", title);
    const { x, y } = await driver.evaluate((wanted: string) => {
      const row = [...document.querySelectorAll(".session-open")].find((it) =>
        it.textContent.includes(wanted),
      );
      return row?.getBoundingClientRect().toJSON();
    }, title);
    return { type: "pointerMove", x: Math.round(x + 40), y: Math.round(y + 10) };
  };
  const [project, chat] = [await over("Flat"), await over("Shelves")];
  const moves = [chat, { type: "pointerDown", button: 0 }, project, { type: "pause", duration: 500 }];
  const actions = [...moves, { ...project, x: project.x + 5 }, { type: "pointerUp", button: 0 }];
  await driver.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  await driver.find("[data-sonner-toast]", "Moved “Shelves” to “Flat”");
});
