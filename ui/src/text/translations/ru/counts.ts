// A name with "of" is the genitive, for after «из», «около», «больше» and the like. The others are nominative, which
// for these nouns is also the accusative.

import { pagesIn, plural, wordsIn } from "../../format";

export const messages = (count: number) => plural(count, "# сообщение", "# сообщения", "# сообщений");
export const chats = (count: number) => plural(count, "# чат", "# чата", "# чатов");
export const files = (count: number) => plural(count, "# файл", "# файла", "# файлов");
export const tokens = (count: number) => plural(count, "# токен", "# токена", "# токенов");
export const tools = (count: number) => plural(count, "# инструмент", "# инструмента", "# инструментов");
export const ofTokens = (count: number) => plural(count, "# токена", "# токенов", "# токенов");
export const ofPages = (count: number) => plural(count, "# страницы", "# страниц", "# страниц");
/** Accusative, for after «за» and «через». */
export const inSeconds = (count: number) => plural(count, "# секунду", "# секунды", "# секунд");

export const aboutPages = (length: number) => `около ${ofPages(pagesIn(length))}`;
export const aboutWords = (length: number) =>
  `около ${plural(wordsIn(length), "# слова", "# слов", "# слов")}`;

export const moreRoom = (limited: boolean) =>
  limited ? "увеличьте лимит памяти" : "выберите модель с большей памятью";
