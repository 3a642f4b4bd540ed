import { pagesIn, plural, wordsIn } from "../../format";

export const chats = (count: number) => plural(count, "# chat", "# chats");
export const messages = (count: number) => plural(count, "# mensaje", "# mensajes");
export const files = (count: number) => plural(count, "# archivo", "# archivos");
export const tokens = (count: number) => plural(count, "# token", "# tokens");
export const aboutPages = (length: number) => plural(pagesIn(length), "cerca de # página", "unas # páginas");
export const aboutWords = (length: number) =>
  plural(wordsIn(length), "cerca de # palabra", "unas # palabras");
export const moreRoom = (limited: boolean) =>
  limited ? "aumenta el límite de memoria" : "elige un modelo con más memoria";
