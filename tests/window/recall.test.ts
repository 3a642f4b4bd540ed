import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { smallTalk, writeExport } from "../support/exports";
import { startEmbeddingHub } from "../support/hub";
import { settingsFor, startProvider } from "../support/provider";
import { openWindow } from "./app";

const SAID = "My daughter cannot eat peanuts, she swells up at once.";

test("an imported chat answers a paraphrase by meaning, and its label and its facts lead to the marked passage", async (context) => {
  const [provider, hub] = await Promise.all([startProvider(), startEmbeddingHub(context)]);
  const settings = settingsFor(provider, "[meaning]\noffer = true");
  const { driver, desktop, dataDir, say } = await openWindow({ settings, env: { HF_ENDPOINT: hub.address } });
  await driver.click("Import chats");
  await driver.click("Choose a file");
  const messages = smallTalk(230)
    .with(40, SAID)
    .with(2, "Please never use bullet points.")
    .with(10, "The kitchen will be grey.")
    .with(60, "Actually, the kitchen will be green.");
  await desktop.pickFile("Choose an export", writeExport([{ title: "Home", messages, minutesApart: 500 }]));
  await driver.press("Download", "[role=dialog] button");
  await driver.find("[data-sonner-toast]", "Finding by meaning is on");
  await driver.press("Open", "[role=dialog] li:first-child button");
  await driver.press("Memory", "header button");
  await driver.find("p", "by their words and their meaning", 5 * 60_000);

  await provider.script({ text: "Leave out peanuts." });
  await say("Which food is my child allergic to?");
  await driver.press("The model was shown");
  const [turn] = await provider.requests("turn");
  expect(JSON.stringify(turn?.prompt)).toContain(SAID);
  await driver.find(".recalled-item", "My daughter");
  await desktop.screenshot("recalled");

  await driver.press("My daughter", ".recalled-item");
  const marked = () => [...(CSS.highlights.get("cited") ?? [])].map(String).join();
  await expect.poll(() => driver.evaluate(marked)).toContain("cannot eat peanuts");
  await desktop.screenshot("cited");
  await driver.press("Back to the reply");
  await driver.find(".row[data-last] p", "Leave out peanuts.");

  expect(JSON.stringify(turn?.prompt)).toContain("- Please never use bullet points.");
  await driver.find(".fact-source", "was grey");
  await driver.press("Please never use bullet points.", ".fact-source");
  await expect.poll(() => driver.evaluate(marked)).toBe("Please never use bullet points.");
  await desktop.screenshot("facts");

  await driver.press("Settings", ".sidebar button");
  await driver.press("About me", "[role=tab]");
  await driver.find(".suggestions button", "From “Home”");
  const suggested = await driver.text(".suggestions li:first-child p");
  await driver.press("Add", ".suggestions li:first-child button");
  await expect.poll(() => readFileSync(join(dataDir, "settings.toml"), "utf8")).toContain(suggested);
});
