// Holds each translation against the English. `npx tsc` checks the same keys, and the types of the arguments.

import { parseAst } from "vite";
import { describe, expect, test } from "vitest";
import { languages, loadCatalog } from ".";
import english from "./english";
import { pluralForms } from "./format";

type Node = { type: string; start: number; end: number; [field: string]: unknown };

const sources = import.meta.glob<string>("./translations/*/*.ts", {
  query: "?raw",
  import: "default",
  eager: true,
});
const FORMATS_A_FIGURE = /^(format[A-Z]\w+|counted|aboutPages|aboutWords|tokens|messages|chats)$/;

/** Each string and function, by its path. */
function leaves(part: unknown, path = ""): [string, unknown][] {
  if (typeof part !== "object" || part === null) return [[path, part]];
  return Object.entries(part).flatMap(([key, value]) => leaves(value, path ? `${path}.${key}` : key));
}

function nodesIn(tree: unknown): Node[] {
  if (typeof tree !== "object" || tree === null) return [];
  const below = Object.values(tree).flatMap(nodesIn);
  return "type" in tree ? [tree as Node, ...below] : below;
}

const ofType = (type: string, tree: unknown) => nodesIn(tree).filter((node) => node.type === type);
const nameOf = (node: unknown) => (node as { name?: string } | undefined)?.name ?? "";
/** Vitest turns a call of an import into `(0, module.name)(…)`. */
const calleeOf = (call: Node) => nameOf(ofType("Identifier", call.callee).at(-1));

function parseFunction(sentence: unknown): Node {
  const source = String(sentence);
  const isMethod = /^\w+\s*\(/.test(source);
  const parsed = nodesIn(parseAst(isMethod ? `({${source}})` : `(${source})`));
  return parsed.find((node) => "params" in node) as Node;
}

/** An argument is known by its place, or by its field where an object is taken apart. */
function argumentsOf(sentence: unknown) {
  const { params, body } = parseFunction(sentence);
  const declared = (params as Node[]).flatMap((param, index) =>
    param.type === "ObjectPattern"
      ? (param.properties as Node[]).map(({ key, value }) => ({ id: nameOf(key), name: nameOf(value) }))
      : [{ id: `argument ${index + 1}`, name: nameOf(param) }],
  );
  const among = (nodes: unknown[]) =>
    declared.filter(({ name }) => nodes.map(nameOf).includes(name)).map(({ id }) => id);
  const formatting = ofType("CallExpression", body).filter((call) => FORMATS_A_FIGURE.test(calleeOf(call)));
  return {
    used: among(ofType("Identifier", body)),
    figures: among(formatting.map((call) => (call.arguments as Node[])[0])),
    bare: among(ofType("TemplateLiteral", body).flatMap(({ expressions }) => expressions)),
  };
}

/** Such as `{name}`, which something else fills in. */
const blanks = (sentence: unknown) =>
  [...new Set(String(sentence).match(/(?<!\$)\{\w+\}/g))].sort().join(" ");

function faultsOf(original: unknown, translated: unknown): string[] {
  if (typeof translated !== typeof original) return [`is not a ${typeof original}`];
  if (translated === "" && original !== "") return ["is empty"];
  if (blanks(translated) !== blanks(original)) return [`must hold ${blanks(original) || "no braces"}`];
  if (typeof original !== "function") return [];
  const [theirs, ours] = [argumentsOf(original), argumentsOf(translated)];
  return [
    ...theirs.used.filter((id) => !ours.used.includes(id)).map((id) => `does not use ${id}`),
    ...theirs.figures.filter((id) => ours.bare.includes(id)).map((id) => `does not format ${id}`),
  ];
}

function faultsOfSource(source: string, forms: string[], rightToLeft: boolean): string[] {
  const tree = parseAst(source, { lang: "ts" });
  const faults: [Node, string][] = [];
  for (const call of ofType("CallExpression", tree)) {
    if (calleeOf(call) === "counted") faults.push([call, "`counted` is for English; use `plural`"]);
    if (calleeOf(call) !== "plural") continue;
    const wordings = (call.arguments as Node[]).slice(1);
    if (wordings.length !== forms.length) faults.push([call, `needs the forms ${forms.join(", ")}`]);
    // A name that was inserted might hold a "#".
    if (wordings.some(({ type }) => type !== "Literal")) faults.push([call, "takes only plain strings"]);
  }
  const tagged = ofType("TaggedTemplateExpression", tree).map(({ quasi }) => quasi);
  for (const template of rightToLeft ? ofType("TemplateLiteral", tree) : []) {
    if (!tagged.includes(template)) faults.push([template, "needs the tag `bidi`"]);
  }
  return faults.map(([{ start }, fault]) => `${source.slice(0, start).split("\n").length}: ${fault}`);
}

describe.for(languages)("%s", async (language) => {
  const catalog = await loadCatalog(language);
  const translated = new Map(leaves(catalog));
  const original = new Map(leaves(english));

  test("has the keys of the English, and no others", () => {
    const missing = [...original.keys()].filter((key) => !translated.has(key));
    const surplus = [...translated.keys()].filter((key) => !original.has(key));
    expect({ missing, surplus }).toEqual({ missing: [], surplus: [] });
  });

  test("uses every argument, and formats every figure", () => {
    const faults = [...original]
      .filter(([key]) => translated.has(key))
      .flatMap(([key, sentence]) =>
        faultsOf(sentence, translated.get(key)).map((fault) => `${key} ${fault}`),
      );
    expect(faults).toEqual([]);
  });

  test.skipIf(language === "en")(
    "has every plural form, and isolates names if it runs from the right",
    () => {
      const faults = Object.entries(sources)
        .filter(([path]) => path.includes(`/${language}/`))
        .flatMap(([path, source]) =>
          faultsOfSource(source, pluralForms(language), catalog.rightToLeft).map(
            (fault) => `${path}:${fault}`,
          ),
        );
      expect(faults).toEqual([]);
    },
  );
});

test("the checks find what they are for", () => {
  const { composer, files } = english.chat;
  expect(faultsOf(composer.compacting, (step: number) => `Schritt ${step}`)).toEqual([
    "does not use argument 2",
    "does not format argument 1",
  ]);
  expect(faultsOf(files.extent.rows, () => "Zeilen")).toEqual(["does not use count"]);
  expect(faultsOf(english.exportLabels.attached, "Angehängt")).toEqual(["must hold {name}"]);
  expect(faultsOfSource('\nplural(n, "# чат", "# чата")', pluralForms("ru"), false)).toEqual([
    "2: needs the forms one, few, many",
  ]);
  expect(faultsOfSource("bidi`a`;\n`b`", [], true)).toEqual(["2: needs the tag `bidi`"]);
});
