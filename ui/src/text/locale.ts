// Which language to speak. It imports no catalog.

export const ENGLISH = "en";

/** The language in use, and the same with the system's region, which figures and dates follow. */
export const locale = { language: ENGLISH, formats: ENGLISH };

function parse(tag: string): Intl.Locale[] {
  try {
    return [new Intl.Locale(tag.replace("_", "-"))];
  } catch {
    // A system with no locale reports "C", and the settings file can hold anything.
    return [];
  }
}

function sameLanguage(a: Intl.Locale, b: Intl.Locale): boolean {
  if (a.language !== b.language) return false;
  // The table of likely scripts is slow to load, and most tags name none.
  return (!a.script && !b.script) || a.maximize().script === b.maximize().script;
}

/** Which of the offered languages suits the first wish that any suits. */
export function bestLanguage(wishes: readonly string[], offered: string[]): string | undefined {
  for (const wish of wishes.flatMap(parse)) {
    if (offered.includes(wish.baseName)) return wish.baseName;
    const suited = offered.find((tag) => sameLanguage(wish, new Intl.Locale(tag)));
    if (suited) return suited;
  }
}

/** German on an Austrian system is `de-AT`. */
export function withSystemRegion(language: string, system: readonly string[]): string {
  const spoken = new Intl.Locale(language);
  const locales = system.flatMap(parse);
  const same = locales.find((other) => other.region && sameLanguage(other, spoken));
  // English also serves those whose language is not offered, and their clock and dates should stay their own.
  const region = (same ?? (language === ENGLISH ? locales[0] : undefined))?.region;
  return new Intl.Locale(spoken, { region }).toString();
}

/** "Deutsch", "日本語". */
export function ownName(language: string): string {
  const name = new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}
