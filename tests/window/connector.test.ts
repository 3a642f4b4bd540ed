import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startHub } from "../support/hub";
import { built, required, scratchFolder, silenced, start } from "../support/programs";
import { openWindow } from "./app";

const GRANITE = "ibm-granite/granite-4.0-350m";
const FILES = [
  "config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "chat_template.jinja",
  "model.safetensors",
];
const SLOWLY = 5 * 60_000;

test("the built-in model calls a real connector once it is allowed, and answers from the result", async (context) => {
  context.skip(!process.env.THROUGHLINE_TEST_SLOW, "needs a large download: scripts/test --slow");
  const granite = required(context, "Granite", process.env.THROUGHLINE_TEST_GRANITE);
  const programs = required(context, "the real connectors", process.env.THROUGHLINE_TEST_CONNECTORS);
  const hub = await startHub(
    Object.fromEntries(FILES.map((name) => [name, readFileSync(join(granite, name))])),
  );
  const dataDir = scratchFolder();
  writeFileSync(
    join(dataDir, "settings.toml"),
    `model = "local/${GRANITE}"
providers.local.kind = "built-in"
connectors.clock.command = ${JSON.stringify(join(programs, "mcp-server-time"))}
appearance.improve_titles = false
meaning.offer = false`,
  );
  const args = ["--data-dir", dataDir, "download", GRANITE];
  const download = silenced(start(built("throughline-cli"), args, { HF_ENDPOINT: hub.address }));
  await expect.poll(() => download.exitCode, { timeout: SLOWLY }).toBe(0);

  const { driver, desktop, say, cli } = await openWindow({ dataDir });
  await say("What time is it in Tokyo?");
  await driver.find("button", "Allow once", SLOWLY);
  expect(await driver.text()).toContain("Asia/Tokyo");
  await desktop.screenshot("connector-question");
  await driver.press("Allow once");
  await driver.find("[data-role=assistant] .markdown", "", SLOWLY);
  await driver.find(".composer button", "Compact", SLOWLY);
  await driver.press("from clock");
  await desktop.screenshot("connector-answer");

  const timeline = await cli("timeline", (await cli("list"))[0].id);
  const { result } = timeline.find((row: { end?: string }) => row.end === "done");
  const [, minutes] = result.match(/T\d\d(:\d\d)/);
  expect(timeline.at(-1).text).toContain(minutes);
});
