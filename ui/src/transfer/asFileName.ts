/** At four bytes each, this stays within every file system's limit for a name. */
const NAME_CHARACTERS = 60;
/** Windows takes these for devices, whatever extension follows. */
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))/i;

/** A name that every system takes and shows. Empty where the title has nothing to make one of. */
export function asFileName(title: string): string {
  const plain = [...title.replace(/[\\/:*?"<>|\p{Cc}\s]+/gu, " ")].slice(0, NAME_CHARACTERS).join("");
  return plain.replace(/^[. ]+|[. ]+$/g, "").replace(DEVICE, "$1_");
}
