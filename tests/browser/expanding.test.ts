import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, memoryPanel, press } from "./chat";
import { button } from "./shell";

const models = [
  { id: "strict", window: 4096 },
  { id: "o1", window: 200_000 },
];

test("a larger model is offered the messages with their cost, and that can be undone", async () => {
  const app = await openApp({ provider: { models }, chats: chatOf(300) });
  const { page, call, sessions } = app;
  const session = sessions[0]?.id ?? "";
  const warning = page.locator(".reduced-warning");
  await warning.waitFor();
  expect(await ask(app, "Hello")).not.toContain("Message 2. ");

  // The catalog prices it once the test's own server is called OpenAI.
  await call("change_setting", { key: ["providers", "test", "preset"], value: "openai" });
  await call("choose_model", { session, model: "test/o1" });
  const offer = page.getByRole("status").filter({ hasText: "has room to read" });
  expect(await offer.textContent()).toMatch(/the \d+ older messages.*about \$0\.\d+ instead of \$0\.\d+/);
  expect(await warning.count()).toBe(0);
  await audit(page, "chat-expansion-offer");

  await press(offer, "Show it everything");
  await page.getByText(/^Each message now costs about/).waitFor();
  await page.locator(".epoch-map-mark").waitFor({ state: "detached" });
  await app.restart();
  expect(await ask(app, "Go on")).toContain("Message 2. ");

  await button(page, "Memory").click();
  await memoryPanel(page)
    .getByText(/^You brought back/)
    .waitFor();
  await audit(page, "chat-expanded");
  await press(memoryPanel(page), "Undo bringing them back");
  await memoryPanel(page).getByRole("button", { name: "Show it everything" }).waitFor();
  expect(await offer.count()).toBe(0);
  expect(await ask(app, "Once more")).not.toContain("Message 2. ");
});

test("the model that fits it all is shown it all, also after a turn on the small one", async () => {
  const app = await openApp({ provider: { models }, chats: chatOf(300) });
  await app.page.locator(".reduced-warning").waitFor();
  await app.call("list_models", { refresh: true });
  await ask(app, "Hello");
  await button(app.page, "Use o1, which fits it all").click();
  await app.page.getByText(/^The model reads the \d+ older messages/).waitFor();
  expect(await ask(app, "Go on")).toContain("Message 2. ");
});
