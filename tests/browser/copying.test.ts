import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { smallTalk } from "../support/exports";
import { selectWords } from "../support/selecting";
import { openApp } from "./app";
import { audit } from "./audit";
import { chooseFromMenu, held, press, replied, row } from "./chat";
import { button, say } from "./shell";

const CODE = Array.from(
  { length: 601 },
  (_, line) => `total += price(${line})  # one more line of the bill`,
).join("\n");
const LONG = `## The bill\n\n\`\`\`python\n${CODE}\n\`\`\`\n\nThat is **all**.`;
const WIDE = Array.from({ length: 40 }, (_, index) => `x_{${index}}`).join(" + ");

const answering = (reply: string) => openApp({ chats: [{ title: "Sums", messages: ["Show me", reply] }] });

function pasted(page: Page, type = "text/plain"): Promise<string> {
  return page.evaluate(async (type) => {
    const [item] = await navigator.clipboard.read();
    return item?.types.includes(type) ? (await item.getType(type)).text() : "";
  }, type);
}

/** Stands in for the system's dialog. Gives a function that waits for it, and shows the page as paper. */
async function watchPrinting(page: Page) {
  await page.evaluate(() => {
    window.print = () => {
      const sheet = document.querySelector(".printout");
      sheet?.setAttribute("data-formulas", String(sheet.querySelectorAll(".katex").length));
    };
  });
  return async () => {
    const sheet = page.locator(".printout[data-formulas]");
    await sheet.waitFor({ state: "attached" });
    expect(await sheet.isVisible()).toBe(false);
    await page.emulateMedia({ media: "print" });
    return sheet;
  };
}

test("a folded reply is copied whole: its code, its Markdown and its formatting", async () => {
  const { page } = await answering(LONG);
  await button(page, "Show more").waitFor();
  await press(row(page, 1), "Copy code");
  await expect.poll(() => pasted(page)).toBe(CODE);
  expect(await pasted(page, "text/html")).toBe("");

  // WebKit refuses a write that is begun once the click is over.
  await page.evaluate(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.write = (items) => (window.event?.type === "click" ? write(items) : Promise.reject());
  });
  await press(row(page, 1), "Copy");
  await expect.poll(() => pasted(page)).toBe(LONG);
  expect(await pasted(page, "text/html")).toMatch(/<h2.*The bill.*price\(600\).*<strong>all<\/strong>/s);
});

test("a copy that fails says so, and never Copied", async () => {
  const { page } = await answering(LONG);
  await button(page, "Show more").waitFor();
  await page.evaluate(() => navigator.clipboard.writeText("From before"));
  await page.route("**/request", (route) =>
    route.request().postDataJSON().whole ? route.fulfill({ json: [] }) : route.fallback(),
  );
  await press(row(page, 1), "Copy");
  await page.getByText("Another version of this message is open").waitFor();
  expect(await pasted(page)).toBe("From before");

  await page.evaluate(() => {
    navigator.clipboard.write = () => Promise.reject(new DOMException("Refused", "NotAllowedError"));
  });
  await row(page, 0).hover();
  await press(row(page, 0), "Copy");
  await page.getByText("Nothing was copied").waitFor();
  expect(await page.getByRole("log").textContent()).not.toContain("Copied");
});

test("a long reply ends with its length, its open reasoning, the selection and the focus kept", async () => {
  const app = await openApp({ provider: { models: [{ id: "strict", window: 200_000 }] } });
  const { page, provider } = app;
  const steps = Array.from({ length: 130 }, (_, step) => `Step-${step}-${"x".repeat(200)}.`).join("\n\n");
  const start = `${steps}\n\nSo $a^2$ is **nearly** it.\n\nGoing on `;
  const text = `${start}and on, to the very end.`;
  await provider.script({ reasoning: "Weighing", text, hold_after: start.split(" ").length });
  await say(page, "Go through it");
  await held(app);
  const reply = row(page, 1);
  await reply.locator(".katex").waitFor();
  await press(reply, "Reasoning");
  await page.evaluate(selectWords, ["Step-129", "nearly"] as [string, string]);
  const selection = () => page.evaluate(() => getSelection()?.toString());
  const selected = await selection();
  expect(selected).toMatch(/^Step-129.*nearly$/s);

  await provider.release();
  await replied(page, "to the very end.");
  expect(await selection()).toBe(selected);
  expect(await reply.getByText("Weighing").count()).toBe(1);
  expect(await page.locator(":focus").textContent()).toBe("Reasoning");
  await press(reply, "Show less");
  await reply.getByText("to the very end.").waitFor({ state: "detached" });
});

