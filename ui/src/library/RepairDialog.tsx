import { useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import type { Loss, Repair } from "../api/types";
import { useReply } from "../api/useReply";
import { observable, useObserved } from "../app/observable";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { Row } from "../controls/Rows";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { formatDateTime } from "../text/format";
import { lostAnything, readRepair, reportedRepair } from "./news";
import { ScrollingRows } from "./ScrollingRows";

const words = text.library.repair;

/** The report that the person left until the next launch, as JSON. Further damage makes a different one. */
const leftForLater = observable<string | null>(null);

export function useRepairToShow(): Repair | null {
  const repair = useObserved(reportedRepair);
  const left = useObserved(leftForLater);
  return repair && JSON.stringify(repair) !== left ? repair : null;
}

/** `LibraryNotices` opens and closes it. */
export function RepairDialog() {
  const repair = useRepairToShow();
  const backups = useReply("list_backups", {});
  const fetching = useAction();
  const dismissing = useAction();
  const [fetched, setFetched] = useState(false);
  if (!repair) return null;

  const backupOf = (loss: Loss) => backups.reply?.find(({ name }) => name === loss.backup);
  const canFetch = repair.chats.some(backupOf);
  const afterFetch = fetched && !canFetch;
  const failure = dismissing.failure ?? fetching.failure ?? backups.failure;
  const leave = () => leftForLater.set(JSON.stringify(repair));
  const dismiss = () => call("dismiss_repair", {}).then(readRepair);

  async function fetchLost() {
    // One that fails may have fetched a part.
    const stillLost = await call("fetch_lost", {}).finally(readRepair);
    setFetched(true);
    if (!lostAnything(stillLost)) toast(words.fetched);
  }

  function describe(loss: Loss): string {
    const what = word(words.losses, loss.lost);
    const backup = backupOf(loss);
    if (backup) return `${what} ${words.inBackup(formatDateTime(backup.created_at))}`;
    if (loss.lost.type === "reply" || !backups.reply) return what;
    return `${what} ${loss.backup ? words.backupGone : words.noBackup}`;
  }

  const actions = (
    <>
      <Button disabled={fetching.busy} onClick={() => dismissing.run(dismiss)}>
        {words.dismiss}
      </Button>
      <Button onClick={leave}>{words.later}</Button>
      {canFetch && (
        <Button variant="primary" onClick={() => fetching.run(fetchLost)}>
          {fetching.busy ? words.fetching : words.fetch}
        </Button>
      )}
    </>
  );
  const named = repair.chats.length > 0;
  const titleAfterFetch = named ? words.stillMissing : words.perhapsMissing;
  return (
    <Dialog
      title={afterFetch ? titleAfterFetch : words.title}
      size="medium"
      actions={actions}
      onClose={leave}
    >
      <p role="status">
        {afterFetch ? words.explanationAfterFetch : words.explanation}{" "}
        {named && words.affected(new Set(repair.chats.map(({ session }) => session)).size)}
      </p>
      {named && (
        <ScrollingRows label={words.list}>
          {repair.chats.map((loss, index) => (
            <Row key={index} title={loss.title || words.untitled} detail={describe(loss)} />
          ))}
        </ScrollingRows>
      )}
      {repair.others_unknown && <Problem tone="warning" failure={{ message: words.othersUnknown }} />}
      {canFetch && <p>{words.fetchHint}</p>}
      {repair.damaged_file && (
        <p className="muted">
          {words.damagedFile} <bdi>{repair.damaged_file}</bdi>
        </p>
      )}
      {failure && <Problem failure={failure} />}
    </Dialog>
  );
}
