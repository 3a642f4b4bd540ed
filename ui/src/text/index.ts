import type { Catalog } from "./english";
import { ENGLISH, locale, withSystemRegion } from "./locale";

/**
 * Every word that the window shows, in the language in use. A module may keep a group of it, such as
 * `text.chat`, but no sentence, since the language can change. It is empty until launch has read the
 * settings, so what the chat list imports reads it only inside functions.
 */
export const text = {} as Catalog;

type Load = () => Promise<{ default: Catalog }>;

const catalogs = new Map<string, Load>([[ENGLISH, () => import("./english")]]);
for (const [path, load] of Object.entries(import.meta.glob("./translations/*/index.ts"))) {
  catalogs.set(path.split("/")[2] ?? path, load as Load);
}

export const languages = [...catalogs.keys()];

export async function loadCatalog(language: string): Promise<Catalog> {
  const load = catalogs.get(language);
  if (!load) throw new Error(`there is no catalog for ${language}`);
  return (await load()).default;
}

type Group = Record<string, unknown>;

/** In place, so that the groups that modules keep stay current. */
function overwrite(shown: Group, catalog: Group): void {
  for (const [key, value] of Object.entries(catalog)) {
    if (value?.constructor === Object) {
      shown[key] ??= {};
      overwrite(shown[key] as Group, value as Group);
    } else {
      shown[key] = value;
    }
  }
}

export function putInUse(language: string, catalog: Catalog, system: readonly string[]): void {
  locale.language = language;
  locale.formats = withSystemRegion(language, system);
  overwrite(text, catalog);
}