test("maths is typeset wherever it stands, scrolls when wide, and is copied as its source", async () => {
  const { page } = await answering(
    [
      "Bayes says $P(A|B)$ matters.[^1] Price range $$ to $$$.",
      "$$\n\\frac{a}{b}\n$$",
      "| Term | Meaning |\n|-|-|\n| $P(B|A)$ | likelihood |",
      `\\begin{equation}\n\\label{sum}\n${WIDE}\n\\end{equation}`,
      `In a line, $\\left(${WIDE}\\right)$ too.`,
      "Python هي لغة برمجة سهلة.\n\n- Rust لغة سريعة جدا",
      "[^1]: Thomas Bayes, 1763.",
    ].join("\n\n"),
  );
  const reply = row(page, 1);
  await expect.poll(() => reply.locator(".katex").count()).toBe(5);
  const wide = reply.getByRole("group", { name: "Formula" });
  await expect.poll(() => wide.count()).toBe(2);
  await audit(page, "chat-maths");
  for (const formula of await wide.all()) {
    await formula.press("ArrowRight");
    await expect.poll(() => formula.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(0);
  }

  await page.evaluate(selectWords, ["says", "likelihood"] as [string, string]);
  await page.keyboard.press("Control+c");
  await expect
    .poll(() => pasted(page))
    .toMatch(
      /^says \$P\(A\|B\)\$ matters.*\n\$\$\n\\frac\{a\}\{b\}\n\$\$\n+Term\tMeaning\n\$P\(B\|A\)\$\tlikelihood$/s,
    );
  expect(await pasted(page, "text/html")).toMatch(/<td>.*\$P\(B\|A\)\$/);

  await page.evaluate(selectWords, ["P", "A"] as [string, string]);
  await page.keyboard.press("Control+c");
  await expect.poll(() => pasted(page)).toBe("$P(A|B)$");
});

test("each line that the person typed runs in the direction of most of its words", async () => {
  const { page } = await openApp({
    chats: [{ title: "Mixed", messages: ["Python هي لغة برمجة\nThanks", "Yes"] }],
  });
  const direction = (words: string) =>
    row(page, 0)
      .getByText(words)
      .evaluate((line) => getComputedStyle(line).direction);
  expect([await direction("Python"), await direction("Thanks")]).toEqual(["rtl", "ltr"]);
});

test("a chat is printed from first message to last, and a reply by itself", async () => {
  const messages = ["Begin", "It is $a^2$.", ...smallTalk(399), LONG];
  const { page } = await openApp({ chats: [{ title: "Sums", messages }] });
  await button(page, "Show more").waitFor();
  const printed = await watchPrinting(page);
  await chooseFromMenu(page, "Print this chat");
  const sheet = await printed();
  expect(await sheet.locator("section").count()).toBe(messages.length);
  expect(await sheet.textContent()).toMatch(/^Sums.*Begin.*Message 399\..*price\(600\).*That is all\.$/s);
  expect(await sheet.getAttribute("data-formulas")).toBe("1");
  expect(await page.locator("main").isVisible()).toBe(false);
  const pages = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g);
  expect(pages?.length).toBeGreaterThan(20);

  await page.emulateMedia({ media: "screen" });
  await press(row(page, messages.length - 1), "Print or export");
  await page.getByRole("menuitem", { name: "Print this reply" }).click();
  await printed();
  expect(await sheet.locator("section").count()).toBe(1);
  expect(await sheet.textContent()).toMatch(/^SumsReply.*price\(600\).*That is all\.$/s);
});

test("a chat that is too long to print says so, and leads to Export", async () => {
  const { page } = await openApp({ settings: null, chats: [{ title: "Years", messages: smallTalk(5002) }] });
  await row(page, 5001).waitFor();
  await page.keyboard.press("Control+p");
  await press(page.getByRole("listitem").filter({ hasText: "too long to print" }), "Export");
  await page.getByRole("dialog", { name: "Export chats" }).waitFor();
  expect(await page.locator(".printout").count()).toBe(0);
});
