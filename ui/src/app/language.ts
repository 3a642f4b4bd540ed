// Puts the window in the person's language, at launch and whenever the setting changes.

import { languages, loadCatalog, putInUse } from "../text";
import { bestLanguage, ENGLISH } from "../text/locale";
import { observable } from "./observable";

/** A copy of the setting, so that its catalog loads while the settings are being read. */
const LAST_CHOICE = "language";

/** Counts the changes of language. Whatever keeps words on the screen is drawn anew when it rises. */
export const languageChanges = observable(0);

export const systemLanguage = () => bestLanguage(navigator.languages, languages) ?? ENGLISH;

let newest: { choice: string | null; spoken: Promise<void> } | undefined;

async function change(choice: string | null): Promise<void> {
  const language = bestLanguage([choice ?? ""], languages) ?? systemLanguage();
  const catalog = await loadCatalog(language);
  if (newest?.choice !== choice) return newest?.spoken;
  putInUse(language, catalog, navigator.languages);
  // Setting either, even to what it is, restyles the page.
  const page = document.documentElement;
  const direction = catalog.rightToLeft ? "rtl" : "ltr";
  if (page.lang !== language) page.lang = language;
  if (page.dir !== direction) page.dir = direction;
  languageChanges.set(languageChanges.get() + 1);
  if (choice === null) localStorage.removeItem(LAST_CHOICE);
  else localStorage.setItem(LAST_CHOICE, choice);
}

/** Null follows the system. */
export function speak(choice: string | null): Promise<void> {
  if (newest?.choice !== choice) newest = { choice, spoken: change(choice) };
  return newest.spoken;
}

/** Resolves once `text` has words, even if the settings cannot be read. */
export function someLanguage(): Promise<void> {
  return newest?.spoken ?? speak(localStorage.getItem(LAST_CHOICE));
}
