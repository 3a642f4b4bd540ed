import { pagesIn, plural, wordsIn } from "../../format";

export const chats = (count: number) => plural(count, "# Chat", "# Chats");
export const messages = (count: number) => plural(count, "# Nachricht", "# Nachrichten");
export const files = (count: number) => plural(count, "# Datei", "# Dateien");
export const tokens = (count: number) => plural(count, "# Token", "# Tokens");
export const aboutPages = (length: number) => plural(pagesIn(length), "etwa # Seite", "etwa # Seiten");
export const aboutWords = (length: number) => plural(wordsIn(length), "etwa # Wort", "etwa # Wörter");
export const moreRoom = (limited: boolean) =>
  limited ? "erhöhe das Gedächtnislimit" : "wähle ein Modell mit größerem Gedächtnis";
