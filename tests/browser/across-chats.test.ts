import { expect, test } from "vitest";
import { writeExport } from "../support/exports";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import { ask, chooseFromMenu, composer, lastRow, memoryPanel, press } from "./chat";
import { button, chatRow, chooseFromRow, DAY, listed, openTitle } from "./shell";

const ALLERGY = "My daughter has a peanut allergy.";
const CAKE = "A cake for my daughter, you know about her allergy";
const doctor = { title: "Doctor", messages: [ALLERGY, "Noted."], at: Date.now() - 400 * DAY };

async function start({ page }: App, kind = "New chat") {
  await page.getByRole("navigation").getByRole("button", { name: kind, exact: true }).click();
  await composer(page).waitFor();
}

test("recall across chats is offered once, is switched for a chat, and cites a chat until that is gone", async () => {
  const app = await openApp({ settings: "[recall]\noffer = true" });
  const { page } = app;
  const panel = memoryPanel(page);
  await app.drop(writeExport([doctor, { title: "Roses", messages: ["Prune?", "Yes."], project: "1" }]));
  await page.getByText("Excerpts from other chats will go to whichever provider answers.").waitFor();
  await page.getByText("it is named after one of its chats").waitFor();
  await audit(page, "import-offers");
  await button(page, "No thanks").click();
  await page.getByText("You can still turn on").waitFor();
  await expect.poll(async () => (await app.call("read_settings", {})).settings.recall.offer).toBe(false);
  await button(page, "Done").click();
  expect(await ask(app, CAKE)).not.toContain("peanut");

  await button(page, "Memory").click();
  await panel.getByRole("switch", { name: "Recall from all chats" }).click();
  await panel.getByText("This chat draws on 2 other chats").waitFor();
  await composer(page).fill(CAKE);
  await panel.locator(".recalled-item", { hasText: "Doctor" }).first().waitFor();
  expect(await ask(app, CAKE)).toContain(ALLERGY);
  await press(lastRow(page), /drawing on 1 other chat/);
  await audit(page, "chat-cites-another");
  await lastRow(page).locator(".recalled-item", { hasText: ALLERGY }).click();
  await expect.poll(() => openTitle(page)).toBe("Doctor");
  await chooseFromMenu(page, "Private");
  await button(page, "Back to the reply").click();
  await panel.getByText("1 private chat or file is kept from it.").waitFor();
  expect(await ask(app, "Which allergy was it?")).not.toContain("peanut");

  await chooseFromRow(page, "Doctor", "Delete");
  await page.getByText("Moved “Doctor” to the trash").waitFor();
  await app.call("empty_trash", {});
  await page.getByText("This is gone").first().waitFor();
  expect(await page.getByRole("main").textContent()).not.toContain("peanut");
});

test("About me reaches all but a temporary chat, and what stayed here leaves only by consent", async () => {
  const provider = { models: [{ id: "strict" }, { id: "far", relayed: true }] };
  const app = await openApp({ provider, chats: [doctor], settings: "[recall]\nacross_chats = true" });
  const { page, call } = app;
  const panel = memoryPanel(page);
  await ask(app, "I live in Tartu. It rains.");
  await press(page.locator(".row", { hasText: "Tartu" }), "Remember this");
  await page.getByRole("dialog").getByRole("textbox").fill("I am from Estonia.");
  await button(page, "Add").click();
  await page.getByText("It is in “About me”").waitFor();

  await start(app, "Temporary chat");
  expect(await ask(app, `${CAKE}, and a zeppelin`)).not.toMatch(/peanut|Estonia/);
  expect(await button(page, "Remember this").count()).toBe(0);
  await audit(page, "chat-temporary");
  await button(page, "Close and erase").click();
  await press(page.getByRole("alertdialog"), "Close and erase");
  await expect.poll(() => listed(page)).toEqual(["Doctor"]);

  await call("change_setting", {
    key: ["providers", "relay"],
    value: { kind: "ollama", base_url: app.provider.address },
  });
  await call("list_models", { refresh: true });
  await call("change_setting", { key: ["model"], value: "relay/far" });
  await start(app);
  const request = await ask(app, CAKE);
  expect(request).toContain("I am from Estonia.");
  expect(request).not.toMatch(/peanut|zeppelin/);
  await button(page, "Memory").click();
  await press(panel, "Choose which may leave");
  await press(panel, "Allow Doctor to leave this computer");
  await panel.getByText("This chat draws on 1 other chat").waitFor();
  expect(await ask(app, CAKE)).toContain(ALLERGY);

  await chatRow(page, "Doctor").click();
  await chooseFromMenu(page, "Continue in a new chat");
  await press(panel, "“Doctor”");
  await press(page.locator(".timeline"), "“Doctor (continued)”");
  await expect.poll(() => openTitle(page)).toBe("Doctor (continued)");
});
