import { FileDown } from "lucide-react";
import { useState } from "react";
import { call, useShellEvent } from "../api/client";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { opened } from "../sessions/navigation";
import { text } from "../text";
import { joined } from "../text/format";
import { importPaths } from "../transfer/importing";
import { openDialog, showDialog } from "./dialogs";
import { attachmentTarget, fileName, purposeOf } from "./drops";
import { reportFailure } from "./report";

const words = text.app.drop;

function onlyImports(): boolean {
  return !attachmentTarget() || openDialog.get()?.name === "import";
}

async function receive(paths: string[]) {
  if (onlyImports()) return importPaths(paths);
  // Taken before the wait, so that the files go to the chat that they were dropped on.
  const attach = attachmentTarget();
  const folders = await call("folders_among", { paths });
  const meantTo = (purpose: string) =>
    paths.filter((path) => purposeOf(path, folders.includes(path)) === purpose);
  // Anything dropped along with an export is most likely the rest of it, unpacked.
  if (meantTo("import").length) return importPaths([...meantTo("import"), ...meantTo("ask")]);
  if (meantTo("attach").length) return attach?.(paths);
  if (paths.length) showDialog({ name: "import-or-attach", paths });
}

export function FileDrop() {
  const [over, setOver] = useState(false);
  useShellEvent((event) => {
    setOver(event.type === "files_over" && event.over);
    if (event.type === "files_dropped") receive(event.paths).catch(reportFailure);
  });
  return (
    over && (
      <div className="file-drop">
        <FileDown />
        {onlyImports() ? words.importOnly : opened.get()?.isProject ? text.projects.drop : words.invitation}
      </div>
    )
  );
}

export function ImportOrAttachDialog({ paths, onClose }: { paths: string[]; onClose(): void }) {
  function attach() {
    onClose();
    attachmentTarget()?.(paths);
  }
  const actions = (
    <>
      <Button onClick={attach}>{opened.get()?.isProject ? text.projects.addDropped : words.attach}</Button>
      <Button variant="primary" data-autofocus onClick={() => importPaths(paths)}>
        {words.import}
      </Button>
    </>
  );
  return (
    <Dialog title={words.question} actions={actions} onClose={onClose}>
      <p>{words.explanation(joined(paths.map(fileName)))}</p>
    </Dialog>
  );
}
