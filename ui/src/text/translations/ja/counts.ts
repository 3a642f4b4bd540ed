import { formatNumber, pagesIn, roughly } from "../../format";

export const items = (count: number) => `${formatNumber(count)}件`;
export const chats = (count: number) => `${items(count)}のチャット`;
export const messages = (count: number) => `${items(count)}のメッセージ`;
export const tokens = (count: number) => `${formatNumber(count)}トークン`;
export const aboutPages = (length: number) => `約${formatNumber(pagesIn(length))}ページ`;
export const aboutCharacters = (length: number) => `約${formatNumber(roughly(length))}文字`;
export const moreRoom = (limited: boolean) =>
  limited ? "記憶の上限を上げてください" : "記憶の大きいモデルを選んでください";
