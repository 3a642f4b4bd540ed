// The dual shows its case. A name with "of" is the genitive, for after a preposition or a noun; the others are nominative.

import { bidi, pagesIn, plural, wordsIn } from "../../format";

export const messages = (count: number) =>
  plural(count, "# رسالة", "رسالة واحدة", "رسالتان", "# رسائل", "# رسالة", "# رسالة");
export const ofMessages = (count: number) =>
  plural(count, "# رسالة", "رسالة واحدة", "رسالتين", "# رسائل", "# رسالة", "# رسالة");
export const chats = (count: number) =>
  plural(count, "# محادثة", "محادثة واحدة", "محادثتان", "# محادثات", "# محادثة", "# محادثة");
export const ofChats = (count: number) =>
  plural(count, "# محادثة", "محادثة واحدة", "محادثتين", "# محادثات", "# محادثة", "# محادثة");
export const ofFiles = (count: number) =>
  plural(count, "# ملف", "ملف واحد", "ملفين", "# ملفات", "# ملفًا", "# ملف");
export const ofPages = (count: number) =>
  plural(count, "# صفحة", "صفحة واحدة", "صفحتين", "# صفحات", "# صفحة", "# صفحة");
export const ofTokens = (count: number) =>
  plural(count, "# رمز", "رمز واحد", "رمزين", "# رموز", "# رمزًا", "# رمز");
export const ofCharacters = (count: number) =>
  plural(count, "# حرف", "حرف واحد", "حرفين", "# أحرف", "# حرفًا", "# حرف");
export const ofSeconds = (count: number) =>
  plural(count, "# ثانية", "ثانية واحدة", "ثانيتين", "# ثوانٍ", "# ثانية", "# ثانية");
export const ofMinutes = (count: number) =>
  plural(count, "# دقيقة", "دقيقة واحدة", "دقيقتين", "# دقائق", "# دقيقة", "# دقيقة");
export const ofTools = (count: number) =>
  plural(count, "# أداة", "أداة واحدة", "أداتين", "# أدوات", "# أداة", "# أداة");

export const aboutPages = (tokens: number) => bidi`نحو ${ofPages(pagesIn(tokens))}`;
export const aboutWords = (tokens: number) =>
  bidi`نحو ${plural(wordsIn(tokens), "# كلمة", "كلمة واحدة", "كلمتين", "# كلمات", "# كلمة", "# كلمة")}`;

export const moreRoom = (limited: boolean) => (limited ? "ارفع حد الذاكرة" : "اختر نموذجًا بذاكرة أكبر");

/** `bidi` would isolate them all, and leave no Arabic letter outside to give the whole its direction. */
export const sentences = (...parts: string[]) => parts.join(" ");
