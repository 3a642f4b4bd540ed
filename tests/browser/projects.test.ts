import { expect, test } from "vitest";
import { ON_PAGE_88, writeLease } from "../support/documents";
import { writeScratchFile } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, composer, lastRow, press } from "./chat";
import { button, chatRow, chatsNamed, chooseFromRow, listed, openTitle } from "./shell";

test("a project gathers chats and files, gives them to its chats alone, and goes to the trash whole", async () => {
  const vet = { title: "Vet", messages: ["The tortoise is called Methuselah.", "Noted."] };
  const app = await openApp({ chats: [vet, ...chatsNamed("Alpha", "Bravo", "Charlie")] });
  const { page } = app;
  const dialog = page.getByRole("dialog");
  await button(page, "New project").click();
  await dialog.getByRole("textbox").fill("Flat");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Instructions" }).fill("Answer in Dutch.");
  await page.getByRole("textbox", { name: "Notes" }).fill("The rent is 900 euros.");
  await app.willPick([writeScratchFile("noise.bin", new Uint8Array([0, 1, 2, 0])), writeLease()]);
  await button(page, "Add files").click();
  await page.locator("[data-sonner-toast]", { hasText: "noise.bin" }).waitFor();
  await page.getByText("200 pages").waitFor();

  await chatRow(page, "Vet").dragTo(chatRow(page, "Flat"));
  await page.getByText("Moved “Vet” to “Flat”").waitFor();
  await chatRow(page, "Alpha").press("Shift+ArrowDown");
  await press(page.getByRole("region", { name: "Selected chats" }), "Move");
  await press(dialog, "Move");
  await expect.poll(() => listed(page)).toEqual(["Flat", "Charlie"]);
  await chatRow(page, "Flat").press("ArrowRight");
  expect((await listed(page)).toSorted()).toEqual(["Alpha", "Bravo", "Charlie", "Flat", "Vet"]);
  await audit(page, "project");

  await button(page, "Search this project").click();
  await dialog.getByRole("combobox").fill("courtyard");
  await page.getByRole("option", { name: "File of a project" }).click();
  await page.getByRole("dialog", { name: "lease.pdf, p. 88" }).getByText(ON_PAGE_88).waitFor();
  await page.keyboard.press("Escape");

  await button(page, "New chat in this project").click();
  const question = "May the tortoise be kept?";
  const shared = ["Answer in Dutch.", "900 euros", ON_PAGE_88, "Methuselah"];
  const request = await ask(app, question);
  for (const part of shared) expect(request).toContain(part);
  await press(lastRow(page), "lease.pdf, p. 88");
  await dialog.locator("mark", { hasText: ON_PAGE_88 }).waitFor();
  await page.keyboard.press("Escape");
  await press(lastRow(page), "Read everything to answer this");
  await page.getByText("That includes 3 other chats and 1 file of the project.").waitFor();
  await button(page, "Cancel").click();

  await button(page, "New chat").click();
  await composer(page).waitFor();
  const outside = await ask(app, `Well. ${question}`);
  for (const part of shared) expect(outside).not.toContain(part);

  await chatRow(page, "Vet").click();
  await chooseFromRow(page, "Flat", "Delete");
  await expect.poll(() => listed(page)).toHaveLength(2);
  await expect.poll(() => openTitle(page)).not.toBe("Vet");
  await button(page, "Trash").click();
  await chatRow(page, "lease.pdf").waitFor();
  await button(page, "Empty trash").click();
  await page.getByText("4 chats, 1 project and 1 file of a project will be deleted for good.").waitFor();
});
