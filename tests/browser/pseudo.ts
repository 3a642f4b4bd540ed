// A language made from the English, in which anything untranslated or cut stands out.

import type { Page } from "playwright-core";
import type { Catalog } from "../../ui/src/text/english";

declare global {
  interface Window {
    /** The next time that the page loads the English, it gets the pseudo-language. */
    stretch(): void;
  }
}

/** No plain Latin letter is left, and it is as long as German. It also runs in the page, so it stands alone. */
export function stretched(english: Catalog, rightToLeft: boolean): Catalog {
  const letters = rightToLeft ? "ابجدةفغحيضكلمنوطقرستؤظشخىز" : "áƀçđéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýž";
  const letter = (plain: string) => letters[plain.toLowerCase().charCodeAt(0) - 97] ?? plain;
  const stretch = (words: string) =>
    words.replace(/\{\w+\}|[a-z]/gi, (found) =>
      found.length > 1 ? found : letter(found).repeat("aeiou".includes(found) ? 2 : 1),
    );
  function convert(part: unknown): unknown {
    if (typeof part === "string") return stretch(part);
    if (typeof part === "function") return (...figures: unknown[]) => stretch(part(...figures));
    if (Array.isArray(part)) return part.map(convert);
    if (typeof part !== "object" || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, convert(value)]));
  }
  // What is printed on a keyboard does not grow.
  const keys = { ...english.keys, names: convert(english.keys.names) };
  return { ...(convert(english) as Catalog), keys, rightToLeft } as Catalog;
}

type Serving = { rightToLeft: boolean; atOnce: boolean; after?: Promise<unknown> };

/** Puts it in the place of the English in the product's own bundle, from the next load of the page. */
export async function servePseudo(page: Page, { rightToLeft, atOnce, after }: Serving): Promise<void> {
  await page.route(/\/english-[\w-]+\.js$/, async (route) => {
    await after;
    const body = `import english from "${route.request().url()}?real";
      let catalog = english;
      window.stretch = () => { catalog = (${stretched})(english, ${rightToLeft}); };
      if (${atOnce}) window.stretch();
      export { catalog as default };`;
    await route.fulfill({ contentType: "text/javascript", body });
  });
}
