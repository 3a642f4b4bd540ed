import { expect, test } from "vitest";
import { smallTalk, writeExport } from "../support/exports";
import { inView, scrollBack, scrollBy } from "../support/timeline";
import { openWindow } from "./app";
import { startLlamaServer } from "./servers";
import { ENTER } from "./webdriver";

const SLOWLY = 5 * 60_000;
const NOTES = "We measured the wall, compared three kinds of tile, and asked the joiner for a price. ".repeat(
  16,
);

test("on a real 2,048-token model a chat compacts, reopens whole, and a long import carries on", async (context) => {
  context.skip(!process.env.THROUGHLINE_TEST_SLOW, "takes minutes: scripts/test --slow");
  const settings = `model = "local/smollm2"
[providers.local]
kind = "openai-chat"
base_url = "${await startLlamaServer(context)}/v1"
models.smollm2.max_output_tokens = 48
[compaction]
summary_max_tokens = 96
prepare_in_background = false
[appearance]
improve_titles = false`;
  const app = await openWindow({ settings });
  const timeline = async () => app.cli("timeline", (await app.cli("list"))[0].id);
  const dividers = async () => (await timeline()).flatMap((item: { kind?: string }) => item.kind ?? []);
  async function chat(message: string, position: number) {
    // Typing so much key by key would take longer than the reply.
    await app.driver.type(".chat-pane textarea", " ");
    await app.driver.evaluate((message) => document.execCommand("insertText", false, message), message);
    await app.driver.type(".chat-pane textarea", ENTER);
    await app.driver.find(`[data-position="${position + 1}"][data-role=assistant] .markdown`, "", SLOWLY);
    await app.driver.find(".composer button", "Compact");
  }

  let length = 0;
  do {
    await chat(`Day ${length / 2 + 1}. ${NOTES}What comes next?`, length);
    length += 2;
    expect(length, "messages without a compaction").toBeLessThan(20);
  } while ((await dividers()).length === 0);
  await chat(`The last day. ${NOTES}`, length);
  await app.driver.click("Compact", ".composer button");
  await app.driver.find(".divider[data-kind=manual]", "Compacted", SLOWLY);
  expect(await dividers()).toEqual(["auto", "manual"]);

  await app.restart();
  await app.driver.click("Compacted", ".divider[data-kind=manual] button");
  await app.desktop.screenshot("llama-server");
  await app.driver.evaluate(scrollBack, 10);
  await app.driver.evaluate(scrollBy, -100_000);
  expect(await app.driver.evaluate(inView, 0)).toBe(true);
  expect(await app.driver.text('[data-position="0"]')).toContain("Day 1.");

  await app.cli("import", writeExport([{ title: "A long one", messages: smallTalk(1000) }]));
  await app.driver.click("A long one", ".session-open");
  await app.driver.find("[role=alert]", "Nothing was deleted");
  await chat("Where were we?", 1000);
  expect(await dividers()).toEqual(["resume_slice"]);
});
