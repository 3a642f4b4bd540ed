import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { settingsFor, startProvider } from "../support/provider";
import { openWindow } from "./app";
import { ENTER } from "./webdriver";

test("pin, exclude, edit, redo and undo each change the next request, and survive a restart", async () => {
  const provider = await startProvider();
  const messages = [...smallTalk(90), "The budget is fourteen thousand.", "The door code is swordfish."];
  const app = await openWindow({ settings: settingsFor(provider), chats: [{ title: "Kitchen", messages }] });
  let turns = 0;
  async function nextRequest(): Promise<string> {
    await provider.script({ text: `Answer ${++turns}.` });
    await app.say("Next?");
    await app.driver.find(".row[data-last] p", `Answer ${turns}.`);
    return JSON.stringify((await provider.requests("turn")).at(-1)?.prompt);
  }
  async function onDivider(action: string) {
    await app.driver.click("", ".epoch-map-mark");
    await app.driver.find(".divider");
    if (!(await app.driver.text(".divider-card"))) await app.driver.click("Compacted", ".divider button");
    await app.driver.click(action, ".divider-card button");
  }

  await app.driver.click("Pin to memory", '[data-position="90"] button');
  await app.driver.find(".message-status", "Pinned");
  await app.driver.click("Hide from the model", '[data-position="91"] button');
  await app.driver.find('[data-position="91"][data-state=excluded]');
  await provider.script({ purpose: "summary", always: true, text: "They chose oak." });
  await app.driver.click("Compact", ".composer button");
  await onDivider("Edit");
  await app.driver.type(".divider textarea", " Then walnut.");
  await app.driver.click("Save");
  await app.driver.find(".divider-footer", "Edited by you");
  await app.restart();
  const edited = await nextRequest();
  expect(edited).toContain("They chose oak. Then walnut.");
  expect(edited.match(/fourteen thousand/g)).toHaveLength(1);
  expect(JSON.stringify(await provider.requests())).not.toContain("swordfish");

  await provider.script({ purpose: "summary", always: true, text: "The tiles are green." });
  await onDivider("Redo");
  await app.driver.type(".divider textarea", `only the colours${ENTER}`);
  await app.driver.click("Write it again", "[role=alertdialog] button");
  await expect.poll(() => provider.requests("summary").then(JSON.stringify)).toContain("only the colours");
  await app.driver.find(".composer button", "Compact");
  await app.restart();
  const redone = await nextRequest();
  expect(redone).toContain("The tiles are green.");
  expect(redone).not.toContain("walnut");

  await onDivider("Undo");
  await expect.poll(() => app.driver.text(".divider")).toContain("Undone");
  await app.restart();
  const undone = await nextRequest();
  expect(undone).not.toMatch(/green|walnut|swordfish/);
  expect(undone).toContain("Message 2. ");
  expect(undone.match(/fourteen thousand/g)).toHaveLength(1);
});
