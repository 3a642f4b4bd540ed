import { toast } from "sonner";
import { call } from "../api/client";
import { pickSavePath } from "../api/desktop";
import { runCommand } from "../app/commands";
import { showDialog } from "../app/dialogs";
import { fileName } from "../app/drops";
import { Button } from "../controls/Button";
import { Backups } from "../library/Backups";
import { text } from "../text";

const words = text.settings.data;
const { commands } = text.native;

export async function saveProblemReport(): Promise<void> {
  const path = await pickSavePath(words.saveReport, words.reportFileName);
  if (!path) return;
  await call("save_problem_report", { path });
  toast(text.transfer.export.saved(fileName(path)));
}

export function DataSection() {
  return (
    <>
      <section>
        <h3>{words.chats}</h3>
        <p className="muted">{words.chatsHint}</p>
        <div className="cluster">
          <Button onClick={() => runCommand("import")}>{commands.import}</Button>
          <Button onClick={() => showDialog({ name: "export" })}>{commands.export}</Button>
        </div>
      </section>
      <section>
        <h3>{text.library.backups.title}</h3>
        <p className="muted">{text.library.backups.hint}</p>
        <Backups />
      </section>
      <section>
        <h3>{commands["report-problem"]}</h3>
        <p className="muted">{words.reportHint}</p>
        <Button onClick={() => runCommand("report-problem")}>{words.saveReport}</Button>
      </section>
    </>
  );
}
