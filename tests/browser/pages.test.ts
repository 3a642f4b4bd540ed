import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ON_PAGE_88, writeLease, writePdf } from "../support/documents";
import { smallTalk, writeScratchFile } from "../support/exports";
import { type App, openApp } from "./app";
import { audit } from "./audit";
import { ask, composer, lastRow, press, row, windowOf } from "./chat";
import { button, chatRow } from "./shell";

/** By way of our own export, so the files are just as they are described. */
async function openChatHolding(app: App, attachments: object[], blobs: { sha256: string }[] = []) {
  const messages = [
    { role: "user", text: "Here they are.", attachments },
    { role: "assistant", text: "Noted." },
  ];
  const entries = messages.map((message, index) => ({
    id: String(index),
    parent: index ? 0 : null,
    message,
    ending: "complete",
    excluded: false,
  }));
  const source = { format: "throughline", id: "files" };
  const files = blobs.map(({ sha256 }) => sha256);
  const chat = { source, title: "Papers", options: {}, entries, leaf: 1, checkpoints: [], pins: [], files };
  const json = JSON.stringify({ format: "throughline", version: 1, records: [...blobs, chat] });
  await app.call("import", { path: writeScratchFile("export.json", json) });
  await chatRow(app.page, "Papers").click();
  await button(app.page, "Dismiss").click();
  await row(app.page, 0).getByText("Here they are.").waitFor();
}

test("a question about a 200-page PDF that has left the context leads to its page in one click", async () => {
  const app = await openApp({ chats: [{ title: "Flat", messages: smallTalk(2) }] });
  const { page, call } = app;
  const session = app.sessions[0]?.id ?? "";
  const { id } = await call("attach_file", { session, path: writeLease() });
  await call("send", { session, text: "Here is my lease.", attachments: [id], replacing: null, wait: true });
  await call("send", { session, text: "Thanks.", attachments: [], replacing: null, wait: true });
  await call("compact", { session, focus: null, set_aside: false });

  const request = await ask(app, "May I have a tortoise?");
  expect(request).toContain(ON_PAGE_88);
  expect(request).not.toContain("Clause 150.1");
  await audit(page, "pages-reply");
  await press(lastRow(page), "lease.pdf, p. 88");
  const mark = page
    .getByRole("dialog", { name: "lease.pdf, p. 88" })
    .locator("mark", { hasText: ON_PAGE_88 });
  const isInView = (mark: Element) => {
    const [{ top }, view] = [mark.getBoundingClientRect(), mark.closest("section")?.getBoundingClientRect()];
    return Boolean(view && top >= view.top && top < view.bottom);
  };
  await expect.poll(() => mark.evaluate(isInView)).toBe(true);
  await audit(page, "pages-viewer");

  await button(page, "Next").click();
  await page.getByRole("dialog", { name: "lease.pdf, p. 89" }).getByText("Clause 89.1").waitFor();
  await page.getByRole("textbox", { name: "Page" }).fill("143");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "lease.pdf, p. 143" }).getByText("Clause 143.1").waitFor();
  await page.keyboard.press("Escape");
  const link = lastRow(page).getByRole("button", { name: "lease.pdf, p. 88" });
  await expect.poll(() => link.evaluate((link) => link === document.activeElement)).toBe(true);
});

test("chips give sizes and what was left out, some rows are called so, and an old file is read again", async () => {
  const app = await openApp({ chats: [{ title: "Flat", messages: smallTalk(2) }], ...windowOf(8192) });
  const { page } = app;
  const rows = Array.from(
    { length: 1500 },
    (_, row) => `Flat ${row} | ${row === 900 ? "Utrecht" : "Leiden"} | 640\n`,
  );
  const text = `Flat | Town | Rent\n${rows.join("")}`;
  const bytes = readFileSync(writePdf("old.pdf", [["The banana is ripe."]]));
  const blob = { sha256: createHash("sha256").update(bytes).digest("hex"), base64: bytes.toString("base64") };
  const attachments = [
    {
      name: "rents.csv",
      media_type: "text/csv",
      content: { kind: "document", text },
      layout: { tables: [{ start: 0, end: text.length, rows: rows.length }] },
      left_out: [{ type: "hidden_rows", count: 3 }],
    },
    {
      name: "old.pdf",
      media_type: "application/pdf",
      blob: blob.sha256,
      content: { kind: "document", text: "b a n a n a", pages: [0] },
    },
    {
      name: "lost.png",
      media_type: "image/png",
      blob: "0".repeat(64),
      content: { kind: "image", width: 9, height: 9 },
    },
  ];
  await openChatHolding(app, attachments, [blob]);
  await row(page, 0)
    .getByRole("button", { name: /rents\.csv\s*1,500 rows\s*3 hidden rows were not read/ })
    .waitFor();
  await row(page, 0).getByText("This picture could not be read.").waitFor();
  await audit(page, "pages-chips");

  await press(row(page, 0), /old\.pdf\s*1 page · Read by an earlier version/);
  await page.getByRole("dialog").getByText("b a n a n a").waitFor();
  await audit(page, "pages-read-again");
  await button(page, "Read it again").dblclick();
  await expect.poll(() => composer(page).evaluate((box) => box === document.activeElement)).toBe(true);
  await press(page.locator(".composer"), /^old\.pdf\s*1 page$/);
  await page.getByRole("dialog").getByText("The banana is ripe.").waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Remove old.pdf").click();

  await ask(app, "Which is in Utrecht?");
  await lastRow(page).getByText("only some of the rows of rents.csv").waitFor();
  const offer = { name: "Read everything to answer this" };
  await lastRow(page).locator(".some-rows").getByRole("button", offer).waitFor();
  expect(await lastRow(page).getByRole("button", offer).count()).toBe(1);
  await audit(page, "pages-some-rows");
  await press(lastRow(page), "rents.csv");
  await page.locator(".file-headings", { hasText: "Flat | Town | Rent" }).waitFor();
  await page.locator("mark", { hasText: "Flat 900 | Utrecht" }).waitFor();
  await audit(page, "pages-rows");
});
