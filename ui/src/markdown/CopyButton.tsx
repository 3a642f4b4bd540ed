import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { writeClipboard } from "../api/desktop";
import { announce } from "../app/announce";
import { reportFailure } from "../app/report";
import { IconButton } from "../controls/Button";
import { text } from "../text";

const CONFIRM_MS = 1500;

type CopyButtonProps = {
  label: string;
  read(): string | Promise<string>;
  /** Gives the same as HTML, for programs that paste with formatting. */
  format?(plain: string): string;
};

export function CopyButton({ label, read, format }: CopyButtonProps) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    setCopied(false);
    const plain = Promise.resolve(read());
    const writing = writeClipboard(plain, format && plain.then(format));
    const [reading, written] = await Promise.allSettled([plain, writing]);
    if (reading.status === "rejected") throw reading.reason;
    if (written.status === "rejected") return void toast.error(text.chat.message.notCopied);
    setCopied(true);
    announce(text.chat.message.copied);
  }

  return (
    <IconButton label={label} size="small" onClick={() => copy().catch(reportFailure)}>
      {copied ? <Check /> : <Copy />}
    </IconButton>
  );
}
