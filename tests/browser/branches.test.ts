import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, chooseFromMenu, compactTo, composer, lastRow, press, requestOf, row } from "./chat";
import { button, listed } from "./shell";

test("regenerating, also with another model, and editing make versions to move between", async () => {
  const app = await openApp({ provider: { models: [{ id: "strict" }, { id: "other" }] } });
  const { page, provider } = app;
  await ask(app, "Name a colour");
  const first = await row(page, 1).locator(".markdown").textContent();
  await requestOf(app, () => press(row(page, 1), "Regenerate"));
  await press(row(page, 1), "Regenerate with another model");
  await page.getByRole("option", { name: "other" }).waitFor();
  await audit(page, "chat-regenerate-with");
  await page.getByRole("combobox").fill("oth");
  await requestOf(app, () => page.keyboard.press("Enter"));
  expect((await provider.requests("turn")).map(({ model }) => model)).toEqual(["strict", "strict", "other"]);

  await row(page, 1).getByText("3 of 3").waitFor();
  await press(row(page, 1), "Previous version");
  await row(page, 1).getByText("2 of 3").waitFor();
  await page.keyboard.press("Enter");
  await expect.poll(() => row(page, 1).locator(".markdown").textContent()).toBe(first);

  await press(row(page, 0), "Edit message");
  await page.getByRole("textbox", { name: "Edit message" }).fill("Name a fruit");
  const request = await requestOf(app, () => page.keyboard.press("Enter"));
  expect(request).toContain("Name a fruit");
  expect(request).not.toContain("colour");
  await press(row(page, 0), "Previous version");
  await row(page, 0).getByText("Name a colour").waitFor();
});

test("an edit below the divider buys no summary, and one above it warns and leaves the summary behind", async () => {
  const app = await openApp({ chats: chatOf(100) });
  const { page, provider } = app;
  await compactTo(app, "They settled on terrazzo.");
  await ask(app, "So far so good");
  const passes = (await provider.requests("summary")).length;
  await press(row(page, 100), "Edit message");
  expect(await row(page, 100).textContent()).not.toContain("above a divider");
  expect(await requestOf(app, () => press(row(page, 100), "Send"))).toContain("terrazzo");

  await chooseFromMenu(page, "Go to the start");
  await press(row(page, 4), "Edit message");
  await row(page, 4).getByText("This message is above a divider").waitFor();
  await audit(page, "chat-editing");
  expect(await requestOf(app, () => press(row(page, 4), "Send"))).not.toContain("terrazzo");
  expect(await provider.requests("summary")).toHaveLength(passes);
  expect(await lastRow(page).getAttribute("data-position")).toBe("5");
});

test("a new chat carries on from the summary, the pins and the chat's own instructions", async () => {
  const app = await openApp({ chats: chatOf(100) });
  const { page } = app;
  await press(row(page, 98), "Pin to memory");
  await button(page, "More for this chat").click();
  await page.getByRole("menu").waitFor();
  await audit(page, "chat-menu");
  await page.getByRole("menuitem", { name: "Instructions for this chat" }).click();
  await page.getByLabel("How should the model answer here?").fill("Answer in Dutch.");
  await audit(page, "chat-instructions");
  await button(page, "Save").click();
  await compactTo(app, "They settled on terrazzo.");

  await chooseFromMenu(page, "Continue in a new chat");
  await expect.poll(() => listed(page)).toHaveLength(2);
  await expect.poll(() => page.locator(".row").count()).toBeLessThan(5);
  await composer(page).waitFor();
  await audit(page, "chat-continued");
  const request = await ask(app, "Where were we?");
  for (const part of ["terrazzo", "Message 99.", "Answer in Dutch."]) expect(request).toContain(part);
});
