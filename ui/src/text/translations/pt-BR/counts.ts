import { pagesIn, plural, wordsIn } from "../../format";

export const chats = (count: number) => plural(count, "# chat", "# chats");
export const messages = (count: number) => plural(count, "# mensagem", "# mensagens");
export const files = (count: number) => plural(count, "# arquivo", "# arquivos");
export const tokens = (count: number) => plural(count, "# token", "# tokens");
export const aboutPages = (length: number) => `cerca de ${plural(pagesIn(length), "# página", "# páginas")}`;
export const aboutWords = (length: number) =>
  `cerca de ${plural(wordsIn(length), "# palavra", "# palavras")}`;
export const moreRoom = (limited: boolean) =>
  limited ? "aumente o limite de memória" : "escolha um modelo com mais memória";
