import { expect, test } from "vitest";
import { ON_PAGE_88, writeLease } from "../support/documents";
import { smallTalk } from "../support/exports";
import { settingsFor, startProvider } from "../support/provider";
import { openWindow } from "./app";

test("a question about a 200-page PDF that has left the context leads to its page in one click", async () => {
  const provider = await startProvider();
  const chats = [{ title: "Flat", messages: smallTalk(2) }];
  const { driver, desktop, cli, say } = await openWindow({ settings: settingsFor(provider), chats });
  const [{ id }] = await cli("list");
  await cli("send", id, "Here is my lease.", "--attach", writeLease());
  await cli("send", id, "Thanks.");
  await cli("compact", id);
  await driver.find(".epoch-map-mark");

  await provider.script({ text: "Yes, one." });
  await say("May I have a tortoise?");
  await driver.find(".row[data-last] p", "Yes, one.");
  const prompt = JSON.stringify((await provider.requests("turn")).at(-1)?.prompt);
  expect(prompt).toContain(ON_PAGE_88);
  expect(prompt).not.toContain("Clause 150.1");
  await desktop.screenshot("cited-pages");

  await driver.press("lease.pdf, p. 88", ".cited-files button");
  await driver.find("[role=dialog] h2", "lease.pdf, p. 88");
  await driver.find(".file-text mark", ON_PAGE_88);
  const isMarkInView = () => {
    const [view, mark] = [".file-text", ".file-text mark"].map((selector) =>
      document.querySelector(selector)?.getBoundingClientRect(),
    );
    return Boolean(view && mark && mark.top >= view.top && mark.top < view.bottom);
  };
  await expect.poll(() => driver.evaluate(isMarkInView)).toBe(true);
  await desktop.screenshot("cited-page");
});
