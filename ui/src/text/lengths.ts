// A length in tokens, as people measure text.

import { counted, pagesIn, wordsIn } from "./format";

export const aboutPages = (tokens: number) => `about ${counted(pagesIn(tokens), "page", "pages")}`;
export const aboutWords = (tokens: number) => `about ${counted(wordsIn(tokens), "word", "words")}`;
