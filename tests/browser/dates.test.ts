import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask } from "./chat";
import { button, openSettings } from "./shell";

test("the model is told the date, which the chat never shows, until that is switched off", async () => {
  const app = await openApp();
  const { page, provider, call } = app;
  const lastBody = async () => JSON.stringify((await provider.requests("turn")).at(-1)?.body);
  await ask(app, "What day is it?");
  expect(await lastBody()).toMatch(/\[It is now \w+day \d+ \w+ \d{4}\]\\n\\nWhat day is it\?/);
  expect(await page.getByText("It is now").count()).toBe(0);

  await openSettings(page, "Memory");
  await audit(page, "settings-dates");
  await page.getByRole("switch", { name: "Tell the model the date" }).click();
  await expect.poll(async () => (await call("read_settings", {})).settings.send_dates).toBe(false);
  await button(page, "Close").click();
  await ask(app, "And now?");
  expect(await lastBody()).toContain("And now?");
  expect(await lastBody()).not.toContain("It is now");
});
