import { useEffect, useEffectEvent } from "react";

type Attach = (paths: string[]) => void;

let attach: Attach | null = null;

/** Receives the files dropped on the window that are not exports to import. */
export function useAttachmentDrop(handler: Attach): void {
  const latest = useEffectEvent(handler);
  useEffect(() => {
    const entry: Attach = (paths) => latest(paths);
    attach = entry;
    return () => {
      if (attach === entry) attach = null;
    };
  }, []);
}

/** Null while no chat is open. */
export function attachmentTarget(): Attach | null {
  return attach;
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** JSON can be an export or something to talk about, and so can a file with no ending. */
export function purposeOf(path: string, isFolder: boolean): "import" | "attach" | "ask" {
  const name = fileName(path)
    .toLowerCase()
    .replace(/(\.jsonl?)\.gz$/, "$1");
  if (/\.(zip|dms|zst)$|^conversations.*\.json$|\.conversation\.json$/.test(name)) return "import";
  return isFolder || /\.jsonl?$|^\.?[^.]+$/.test(name) ? "ask" : "attach";
}
