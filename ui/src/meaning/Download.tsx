import { useState } from "react";
import { call, useEngineEvent } from "../api/client";
import type { DownloadProgress, MeaningView } from "../api/types";
import { reportFailure } from "../app/report";
import { describeProgress } from "../connect/downloads";
import { Button } from "../controls/Button";
import { Progress } from "../controls/Progress";
import { text } from "../text";
import { startMeaning } from "./useMeaning";

const words = text.meaning;

/** One button from first to last, so that it keeps the focus. */
export function DownloadButton({ view, size }: { view: MeaningView; size?: "small" }) {
  function label() {
    if (view.downloading) return text.common.cancel;
    if (view.failure) return text.common.tryAgain;
    return view.partial_bytes > 0 ? words.resume : words.download;
  }
  function press() {
    if (view.downloading) call("cancel_download", { model: view.model }).catch(reportFailure);
    else startMeaning(view);
  }
  return (
    <Button size={size} onClick={(event) => event.detail < 2 && press()}>
      {label()}
    </Button>
  );
}

export function DownloadBar({ model }: { model: string }) {
  const [progress, setProgress] = useState<DownloadProgress>();
  useEngineEvent((event) => {
    if (event.type === "download_progress" && event.progress.model === model) setProgress(event.progress);
  });
  return (
    <>
      <Progress label={words.title} done={progress?.done_bytes ?? 0} total={progress?.total_bytes ?? 0} />
      <p className="muted">{progress ? describeProgress(progress) : text.connect.local.starting}</p>
    </>
  );
}
