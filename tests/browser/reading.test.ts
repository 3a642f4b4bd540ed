import { expect, test } from "vitest";
import { pixelsFromEnd } from "../support/timeline";
import { openApp } from "./app";
import { audit } from "./audit";
import { held, lastRow, press, replied, row } from "./chat";
import { button, say } from "./shell";

const CODE = "def total(prices):\n    return sum(prices) * 1.21  # with VAT";
const RICH = `## Worktops

Laminate is $5 and $10 a foot, and the area is $A = w \\times d$.

| Material | Price |
|---|--:|
| Oak | **€1,850** |

\`\`\`python
${CODE}
\`\`\`

$$
\\int_0^L w(x)\\,dx
$$

مرحبا، هذا سطح من خشب البلوط.

台面用**“橡木”**最好。

That is all.`;

test("a reply streams as Markdown, with tables, code, math and any script", async () => {
  const app = await openApp();
  const { page, provider } = app;
  await page.getByText("What’s on your mind?").waitFor();
  await audit(page, "chat-empty");
  await provider.script({ reasoning: "Weighing oak", text: RICH, hold_after: 34 });
  await say(page, "Compare worktops");
  await held(app);
  const reply = row(page, 1);
  await reply.getByRole("cell", { name: "€1,850" }).waitFor();
  expect(await reply.getAttribute("aria-busy")).toBe("true");
  expect(await page.getByRole("log").textContent()).toBe("");
  await audit(page, "chat-streaming");

  await provider.release();
  await replied(page, "That is all.");
  await page.getByRole("log").getByText("Reply finished in Compare worktops").waitFor();
  await expect.poll(() => reply.locator(".katex").count()).toBe(2);
  await reply.locator(".hljs-keyword", { hasText: "return" }).waitFor();
  expect(await reply.textContent()).toContain("$5 and $10");
  expect(await reply.locator("strong").last().textContent()).toBe("“橡木”");
  expect(await reply.getByText("مرحبا").evaluate((line) => getComputedStyle(line).direction)).toBe("rtl");
  expect(await reply.locator(".message-origin").textContent()).toMatch(/\d:\d\d.*strict/);
  expect(await page.locator(".day-mark").allTextContents()).toEqual(["Today"]);
  expect(await page.evaluate(pixelsFromEnd)).toBeLessThan(2);

  await press(reply, "Copy code");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(CODE);
  expect(await reply.getByText("Weighing oak").count()).toBe(0);
  await press(reply, "Reasoning");
  await reply.getByText("Weighing oak").waitFor();
  await audit(page, "chat-markdown");
});

test("tool calls are folded, and a fresh start by the model can be undone", async () => {
  const { page, provider } = await openApp({
    settings: "[compaction]\nallow_new_context = true\n[providers.test.models.strict]\ntools = true",
  });
  await say(page, "Hello");
  await replied(page, "Reply");
  await provider.script({ tool_calls: [{ name: "new_context", arguments: {} }] }, { text: "Begun anew." });
  await say(page, "Another subject");
  await replied(page, "Begun anew.");
  await button(page, "Asked for a fresh start").click();
  await page.locator(".tool-data").waitFor();
  expect(await row(page, 0).getAttribute("data-state")).toBe("released");
  await audit(page, "chat-tools");

  await press(page.getByRole("listitem").filter({ hasText: "The model made a fresh start" }), "Undo");
  await expect.poll(() => row(page, 0).getAttribute("data-state")).toBe("verbatim");
});

test("a reply says when it was stopped, cut off or interrupted", async () => {
  const app = await openApp();
  const { page, provider } = app;
  await provider.script({ text: "one two three four", hold_after: 2 });
  await say(page, "Count");
  await lastRow(page).getByText("one two").waitFor();
  await button(page, "Stop").click();
  await replied(page, /one two.*Stopped/s);

  await provider.script({ text: "five six", cut_off: true });
  await say(page, "Go on");
  await replied(page, /five six.*Cut off/s);

  await provider.script({ text: "seven eight nine", break_after: 2 });
  await say(page, "And on");
  await replied(page, /seven eight.*Interrupted/s);
  await button(page, "Retry").waitFor();
  await audit(page, "chat-endings");
});

test("a message of a megabyte is folded, unfolds in steps, and copies whole", async () => {
  const huge = "A line of a very long reply, which goes on.\n\n".repeat(24_000).trim();
  const { page } = await openApp({ settings: null, chats: [{ title: "Huge", messages: [huge, huge] }] });
  const shown = async (position: number) => (await row(page, position).textContent())?.length ?? 0;
  const folded = await shown(1);
  expect(folded).toBeLessThan(50_000);
  expect(await shown(0)).toBeLessThan(2000);

  await press(row(page, 1), /^Show more/);
  await expect.poll(() => shown(1)).toBeGreaterThan(folded + 50_000);
  expect(await shown(1)).toBeLessThan(150_000);
  await press(row(page, 1), "Show less");
  await press(row(page, 1), "Copy");
  await expect
    .poll(() => page.evaluate(async () => (await navigator.clipboard.readText()).length))
    .toBe(huge.length);
  await page.getByText("Connect a model to carry on").waitFor();
  await audit(page, "chat-no-model");
});
