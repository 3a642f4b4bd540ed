import { expect, test } from "vitest";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, compactTo, memoryPanel, press } from "./chat";
import { button } from "./shell";

test("a fact is added, edited, removed and brought back, and a pinned note is edited", async () => {
  const app = await openApp({ chats: chatOf(60) });
  const { page } = app;
  const panel = memoryPanel(page);
  await button(page, "Memory").click();
  await press(panel, "Add a fact");
  await page.keyboard.type("Call me Ada\n");
  await panel.getByText("added by you").waitFor();
  await press(panel, "Edit this fact");
  await page.keyboard.type(" Byron");
  await audit(page, "facts-editing");
  await page.keyboard.press("Enter");
  await panel.locator("button[aria-label='Edit this fact']:focus").waitFor();

  await panel.getByRole("textbox").fill("The tiles are blue");
  await press(panel, "Pin");
  await press(panel, "Edit this note");
  await page.keyboard.type(" and white\n");
  await panel.locator(".pin", { hasText: "The tiles are blue and white" }).waitFor();

  await compactTo(app, "Nonsense.");
  const request = await ask(app, "Hello");
  expect(request).toContain("- Call me Ada Byron");
  expect(request.match(/The tiles are blue.*/g)).toEqual(["The tiles are blue and white"]);

  await press(panel, "Remove this fact");
  await panel.getByText("Call me Ada Byron").waitFor({ state: "detached" });
  await press(page.locator("[data-sonner-toast]", { hasText: "Removed from the facts" }), "Undo");
  await panel.getByText("Call me Ada Byron").waitFor();
});
