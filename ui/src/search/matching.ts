/** Accents and the vowel signs of Hebrew and Arabic. The marks of Indic scripts, Thai and kana make another word. */
const OPTIONAL_MARKS = /(?![\u0900-\u1aaf\u3099\u309a])\p{M}|[\u00ad\u0640]/gu;

/** Letters that Unicode does not decompose, as the engine's index folds them. */
const PLAIN_LETTERS: Record<string, string> = {
  æ: "ae",
  đ: "d",
  ð: "d",
  ħ: "h",
  ł: "l",
  ø: "o",
  œ: "oe",
  ŧ: "t",
  þ: "th",
  ς: "σ",
  "\u0671": "\u0627",
  "\u0649": "\u064a",
  "\u06cc": "\u064a",
  "\u06a9": "\u0643",
  "\u0629": "\u0647",
};

function folded(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").replace(OPTIONAL_MARKS, "").normalize("NFC");
  // The way through capitals turns ß into ss, and ı into i.
  const lower = bare.toLowerCase().toUpperCase().toLowerCase();
  return lower.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** Tells whether a title holds the query, in any case and width, with or without its accents. */
export function titleMatcher(query: string): (title: string) => boolean {
  const sought = folded(query);
  return (title) => !query || (sought !== "" && folded(title).includes(sought));
}
