import { Trash2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import type { Backup } from "../api/types";
import { useReply } from "../api/useReply";
import { useObserved } from "../app/observable";
import { useAction } from "../app/useAction";
import { Button, IconButton } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { Row, Rows } from "../controls/Rows";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { formatBytes, formatDateTime } from "../text/format";
import { failedBackup } from "./news";
import "./library.css";

const words = text.library.backups;

type Question = { to: "restore" | "delete"; backup: Backup };
type Task = Question | { to: "backUp" };

async function perform(task: Task): Promise<void> {
  switch (task.to) {
    case "backUp":
      await call("back_up_now", {});
      toast.dismiss("backup-failed");
      toast(words.backedUp);
      break;
    case "restore":
      await call("restore_backup", { name: task.backup.name });
      toast(words.restored);
      break;
    case "delete":
      await call("delete_backups", { names: [task.backup.name] });
  }
}

function DailyFailure({ backups }: { backups: Backup[] }) {
  const failed = useObserved(failedBackup);
  if (!failed) return null;
  const madeSince = backups.some(({ created_at }) => failed.at <= created_at && created_at <= Date.now());
  if (madeSince) return null;
  return (
    <Problem tone="warning" failure={{ message: words.dailyFailed, detail: wordFailure(failed.failure) }} />
  );
}

const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

export function Backups() {
  const list = useReply("list_backups", {});
  const { busy, failure, run } = useAction();
  const [asking, setAsking] = useState<Question>();
  const [latest, setLatest] = useState<Task["to"]>("backUp");

  function start(task: Task) {
    setAsking(undefined);
    if (busy) return;
    setLatest(task.to);
    void run(async () => {
      try {
        await perform(task);
      } finally {
        list.reload();
      }
    });
  }

  return (
    <div className="backups stack">
      <DailyFailure backups={list.reply ?? []} />
      {list.failure && <Problem failure={list.failure} />}
      {failure && (
        <div ref={bringIntoView}>
          <Problem failure={{ message: words.failed[latest], detail: wordFailure(failure) }} />
        </div>
      )}
      {list.reply?.length === 0 && <p className="muted">{words.none}</p>}
      {Boolean(list.reply?.length) && (
        <Rows label={words.title}>
          {list.reply?.map((backup) => {
            const when = formatDateTime(backup.created_at);
            const detail = words.detail(words.reasons[backup.reason], formatBytes(backup.bytes));
            return (
              <Row key={backup.name} title={when} detail={detail}>
                <IconButton
                  label={words.deleteNamed(when)}
                  size="small"
                  disabled={busy}
                  onClick={() => setAsking({ to: "delete", backup })}
                >
                  <Trash2 />
                </IconButton>
                <Button
                  aria-label={words.restoreNamed(when)}
                  size="small"
                  disabled={busy}
                  onClick={() => setAsking({ to: "restore", backup })}
                >
                  {words.restore}
                </Button>
              </Row>
            );
          })}
        </Rows>
      )}
      <Button onClick={() => start({ to: "backUp" })}>
        {busy && latest === "backUp" ? words.backingUp : words.backUp}
      </Button>
      {asking && (
        <ConfirmDialog
          danger={asking.to === "delete"}
          title={asking.to === "delete" ? words.deleteQuestion : words.restoreQuestion}
          confirmLabel={asking.to === "delete" ? text.common.delete : words.restore}
          onConfirm={() => start(asking)}
          onClose={() => setAsking(undefined)}
        >
          {words[`${asking.to}Warning`](formatDateTime(asking.backup.created_at))}
        </ConfirmDialog>
      )}
    </div>
  );
}
