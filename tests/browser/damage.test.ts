import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeExport } from "../support/exports";
import { scratchFolder } from "../support/programs";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import { button, chatRow, chatsNamed, DAY, listed } from "./shell";

const TABLE_LEAF = 13;
const TITLE = "Some of your chats were damaged";
const CHATS = 20;

const databaseOf = (app: App) => join(app.dataDir, "throughline.db");

/** Zeroes each page of rows that holds the text. SQLite would not notice that on a long row's further pages. */
function zeroPagesWith(app: App, text: string): void {
  const bytes = readFileSync(databaseOf(app));
  const size = bytes.readUInt16BE(16);
  const pages = Array.from({ length: bytes.length / size }, (_, at) =>
    bytes.subarray(at * size).subarray(0, size),
  );
  const holding = pages.filter((page) => page[0] === TABLE_LEAF && page.includes(text));
  expect(holding.length, `pages that hold ${text}`).toBeGreaterThan(0);
  for (const page of holding) page.fill(0);
  writeFileSync(databaseOf(app), bytes);
}

/** The day's backup is made here. Otherwise its check would find the damage at a moment of its own. */
async function backedUpLibrary() {
  const chats = Array.from({ length: CHATS }, (_, chat) => ({
    title: `Trip ${chat + 10}`,
    messages: Array.from(
      { length: 30 },
      (_, line) => `Day ${line} of trip ${chat + 10}. ${"We walked on. ".repeat(12)}`,
    ),
    at: Date.now() - chat * 1000,
  }));
  const app = await openApp({ chats });
  await app.call("back_up_now", {});
  return app;
}

test("damage names what it cost, can be left for the next launch, and is mended from a backup", async () => {
  const app = await backedUpLibrary();
  const { page, call } = app;
  await app.restart(() => zeroPagesWith(app, "Day 25 of trip 15."));
  await chatRow(page, "Trip 15").click();
  const dialog = page.getByRole("dialog", { name: TITLE });
  const loss = dialog.getByRole("listitem").filter({ hasText: "Trip 15" });
  await expect
    .poll(() => loss.textContent())
    .toMatch(/\d+ messages were lost.*The backup of .*\d{4}.* has this chat/);
  const kept = String((await call("read_repair", {}))?.damaged_file);
  await dialog.getByText(kept).waitFor();
  expect(existsSync(kept)).toBe(true);
  await audit(page, "repair");

  await button(page, "Remind me next time").click();
  await dialog.waitFor({ state: "detached" });
  await app.restart();
  await button(page, "Fetch from backups").click();
  await page.getByText("What was lost has been put back").waitFor();
  await dialog.waitFor({ state: "detached" });
  await page.getByText("Day 25 of trip 15.").waitFor();
  expect(await call("read_repair", {})).toBeNull();
});

test("what no backup has is still named after fetching, until it is dismissed", async () => {
  const app = await backedUpLibrary();
  const { page, call } = app;
  const messages = Array.from(
    { length: 90 },
    (_, line) => `Note ${line} since. ${"We sat down. ".repeat(12)}`,
  );
  await call("import", { path: writeExport([{ title: "Newer", messages, at: Date.now() - DAY }]) });
  await app.restart(() => {
    zeroPagesWith(app, "Day 25 of trip 15.");
    zeroPagesWith(app, "Note 45 since.");
  });
  await chatRow(page, "Trip 15").click();
  await button(page, "Fetch from backups").click();
  const dialog = page.getByRole("dialog", { name: "Something is still missing" });
  await expect
    .poll(() => dialog.getByRole("listitem").allTextContents())
    .toEqual([expect.stringMatching(/^Newer\d+ messages were lost.*There is no backup/)]);
  expect(await button(page, "Fetch from backups").count()).toBe(0);
  await audit(page, "repair-still-missing");
  await button(page, "Don’t show again").click();
  await dialog.waitFor({ state: "detached" });
  expect(await call("read_repair", {})).toBeNull();
});

test("a library that is lost whole is fetched back on the first-launch screen", async () => {
  const titles = Array.from({ length: 40 }, (_, index) => `Recipe ${index}`);
  const app = await openApp({ settings: null, chats: chatsNamed(...titles) });
  const { page } = app;
  await app.call("back_up_now", {});
  await app.restart(() => writeFileSync(databaseOf(app), Buffer.alloc(8192)));
  const dialog = page.getByRole("dialog", { name: TITLE });
  await dialog.getByText("chats may be lost that cannot be named").waitFor();
  await expect.poll(() => dialog.getByText(/The whole chat was lost.*has this chat/).count()).toBe(40);
  expect(await dialog.getByRole("region").evaluate((list) => list.scrollHeight > list.clientHeight)).toBe(
    true,
  );
  expect(await listed(page)).toEqual([]);
  await audit(page, "repair-everything");
  await button(page, "Fetch from backups").click();
  await page.getByRole("dialog", { name: "Something may still be missing" }).waitFor();
  await button(page, "Don’t show again").click();
  await chatRow(page, "Recipe 0").click();
  await page.getByText("A question about Recipe 0.").waitFor();
});

test("a repair that lost nothing is one toast", async () => {
  const app = await backedUpLibrary();
  const { page } = app;
  // Only the search index has this stem of "walked".
  await app.restart(() => zeroPagesWith(app, "§walk"));
  await app.call("search", { query: "walked", session: null });
  await page.getByText("Nothing was lost.").waitFor();
  expect(await page.getByRole("dialog").count()).toBe(0);
});

test("an export names the chat that it could not read, and counts only the others", async () => {
  const app = await backedUpLibrary();
  const { page } = app;
  await app.restart(() => zeroPagesWith(app, "Day 15 of trip 15."));
  const path = join(scratchFolder(), "all.json");
  await page.getByText("Day 29 of trip 10.").waitFor();
  await page.keyboard.press("Control+e");
  await page.getByRole("radio", { name: "All chats" }).check();
  await page.getByRole("radio", { name: "JSON" }).check();
  await app.willPick(path);
  await button(page, "Export").click();
  const dialog = page.getByRole("dialog", { name: /could not be exported/ });
  await dialog.waitFor();
  const named = await dialog.getByRole("listitem").allTextContents();
  expect(named).toContain("Trip 15");
  expect(JSON.parse(readFileSync(path, "utf8")).records).toHaveLength(CHATS - named.length);
  await dialog.getByText(`all.json was saved with ${CHATS - named.length} chats.`).waitFor();
  await audit(page, "export-gaps");

  await expect.poll(() => app.call("read_repair", {})).not.toBeNull();
  await button(page, "Done").click();
  await page.getByRole("dialog", { name: TITLE }).waitFor();
});
