import { UserRoundPlus } from "lucide-react";
import { toast } from "sonner";
import { call } from "../api/client";
import { showDialog } from "../app/dialogs";
import { useAction } from "../app/useAction";
import { useView } from "../chat/ChatContext";
import { IconButton } from "../controls/Button";
import { OneFieldDialog } from "../controls/OneFieldDialog";
import { text } from "../text";
import { wordFailure } from "../text/failures";

const words = text.aboutMe;

export const showAboutMe = () => showDialog({ name: "settings", section: "aboutMe" });

/** Not in a temporary chat, which gives nothing. */
export function RememberButton({ said }: { said: string }) {
  if (useView()?.summary.kind !== "chat" || said.trim() === "") return null;
  return (
    <IconButton label={words.remember} size="small" onClick={() => showDialog({ name: "remember", said })}>
      <UserRoundPlus />
    </IconButton>
  );
}

/** Shows the words first, since every request will hold them, and a message is rarely all worth that. */
export function RememberDialog({ said, onClose }: { said: string; onClose(): void }) {
  const { failure, run } = useAction();
  async function remember(line: string) {
    await call("remember", { text: line });
    toast(words.added, { action: { label: words.show, onClick: showAboutMe } });
  }
  return (
    <OneFieldDialog
      title={words.remember}
      label={words.toRemember}
      hint={words.rememberHint}
      error={failure && wordFailure(failure)}
      submitLabel={words.add}
      onSubmit={(line) => run(() => remember(line))}
      onClose={onClose}
    >
      {(control) => <textarea {...control} dir="auto" rows={4} defaultValue={said} />}
    </OneFieldDialog>
  );
}
