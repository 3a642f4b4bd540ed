import { expect, test } from "vitest";
import { selectWords } from "../support/selecting";
import { openWindow } from "./app";

async function answering(reply: string) {
  const { driver, desktop } = await openWindow({ chats: [{ title: "Sums", messages: ["Show me", reply] }] });
  /** As another program gets it. Empty while the clipboard has no such flavour. */
  const pasted = (target: "UTF8_STRING" | "text/html") =>
    desktop.run("xclip", "-out", "-selection", "clipboard", "-target", target).catch(() => "");
  return { driver, desktop, pasted };
}

test("Copy gives other programs Markdown and HTML, even of a reply that has yet to be fetched", async () => {
  const code = Array.from(
    { length: 601 },
    (_, line) => `total += price(${line})  # one more line of the bill`,
  ).join("\n");
  const reply = `## The bill\n\n\`\`\`python\n${code}\n\`\`\`\n\nThat is **all**: 5 €.`;
  const { driver, pasted } = await answering(reply);
  await driver.find("button", "Show more");
  await driver.press("Copy", ".row[data-last] .message-actions button");
  await expect.poll(() => pasted("UTF8_STRING")).toBe(reply);
  expect(await pasted("text/html")).toMatch(/<h2.*The bill.*price\(600\).*<strong[^>]*>all<\/strong>: 5 €/s);

  await driver.press("Copy code");
  await expect.poll(() => pasted("UTF8_STRING")).toBe(code);
});

test("a selection with maths is copied with the source of each formula", async () => {
  const { driver, desktop, pasted } = await answering(
    "The area is $w \\times d$ here.\n\n$$\\frac{a}{b}$$\n\nThat is **all**.",
  );
  await driver.find(".katex-display");
  await driver.click("That is", ".row p");
  await driver.evaluate(selectWords, ["area", "all"]);
  await desktop.run("xdotool", "key", "ctrl+c");
  await expect
    .poll(() => pasted("UTF8_STRING"))
    .toMatch(/^area is \$w \\times d\$ here\.\n+\$\$\\frac\{a\}\{b\}\$\$\n+That is all$/);
  expect(await pasted("text/html")).toMatch(/\$w \\times d\$.*<strong[^>]*>all<\/strong>/s);
});
