import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test, vi } from "vitest";
import { grow, NO_TEXT, openBlock } from "./growingText";
import { Markdown } from "./Markdown";
import { parse } from "./parse";
import { pasteable } from "./pasteable";

// It needs a page as soon as it is imported.
vi.mock("../app/announce", () => ({}));

const html = (source: string) => renderToStaticMarkup(<Markdown source={source} />);
const formulas = (source: string) =>
  parse(source)
    .flatMap((token) => token.children ?? token)
    .filter(({ type }) => type.startsWith("math"))
    .map(({ content }) => content.trim());
const cells = (source: string) =>
  parse(source)
    .filter(({ type }) => type === "inline")
    .map(({ content }) => content);

describe("a table keeps every cell", () => {
  test.each([
    ["| $P(A|B)$ | given |", ["$P(A|B)$", "given"]],
    ["| \\(|x|\\) | $|y|$ |", ["\\(|x|\\)", "$|y|$"]],
    ["$a|b$ | c", ["$a|b$", "c"]],
    ["| `a || b` | or |", ["`a || b`", "or"]],
    ["| $P(A\\|B)$ | escaped |", ["$P(A|B)$", "escaped"]],
    ["|$5|10$|", ["$5", "10$"]],
    ["| $$ | $$$ |", ["$$", "$$$"]],
    ["| one | two | three |", ["one", "two | three"]],
  ])("%s", (row, expected) => expect(cells(`| a | b |\n|---|---|\n${row}`).slice(2)).toEqual(expected));

  test("in its headings, and in a quotation", () => {
    expect(cells("> | $P(A|B)$ | b |\n> |-|-|\n> | $|x|$ | d |")).toEqual(["$P(A|B)$", "b", "$|x|$", "d"]);
  });

  test("and one in a code block stays as written", () => {
    const table = "| a | b |\n|-|-|\n| $P(A|B)$ | c | d |\n";
    expect(parse(`\`\`\`\n${table}\`\`\``)[0]?.content).toBe(table);
  });
});

describe("maths", () => {
  test.each([
    "Price range $$ to $$$",
    "from $$$ to $$",
    "Cheap ($$) or dear ($$)",
    "$-$$, $$-$$$ or $$/$$$$",
    "$$ (20-30) and $$ (40)",
    "$$ is fair\nand dear is $$$",
    "`\\begin{equation}x\\end{equation}`",
    "\\begin{itemize}x\\end{itemize}",
  ])("%j stays text", (source) => expect(formulas(source)).toEqual([]));

  const ALIGNED = "\\begin{align*}\na &= b \\\\\n\n- c &= d\n\\end{align*}";
  test.each([
    ["so $$ x $$ and $$ab$$", ["x", "ab"]],
    ["$$ \\sin x $$", ["\\sin x"]],
    ["$a$$b$", ["a", "b"]],
    ["$$\nrate times time\n$$", ["rate times time"]],
    ["so \\begin{equation}x_1\\end{equation}.", ["\\begin{equation}x_1\\end{equation}"]],
    [`Then\n${ALIGNED}\nholds`, [ALIGNED]],
    [`$$\n${ALIGNED}\n$$`, [ALIGNED]],
  ])("%j", (source, expected) => expect(formulas(source)).toEqual(expected));

  test("an environment that arrives in pieces ends as one formula", () => {
    const reply = `Then\n\n${ALIGNED}\n\nholds.\n`;
    let text = NO_TEXT;
    for (let end = 0; end <= reply.length; end++) text = grow(text, reply.slice(0, end));
    expect([...text.settled, openBlock(text)].flatMap(formulas)).toEqual([ALIGNED]);
  });
});

describe("footnotes", () => {
  test.each([
    ["Oak[^1] lasts.", "Oak<sup>[1]</sup> lasts."],
    ["Oak[^age]\n\n[^age]: Years", "Oak<sup>[age]</sup>"],
    ["Oak\n[^1]: Years", 'class="footnote"><sup>[1]</sup> Years</p>'],
    ["[^1]: One\n[^2]: Two", "<sup>[2]</sup> Two</p>"],
    ["[^1]: One\n\n    and *more*", "One<br/>and <em>more</em></p>"],
    ["[oak[^1]](https://example.com)", "oak<sup>[1]</sup></a>"],
    ["match [^abc] here", "match [^abc] here"],
  ])("%j", (source, part) => expect(html(source)).toContain(part));
});

describe("direction", () => {
  test.each([
    ["Python هي لغة برمجة سهلة.", '<p dir="rtl"'],
    ["React היא ספרייה לבניית ממשקים", '<p dir="rtl"'],
    ["- Python لغة سهلة\n- Rust لغة سريعة", '<ul dir="rtl"'],
    ["# Docker في خمس دقائق", '<h2 dir="rtl"'],
    ["> Linux نظام حر", '<blockquote dir="rtl"'],
    ["| API | الوصف الكامل |\n|-|-|", 'class="table-frame" dir="rtl"'],
    ["`npm install left pad` يثبت الحزمة https://example.com/a/b/c", '<p dir="rtl"'],
    ["שלום is how one says hello in Hebrew.", '<p dir="ltr"'],
    ["استخدم Visual Studio Code", '<p dir="auto"'],
    ["مرحبا بكم جميعا\n\nPlain English", '<p dir="auto">Plain'],
  ])("%j", (source, part) => expect(html(source)).toContain(part));
});

describe("what is pasted with formatting", () => {
  test.each([
    ["**bold**", "<strong>bold</strong>"],
    ["|a|\n|-:|\n|b|", 'padding:4px 8px;text-align:right">b</td>'],
    ["```js\na < b\n```", '<pre dir="ltr"><code>a &lt; b</code></pre>'],
    ["so $a<b$", '<span dir="ltr">$a&lt;b$</span>'],
    ["$$\na\n$$", '<p dir="ltr">$$<br>a<br>$$</p>'],
    ["- [x] done", "<li>☑ done</li>"],
    ["one\ntwo", "one<br>"],
    ["Python هي لغة", '<p dir="rtl">'],
    ["<b onclick=x>hi</b>", "&lt;b onclick=x&gt;hi&lt;/b&gt;"],
    ["[words](javascript:alert(1))", "<a>words</a>"],
    ["![<cat>](https://example.com/c.png)", '<a href="https://example.com/c.png">&lt;cat&gt;</a>'],
  ])("%j", (source, part) => expect(pasteable(source)).toContain(part));
});
