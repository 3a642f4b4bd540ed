import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const databaseIn = (dataDir: string) => join(dataDir, "throughline.db");

const TABLE_LEAF = 13;

/** Zeroes each page of rows that holds the text. SQLite would not notice that on a long row's further pages. */
export function zeroPagesWith(file: string, text: string): void {
  const bytes = readFileSync(file);
  const size = bytes.readUInt16BE(16);
  let zeroed = 0;
  for (let start = size; start < bytes.length; start += size) {
    const page = bytes.subarray(start, start + size);
    if (page[0] !== TABLE_LEAF || !page.includes(text)) continue;
    page.fill(0);
    zeroed++;
  }
  if (!zeroed) throw new Error(`no page holds ${text}`);
  writeFileSync(file, bytes);
}
