/** Characters that show as nothing, or that reorder what is around them. */
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}]/gu;

export function visible(word: string): string {
  return word.replace(UNSEEN, (letter) => `\\u{${letter.codePointAt(0)?.toString(16)}}`);
}

/** Every word of a command, so that it is plain where each ends. */
export function commandLine(words: string[]): string {
  const quoted = (word: string) => (/^[^\s"]+$/.test(word) ? word : `"${word.replaceAll('"', '\\"')}"`);
  return words.map((word) => quoted(visible(word))).join(" ");
}
