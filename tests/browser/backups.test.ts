import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext, test } from "vitest";
import { firstLine, onPath, required, start } from "../support/programs";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import { button, chatsNamed, chooseFromRow, listed, openSettings } from "./shell";

const rowsOf = ({ page }: App) => page.getByRole("list", { name: "Backups" }).getByRole("listitem");

/** Holds one of the library's locks, as another process would. Gives the way to let go. */
async function hold(context: TestContext, app: App, lock: string, mode: "--shared" | "--exclusive") {
  const flock = required(context, "flock", onPath("flock"));
  const child = start(flock, ["--no-fork", mode, join(app.dataDir, "locks", lock), "cat"]);
  child.stdin?.write("held\n");
  await firstLine(child);
  return () => child.stdin?.end();
}

async function emptyTrashOf({ page }: App, title: string) {
  await chooseFromRow(page, title, "Delete");
  await button(page, "Trash").click();
  await button(page, "Empty trash").click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Empty trash" }).click();
}

test("each backup says why it was made, and is deleted only after a question", async () => {
  const app = await openApp({ chats: chatsNamed("Kitchen") });
  const { page, call } = app;
  await expect.poll(() => call("list_backups", {})).toHaveLength(1);
  await openSettings(page, "Your data");
  await button(page, "Back up now").click();
  const asked = rowsOf(app).filter({ hasText: "Made by you" });
  await asked.getByRole("button", { name: /^Restore/ }).click();
  await button(page, "Restore").click();
  await expect
    .poll(() => rowsOf(app).allTextContents())
    .toEqual(["Before a restore", "Made by you", "Daily"].map((reason) => expect.stringContaining(reason)));
  await audit(page, "backups");

  await asked.getByRole("button", { name: /^Delete/ }).click();
  await page.getByText("Delete this backup?").waitFor();
  expect(await call("list_backups", {})).toHaveLength(3);
  await button(page, "Delete").click();
  await asked.waitFor({ state: "detached" });
  expect((await call("list_backups", {})).map(({ reason }) => reason)).toEqual(["before_restore", "daily"]);
});

test("a restore shows that it is at work, and says why it was refused", async (context) => {
  const app = await openApp({ chats: chatsNamed("Kitchen") });
  const { page, call } = app;
  await call("back_up_now", {});
  await openSettings(page, "Your data");
  await hold(context, app, "library", "--shared");
  await rowsOf(app)
    .first()
    .getByRole("button", { name: /^Restore/ })
    .click();
  await button(page, "Restore").click();
  const progress = page.getByRole("progressbar", { name: "Restoring the backup…" });
  await progress.waitFor();
  await page
    .getByRole("alert")
    .filter({ hasText: /not restored.*other work is still running/ })
    .waitFor();
  await progress.waitFor({ state: "detached" });
  await audit(page, "restore-refused");
});

test("a failed daily backup is told, and stays in Settings until one is made", async () => {
  const app = await openApp({ chats: chatsNamed("Kitchen") });
  const { page } = app;
  const folder = join(app.dataDir, "backups");
  await app.restart(() => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(join(folder, "unfinished"), { recursive: true });
  });
  await page.getByText("The daily backup could not be made").waitFor();
  await button(page, "Show").click();
  const alerts = page.getByRole("dialog").getByRole("alert");
  await alerts.getByText("The daily backup could not be made").waitFor();
  await button(page, "Back up now").click();
  await alerts.getByText("The backup could not be made").waitFor();
  await audit(page, "backup-failed");

  rmSync(folder, { recursive: true });
  await button(page, "Back up now").click();
  await rowsOf(app).waitFor();
  await expect.poll(() => page.getByText("could not be made").count()).toBe(0);
});

test("erasing shows progress, and still offers the backups if its dialog was closed", async (context) => {
  const app = await openApp({ chats: chatsNamed("Kitchen", "Lease") });
  const { page, call } = app;
  await call("back_up_now", {});
  const letGo = await hold(context, app, "hidden", "--exclusive");
  await emptyTrashOf(app, "Kitchen");
  await page.getByRole("dialog").getByRole("progressbar").waitFor();
  await audit(page, "erasing");
  await button(page, "Keep chatting meanwhile").click();
  await page.getByRole("region", { name: "Notifications" }).getByRole("progressbar").waitFor();
  await audit(page, "erasing-meanwhile");
  letGo();
  await page.getByText("1 chat was deleted for good.").waitFor();
  await button(page, "Review").click();
  await button(page, "Delete backups").click();
  await expect.poll(() => call("list_backups", {})).toEqual([]);
});

test("traces that could not be erased yet are owned up to, beside the offer", async () => {
  const app = await openApp({ chats: chatsNamed("Kitchen", "Lease") });
  const { page } = app;
  await app.call("back_up_now", {});
  // Erasing needs this lock, and deleting does not.
  const lock = join(app.dataDir, "locks", "hidden");
  rmSync(lock, { force: true });
  symlinkSync(join(app.dataDir, "no", "such", "file"), lock);
  await emptyTrashOf(app, "Kitchen");
  const offer = page.getByRole("alertdialog", { name: "Delete the backups too?" });
  await offer.getByText(/1 chat was deleted for good. Traces of the text may still be/).waitFor();
  await audit(page, "traces-remain");
  await button(page, "Keep them").click();
  await button(page, "Back to chats").click();
  expect(await listed(page)).toEqual(["Lease"]);
});
