import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { smallTalk, writeExport } from "../support/exports";
import { startHub } from "../support/hub";
import { required } from "../support/programs";
import { startProvider } from "../support/provider";
import { openWindow, type RealWindow } from "./app";
import { startDesktop } from "./desktop";
import { startOllama } from "./servers";
import { ENTER } from "./webdriver";

const REAL_MODEL_MS = 10 * 60_000;

/** Waits until the chat ends with a finished reply to this message. */
async function expectReplyTo({ driver }: RealWindow, message: string) {
  const lastTwo = () =>
    driver.evaluate(() =>
      [...document.querySelectorAll<HTMLElement>("article[data-role]")]
        .slice(-2)
        .map((row) => [row.dataset.role, row.textContent]),
    );
  await expect.poll(lastTwo, { timeout: REAL_MODEL_MS, interval: 1000 }).toEqual([
    ["user", expect.stringContaining(message)],
    ["assistant", expect.anything()],
  ]);
  expect(await driver.text("main")).not.toContain("Retry");
}

async function converse(window: RealWindow, message: string) {
  await window.say(message);
  await expectReplyTo(window, message);
}

test("with Ollama running, a first reply takes one click", async (context) => {
  const window = await openWindow({ env: { THROUGHLINE_DISCOVER: `ollama=${await startOllama(context)}` } });
  await window.driver.find("button", "Use Ollama");
  await window.desktop.screenshot("welcome");
  await window.driver.click("Use Ollama");
  await window.driver.type(".chat-pane textarea:focus", `Name the capital of France in one word.${ENTER}`);
  await expectReplyTo(window, "capital of France");
  await window.desktop.screenshot("first-reply");
});

test("a key survives a restart through the Secret Service, and is nowhere in the data folder", async () => {
  const key = "sk-only-for-the-keychain";
  const provider = await startProvider({ api_key: key });
  const desktop = await startDesktop();
  await desktop.startKeychain();
  const window = await openWindow({ desktop });
  await window.driver.click("Connect a server");
  await window.driver.click("Another server", "option");
  await window.driver.type("form input[inputmode=url]", `${provider.address}/v1`);
  await window.driver.type("input[type=password]", key + ENTER);
  await window.driver.find(".chat-pane textarea");

  await window.restart();
  await converse(window, "Hello again");
  expect(await provider.requests("turn")).toMatchObject([{ key }]);
  const files = readdirSync(window.dataDir, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files.map(({ name }) => name)).toContain("settings.toml");
  expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(key))).toEqual([]);
});

test("with no server: download, chat, compact, and with the hub gone reopen an over-window chat", async (context) => {
  const folder = required(context, "THROUGHLINE_TEST_SAFETENSORS", process.env.THROUGHLINE_TEST_SAFETENSORS);
  const hub = await startHub(
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))])),
  );
  const window = await openWindow({ env: { HF_ENDPOINT: hub.address } });
  await window.driver.click("Run a model on this computer");
  await window.driver.click("Download SmolLM2");
  await window.driver.find("[role=progressbar]");
  await window.desktop.screenshot("download");
  await window.driver.find(".chat-pane textarea", "", REAL_MODEL_MS);
  hub.stop();

  // A small window and short replies keep this quick on two cores.
  await window.driver.click("Settings");
  await window.driver.type(".field-inline:nth-of-type(3) input", `2048${ENTER}`);
  await window.driver.find("p", "048, or about 3 pages. Set by you");
  await window.driver.type(".field-inline:nth-of-type(4) input", `64${ENTER}`);
  await window.driver.find("p", "Now 64");
  await window.desktop.screenshot("settings");
  await window.driver.click("Close");

  await converse(window, "What is the capital of France?");
  await converse(window, `Read these notes and say OK. ${smallTalk(20).join(" ")}`);
  await converse(window, "Name one colour.");
  await window.driver.click("Compact", "main button");
  await window.driver.find(".divider[data-kind=manual]", "", REAL_MODEL_MS);

  await window.cli(
    "import",
    writeExport([{ title: "Kitchen", messages: smallTalk(300), at: Date.now() - 60 * 60_000 }]),
  );
  await window.restart();
  await window.driver.find(".divider[data-kind=manual]");
  await window.driver.click("Kitchen", ".session-open");
  await window.driver.find(".reduced-warning", "Nothing was deleted");
  await converse(window, "Say hello.");
  await window.desktop.screenshot("built-in");
});
