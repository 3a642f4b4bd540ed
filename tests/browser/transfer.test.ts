import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { smallTalk, writeExport, writeScratchFile } from "../support/exports";
import { scratchFolder } from "../support/programs";
import { openApp } from "./app";
import { audit } from "./audit";
import { button, chatRow, chatsNamed, listed, openTitle } from "./shell";

test("an export is imported with no model, names what it skipped, and adds nothing a second time", async () => {
  const { page, willPick, drop } = await openApp({ settings: null });
  const path = writeExport(
    [...chatsNamed("Lease"), { title: "Kitchen", messages: smallTalk(40) }],
    [{ title: "Torn", mapping: 7 }],
  );
  await page.getByRole("button", { name: "Import your chats" }).click();
  await audit(page, "import");
  await willPick(path);
  await button(page, "Choose a file").click();
  await page.getByText("Imported 2 chats").waitFor();
  await page.getByText("1 item was skipped").waitFor();
  await page.getByText("“Torn” (conversations.json, item 3)").waitFor();
  await audit(page, "import-report");
  await button(page, "Open Kitchen").click();
  await page.getByText("Message 40.").waitFor();

  await drop(path);
  await page.getByText("2 chats were already here.").waitFor();
  expect(await listed(page)).toHaveLength(2);
});

test("a file with no chats in it gets an error that says why", async () => {
  const { page, drop } = await openApp({ settings: null });
  await drop(writeScratchFile("shopping.json", '{"eggs": 6}'));
  await page.getByRole("dialog").getByRole("alert").getByText(/chat/i).waitFor();
  await audit(page, "import-failed");
  expect(await listed(page)).toEqual([]);
});

test("of several files, one that fails is named with its reason", async () => {
  const { page, willPick } = await openApp({ settings: null });
  await page.getByRole("button", { name: "Import your chats" }).click();
  await willPick([writeExport(chatsNamed("Lease")), join(scratchFolder(), "gone.zip")]);
  await button(page, "Choose a file").click();
  await page.getByText("Imported 1 chat").waitFor();
  expect(await page.locator(".import-list li").textContent()).toMatch(/^gone.zipThe file could not be read/);
});

test("a long import shows progress, leaves the app usable, and can be cancelled", async () => {
  const { page, drop, call } = await openApp();
  const chats = Array.from({ length: 6000 }, (_, index) => ({
    title: `Chat ${index}`,
    messages: smallTalk(40),
  }));
  await drop(writeExport(chats));
  await page.getByText(/^[1-9][\d,]* chats? so far/).waitFor();
  await button(page, "Keep chatting meanwhile").click();
  await page.getByRole("textbox", { name: "Message", exact: true }).fill("Still here");
  await button(page, "Importing…").click();
  await audit(page, "import-running");
  await button(page, "Cancel").click();
  await page.getByText(/Cancelled after/).waitFor();
  const imported = (await call("list_sessions", { shelf: "active", limit: null })).filter(
    (chat) => chat.source,
  );
  expect(imported.length).toBeLessThan(chats.length);
  expect(new Set(imported.map((chat) => chat.messages))).toEqual(new Set([40]));
});

test("a dropped document is attached, and dropped JSON asks which it is", async () => {
  const { page, drop } = await openApp({ chats: chatsNamed("Kitchen") });
  await expect.poll(() => openTitle(page)).toBe("Kitchen");
  await drop(writeScratchFile("quote.txt", "Sink: 640 euros"));
  await page.getByRole("main").getByText("quote.txt", { exact: true }).waitFor();

  const json = writeScratchFile("talk.json", JSON.stringify([{ role: "user", content: "From elsewhere" }]));
  await drop(json);
  await audit(page, "import-or-attach");
  await button(page, "Attach to my message").click();
  await page.getByRole("main").getByText("talk.json", { exact: true }).waitFor();
  await drop(json);
  await page.getByRole("dialog").getByRole("button", { name: "Import chats" }).click();
  await page.getByText("Imported 1 chat").waitFor();
});

test("a dropped folder with a dot in its name, or compressed JSON, is offered for import", async () => {
  const { page, drop } = await openApp({ chats: chatsNamed("Kitchen") });
  await expect.poll(() => openTitle(page)).toBe("Kitchen");
  const talk = (content: string) => JSON.stringify([{ role: "user", content }]);
  const folder = join(scratchFolder(), "export 1.2.2026");
  mkdirSync(folder);
  writeFileSync(join(folder, "talk.json"), talk("From a folder"));
  for (const path of [folder, writeScratchFile("talk.json.gz", gzipSync(talk("Packed")))]) {
    await drop(path);
    await page.getByRole("dialog").getByRole("button", { name: "Import chats" }).click();
    await page.getByText("Imported 1 chat").waitFor();
    await button(page, "Done").click();
  }
  await expect.poll(() => listed(page)).toHaveLength(3);
});

test("importing again says what it mended, what stays in the trash and which file gave nothing", async () => {
  const { page, drop, call, sessions } = await openApp({
    chats: [...chatsNamed("Lease"), { title: "Letter", messages: ["Write.", "Markup left in."] }],
  });
  await call("shelve_session", { session: sessions[0]?.id ?? "", shelf: "trash" });
  const path = writeExport([
    ...chatsNamed("Lease"),
    { title: "Letter", messages: ["Write.", ':::writing{id="1"}\nDear council,\n:::'] },
  ]);
  writeFileSync(join(dirname(path), "conversations-001.json"), new Uint8Array(100));
  await expect.poll(() => listed(page)).toHaveLength(1);
  await chatRow(page, "Letter").click();
  await page.getByText("Markup left in.").waitFor();
  await drop(dirname(path));
  await page.getByRole("dialog").getByRole("button", { name: "Import chats" }).click();
  await page.getByText("Mended 1 chat").waitFor();
  await page.getByText("1 chat that you deleted stays in the trash.").waitFor();
  await page.getByText("The file holds only zeros").waitFor();
  await audit(page, "import-again");
  await button(page, "Done").click();
  await page.getByText("Dear council,").waitFor();
  expect(await listed(page)).toHaveLength(1);
});

test("export writes this chat or all of them where the person chose", async () => {
  const { page, willPick } = await openApp({ chats: chatsNamed("Kitchen", "Lease") });
  async function exported(name: string, ...choices: string[]) {
    const path = join(scratchFolder(), name);
    await page.keyboard.press("Control+e");
    for (const choice of choices) await page.getByRole("radio", { name: choice }).check();
    if (choices.length === 1) await audit(page, "export");
    await willPick(path);
    await button(page, "Export").click();
    await page.getByText(`Saved ${name}`).waitFor();
    return readFileSync(path, "utf8");
  }
  const one = await exported("one.md", "Markdown");
  expect(one).toContain("A question about Kitchen.");
  expect(one).not.toContain("Lease");
  expect(await exported("all.html", "All chats", "Web page")).toMatch(/^<!doctype html>.*about Lease/is);
  await page.getByText("It holds 2 chats.").waitFor();
});
