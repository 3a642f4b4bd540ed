import { expect, test } from "vitest";
import { writeScratchFile } from "../support/exports";
import { openApp } from "./app";
import { audit } from "./audit";
import { ask, composer, row } from "./chat";

const SCAN = `%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R 4 0 R] /MediaBox [0 0 612 792] >> endobj
3 0 obj << /Type /Page /Contents 5 0 R >> endobj
4 0 obj << /Type /Page /Contents 5 0 R >> endobj
5 0 obj << /Length 53 >> stream
612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID @ EI
endstream endobj`;

test("before a scan is sent to a model that cannot see, its pages are named", async () => {
  const app = await openApp({ settings: "[providers.test.models.strict]\nvision = false" });
  const { page } = app;
  await composer(page).waitFor();
  await app.drop(writeScratchFile("lease.pdf", SCAN));
  await page.getByText("This model will not read pages 1–2 of lease.pdf").waitFor();
  await audit(page, "chat-scan");

  expect(await ask(app, "What is the rent?")).toContain("Pages 1–2 were not read");
  await row(page, 0).getByText("Pages 1–2 were scanned").waitFor();
});
