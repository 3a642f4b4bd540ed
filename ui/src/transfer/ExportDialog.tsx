import { useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import { pickSavePath } from "../api/desktop";
import type { ExportFormat, SessionSummary } from "../api/types";
import { type ExportedPart, showDialog } from "../app/dialogs";
import { fileName } from "../app/drops";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { shelves, titleOf } from "../sessions/shelves";
import { text } from "../text";
import { locale } from "../text/locale";
import { asFileName } from "./asFileName";

const words = text.transfer.export;
const EXTENSIONS: Record<ExportFormat, string> = { html: "html", markdown: "md", json: "json" };

type ExportDialogProps = { session?: SessionSummary; part?: ExportedPart; onClose(): void };

export function ExportDialog({ session, part, onClose }: ExportDialogProps) {
  const reply = part && "entry" in part ? part : undefined;
  const sessions = part && "sessions" in part ? part.sessions : undefined;
  const formats: ExportFormat[] = reply ? ["html", "markdown"] : ["html", "markdown", "json"];
  const title = sessions ? words.several(sessions.length) : text.native.commands.export;
  const [scope, setScope] = useState<"thisChat" | "all">("thisChat");
  const isProject = session?.kind === "project";
  const [format, setFormat] = useState<ExportFormat>((session && !isProject) || part ? "html" : "json");
  const holdsProject =
    session && scope === "thisChat"
      ? isProject
      : !part && shelves.get().active.some(({ kind }) => kind === "project");
  const { busy, failure, run } = useAction();

  async function save() {
    const chat = scope === "thisChat" ? session : undefined;
    const extension = EXTENSIONS[format];
    const named = reply ?? chat;
    const name = `${named ? asFileName(titleOf(named)) || text.common.untitled : words.allFileName}.${extension}`;
    const path = await pickSavePath(words.action, name, [
      { name: words.formats[format].label, extensions: [extension] },
    ]);
    if (!path) return;
    const file = fileName(path);
    const labels = { ...text.exportLabels, language: locale.language, right_to_left: text.rightToLeft };
    const target = { format, path, labels };
    if (reply) {
      await call("export_reply", { session: reply.session, entry: reply.entry, ...target });
      toast(words.saved(file));
    } else {
      const exported = await call("export", { session: chat?.id ?? null, sessions, ...target });
      if (exported.unreadable.length) return showDialog({ name: "export-gaps", file, exported });
      toast(words.saved(file), { description: chat ? undefined : words.holds(exported.chats) });
    }
    onClose();
  }

  const actions = (
    <>
      <Button onClick={onClose}>{text.common.cancel}</Button>
      <Button variant="primary" data-autofocus onClick={() => run(save)}>
        {busy ? words.running : words.action}
      </Button>
    </>
  );
  return (
    <Dialog title={reply ? words.reply : title} actions={actions} onClose={onClose}>
      {session && (
        <Choices
          compact
          label={words.what}
          options={(["thisChat", "all"] as const).map((value) => ({
            value,
            label: words[isProject && value === "thisChat" ? "thisProject" : value],
          }))}
          value={scope}
          onChange={setScope}
        />
      )}
      <Choices
        label={words.format}
        options={formats.map((value) => ({ value, ...words.formats[value] }))}
        value={format}
        onChange={setFormat}
      />
      {holdsProject && format !== "json" && <p className="muted">{words.onlyJson}</p>}
      {failure && <Problem failure={failure} />}
    </Dialog>
  );
}
