import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { smallTalk, writeExport } from "../support/exports";
import { built, scratchFolder, start } from "../support/programs";
import { settingsFor, startProvider } from "../support/provider";
import { openWindow } from "./app";

test("an export is imported, its longest chat opens with a warning, and an old message is recalled", async () => {
  const fact = "The plumber quoted 640 euros for moving the sink.";
  const provider = await startProvider({ models: [{ id: "strict", window: 2048 }] });
  const { driver, desktop, say } = await openWindow({ settings: settingsFor(provider) });
  await driver.click("Import chats");
  await driver.click("Choose a file");
  const chats = [
    { title: "Lease", messages: smallTalk(4) },
    { title: "Kitchen renovation", messages: smallTalk(1200).with(10, fact), minutesApart: 90 },
  ];
  await desktop.pickFile("Choose an export", writeExport(chats));
  await driver.find("h3", "Imported 2 chats");
  await desktop.screenshot("import-report");
  await driver.click("Open", "[role=dialog] li:first-child button");
  await driver.find(".reduced-warning", "Nothing was deleted");
  expect(await provider.requests("turn")).toEqual([]);

  await say("What did the plumber quote?");
  await driver.press("The model was shown");
  await driver.find(".recalled-item", "The plumber quoted");
  expect(JSON.stringify(await provider.requests("turn"))).toContain(fact);
  await desktop.screenshot("recall");
});

test("there is one window, which has native menus, stays on its page and remembers its size", async () => {
  const window = await openWindow();
  const { desktop, driver, dataDir } = window;
  const second = start(built("throughline"), ["--data-dir", dataDir], {
    ...desktop.env,
    THROUGHLINE_DISCOVER: "",
  });
  expect(await once(second, "exit")).toEqual([0, null]);

  await desktop.run("xdotool", "key", "F10", "sleep", "0.5", "key", "Left", "sleep", "0.5");
  await desktop.screenshot("menu");
  await desktop.run("xdotool", "key", "Down", "Return");
  await driver.find("[role=dialog]", "Keyboard shortcuts");

  const elsewhere = await startProvider();
  await driver.evaluate((address) => {
    open(address);
    location.href = address;
  }, `${elsewhere.address}/v1/models`);
  const id = await desktop.focus("^Throughline$");
  await desktop.run("xdotool", "windowsize", id, "900", "640");
  const width = () => window.driver.evaluate(() => innerWidth);
  await expect.poll(width).toBe(900);
  expect(await driver.text("h1")).toBe("Welcome to Throughline");
  expect(await elsewhere.requests()).toEqual([]);

  await window.restart();
  await expect.poll(width).toBe(900);
  await desktop.run("xdotool", "key", "ctrl+equal");
  await expect.poll(width).toBe(Math.round(900 / 1.1));
});

test("a data folder that cannot be used is explained in the window, and can be tried again", async () => {
  const dataDir = join(scratchFolder(), "data");
  writeFileSync(dataDir, "a file where the folder should be");
  const { driver, desktop } = await openWindow({ dataDir });
  await driver.find("[role=alert]", "could not open your chats");
  await desktop.screenshot("cannot-open");
  rmSync(dataDir);
  await driver.click("Try again");
  await driver.find("h1", "Welcome to Throughline");
});
