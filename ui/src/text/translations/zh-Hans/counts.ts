import { formatNumber, pagesIn, roughly } from "../../format";

export const chats = (count: number) => `${formatNumber(count)} 个对话`;
export const messages = (count: number) => `${formatNumber(count)} 条消息`;
export const tokens = (count: number) => `${formatNumber(count)} 个词元`;
export const aboutPages = (length: number) => `约 ${formatNumber(pagesIn(length))} 页`;
export const aboutCharacters = (length: number) => `约 ${formatNumber(roughly(length))} 字`;
export const moreRoom = (limited: boolean) => (limited ? "调高记忆上限" : "选择记忆更大的模型");
