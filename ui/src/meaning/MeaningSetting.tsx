import { useState } from "react";
import { call } from "../api/client";
import type { MeaningView } from "../api/types";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { Progress } from "../controls/Progress";
import { Row, Rows } from "../controls/Rows";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { DownloadBar, DownloadButton } from "./Download";
import { percentRead, useMeaning } from "./useMeaning";

const words = text.meaning;

function describe({ unavailable, passages, download_bytes, failure }: MeaningView): string {
  if (unavailable) return word(text.failures.localCauses, unavailable);
  if (!passages) return words.offer(download_bytes);
  if (passages.done === passages.total) return words.on;
  return failure ? words.stopped(percentRead(passages)) : words.reading(percentRead(passages));
}

export function MeaningSetting() {
  const { view, failure } = useMeaning(null);
  const [removing, setRemoving] = useState(false);
  if (!view) return failure && <Problem failure={failure} />;
  const { passages, downloading } = view;

  function below(view: MeaningView) {
    if (downloading) return <DownloadBar model={view.model} />;
    if (view.failure) return <Problem failure={view.failure} />;
    return passages && passages.done < passages.total && <Progress label={words.title} {...passages} />;
  }

  function remove() {
    setRemoving(false);
    call("remove_meaning", {}).catch(reportFailure);
  }

  return (
    <>
      <Rows label={words.title}>
        <Row title={words.title} detail={describe(view)} below={below(view)}>
          {!downloading && (passages || view.partial_bytes > 0) && (
            <Button onClick={() => setRemoving(true)}>{words.remove}</Button>
          )}
          {!view.unavailable && (!passages || view.failure) && <DownloadButton view={view} />}
        </Row>
      </Rows>
      {removing && (
        <ConfirmDialog
          danger
          title={words.removeQuestion}
          confirmLabel={words.remove}
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        >
          {words.removeWarning}
        </ConfirmDialog>
      )}
    </>
  );
}
