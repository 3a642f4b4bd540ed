import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { inView } from "../support/timeline";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, chooseFromMenu, compactTo, composer, lastRow, memoryPanel, press, row } from "./chat";
import { button } from "./shell";

test("the panel tells what the model sees, takes notes, and shows the exact request", async () => {
  const app = await openApp({ chats: chatOf(100) });
  const { page, provider } = app;
  const divider = await compactTo(app, "They settled on **terrazzo**.");
  expect(await divider.textContent()).toMatch(
    /Compacted · \d+ messages.*Nothing was deleted.*All \d+ messages were read.*[\d,]+ → [\d,]+ tokens/s,
  );
  await button(page, "Memory").click();
  const panel = memoryPanel(page);
  await expect
    .poll(() => panel.textContent())
    .toMatch(/holds about \d+ pages, and is \d+% full. Room for about \d+ more.*100 messages.*Summarized\d+/);
  expect(await panel.textContent()).not.toMatch(/\d tokens/);
  await press(panel, "What fills it, in tokens");
  expect(await panel.textContent()).toMatch(/\d of [\d,]+ tokens.*Summary\d+/);

  await panel.getByRole("textbox").fill("Prices include VAT.");
  await press(panel, "Pin");
  await panel.locator(".pin", { hasText: "Prices include VAT." }).waitFor();
  await audit(page, "chat-memory");
  await composer(page).fill("Next?");
  await press(panel, "Show the exact request");
  await page.locator(".request-part[data-kind=summary]", { hasText: "terrazzo" }).waitFor();
  expect(await page.locator(".request-part").last().textContent()).toBe("YouNext?");
  await audit(page, "chat-exact-request");
  await page.getByRole("radio", { name: "JSON" }).check();
  const shown = JSON.parse((await page.locator(".exact-request pre").textContent()) ?? "");
  await page.keyboard.press("Escape");
  expect(await ask(app, "Next?")).toContain("Prices include VAT.");
  expect((await provider.requests("turn")).at(-1)?.body).toEqual(shown);

  await composer(page).fill("A very long draft. ".repeat(2000));
  await press(panel, "Show the exact request");
  await page.getByText("so this will change").waitFor();
  await audit(page, "chat-exact-request-before-compaction");
  await page.keyboard.press("Escape");
  await composer(page).fill("");

  await press(panel, "Remove this pin");
  await panel.getByText("Pin a message or a note").waitFor();
  await chooseFromMenu(page, "Fresh start");
  await panel.getByText("Before a fresh start").waitFor();
  expect((await ask(app, "Anew")).trim()).not.toMatch(/VAT|terrazzo|Message \d/);
});

test("a label says what was recalled and jumps to it, until recall is switched off", async () => {
  const messages = smallTalk(150);
  messages[3] = "The plumber quoted 640 euros for moving the sink.";
  const app = await openApp({ chats: [{ title: "Kitchen", messages }] });
  const { page } = app;
  await compactTo(app, "They talked it over.");
  expect(await ask(app, "What did the plumber quote?")).toContain("640 euros");
  await press(lastRow(page), /^The model was shown/);
  await audit(page, "chat-recalled");
  await press(lastRow(page), /whole message The plumber quoted/);
  await expect.poll(() => page.evaluate(inView, 3)).toBe(true);

  await press(row(page, 3), "Hide from the model");
  await page.getByText("A summary was already written from this message").waitFor();
  await press(row(page, 3), "Show to the model again");
  await chooseFromMenu(page, "Look up older messages");
  expect(await ask(app, "Once more, the plumber?")).not.toContain("640 euros");
  expect(await lastRow(page).textContent()).not.toContain("The model was shown");
});
