import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { writeExport } from "../support/exports";
import { EMBEDDING_FILES, startEmbeddingHub, startHub } from "../support/hub";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, chatOf, compactTo, composer, memoryPanel, press } from "./chat";
import { button, openSettings } from "./shell";

const OFFERING = "[meaning]\noffer = true";
const SAID = [
  "My daughter cannot eat peanuts, she swells up at once.",
  "I will keep that in mind for any recipe.",
  "The landlord raised the rent to 950 euros in March.",
  "That is a steep increase for one year.",
  "Our dog limps on his left front leg since Tuesday.",
  "A vet should have a look at him soon.",
  "I am learning the cello, mostly Bach.",
  "The first suite is a fine place to start.",
  "The build fails with a linker error on Windows.",
  "Check that the right toolchain is installed.",
  "We fly to Lisbon on the ninth of June.",
  "Book the airport train ahead of time.",
  "Is a food allergy common?",
  "About one child in twenty has one.",
];

const offer = (page: Page) => page.getByRole("region", { name: "Find by meaning" });
const setting = (page: Page) => page.getByRole("list", { name: "Find by meaning" });

/** Its length stays, so it still passes for installed. */
function spoilModel(dataDir: string) {
  const shelf = join(dataDir, "models", "embedding");
  for (const slot of readdirSync(shelf))
    writeFileSync(join(shelf, slot, "model.gguf"), "spoilt", { flag: "r+" });
}

test("the offer comes when a chat outgrows its window, can be cancelled and retried, and a no is kept", async () => {
  const files = Object.fromEntries(EMBEDDING_FILES.map((name) => [name, Buffer.alloc(2_000_000)]));
  const hub = await startHub(files, { stalling: true });
  const app = await openApp({ chats: chatOf(60), settings: OFFERING, env: { HF_ENDPOINT: hub.address } });
  const { page } = app;
  await ask(app, "Hello");
  expect(await offer(page).count()).toBe(0);
  await compactTo(app, "They talked about the kitchen.");
  await offer(page)
    .getByText(/220 MB, which runs on this computer/)
    .waitFor();
  await audit(page, "meaning-offer");
  expect(hub.requests).toEqual([]);

  await press(offer(page), "Download");
  await offer(page)
    .getByText(/Downloading: .* of 8 MB/)
    .waitFor();
  await audit(page, "meaning-download");
  await press(offer(page), "Cancel");
  await button(page, "No thanks").waitFor();
  hub.stop();
  await press(offer(page), /Resume|Download/);
  await offer(page).getByRole("alert").getByText("could not be reached").waitFor();
  await offer(page).getByRole("button", { name: "Try again" }).waitFor();
  await audit(page, "meaning-failed");
  await press(offer(page), "No thanks");
  await offer(page).waitFor({ state: "detached" });
  await composer(page).and(page.locator(":focus")).waitFor();

  await app.restart();
  await button(page, "Memory").click();
  await memoryPanel(page).getByText("found by their words alone").waitFor();
  expect(await offer(page).count()).toBe(0);
  await audit(page, "meaning-panel");
  await press(memoryPanel(page), "Find by meaning too…");
  await setting(page)
    .getByRole("button", { name: /Resume|Download/ })
    .waitFor();
  await audit(page, "meaning-setting");
});

test("after an import the offers come one at a time, and neither comes again after a no", async () => {
  const app = await openApp({ settings: `${OFFERING}\n[recall]\noffer = true` });
  const { page } = app;
  const report = page.getByRole("dialog");
  const meaningRead = page.waitForResponse(
    (reply) => reply.request().postDataJSON()?.type === "read_meaning",
  );
  await app.drop(writeExport([{ title: "Home", messages: SAID }]));
  await (await meaningRead).finished();
  await report.getByText("Let every chat recall").waitFor();
  await audit(page, "import-first-offer");
  expect(await report.textContent()).not.toMatch(/Download|by meaning/);
  await press(report, "No thanks");
  await press(offer(page), "No thanks");
  await offer(page).waitFor({ state: "detached" });

  await app.restart();
  await app.drop(writeExport(chatOf(60)));
  await button(page, "Open Kitchen").waitFor();
  await audit(page, "import-no-offers");
  expect(await report.textContent()).not.toMatch(/No thanks|by meaning/);
});

test("after an import, one click gets the real model, and the search box finds by meaning", async (context) => {
  const hub = await startEmbeddingHub(context);
  const app = await openApp({ settings: OFFERING, env: { HF_ENDPOINT: hub.address } });
  const { page } = app;
  await app.drop(writeExport([{ title: "Home", messages: SAID }]));
  await offer(page).waitFor();
  await audit(page, "meaning-import");
  await press(offer(page), "Download");
  await page.getByText("Finding by meaning is on").waitFor({ timeout: 120_000 });
  await offer(page).waitFor({ state: "detached" });
  await button(page, "Done").click();
  await expect
    .poll(async () => (await app.call("read_meaning", { session: null })).passages)
    .toEqual({ done: SAID.length, total: SAID.length });

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("injured pet");
  const found = page.getByRole("option");
  await found.first().filter({ hasText: "Similar in meaning" }).getByText("Our dog limps").waitFor();
  await page.getByRole("combobox").fill("landlord");
  await page.getByRole("listbox").and(page.locator("[aria-busy=false]")).getByText("950 euros").waitFor();
  expect(await found.filter({ hasText: "950 euros" }).count()).toBe(1);
  expect(await found.first().textContent()).not.toContain("Similar in meaning");
  await page.getByRole("combobox").fill("injured pet");
  await found.filter({ hasText: "Our dog limps" }).waitFor();
  await audit(page, "meaning-search");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => page.evaluate(() => [...(CSS.highlights.get("found") ?? [])].map(String).join()))
    .toContain("Our dog limps");

  await app.drop(writeExport(chatOf(60)));
  await button(page, "Open Kitchen").click();
  await compactTo(app, "They talked about the kitchen.");
  await button(page, "Memory").click();
  await memoryPanel(page).getByText("by their words and their meaning").waitFor();
  await openSettings(page, "Memory");
  await setting(page).getByText("has read all your chats").waitFor();

  await app.restart(() => spoilModel(app.dataDir));
  await ask(app, "What about the paint?");
  await button(page, "Memory").click();
  await memoryPanel(page).getByRole("alert").getByRole("button", { name: "Try again" }).waitFor();
  await audit(page, "meaning-broken");
  await openSettings(page, "Memory");
  await setting(page).getByText("Reading stopped at 97%").waitFor();
  await press(setting(page), "Remove");
  await page.getByRole("button", { name: "Remove" }).last().click();
  await setting(page).getByRole("button", { name: "Download" }).waitFor();
});
