import { Trash2 } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { call } from "../api/client";
import { pickFiles } from "../api/desktop";
import type { LocalModel } from "../api/types";
import { useReply } from "../api/useReply";
import { useObserved } from "../app/observable";
import { reportFailure } from "../app/report";
import { useAction } from "../app/useAction";
import { Button, IconButton } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { Progress } from "../controls/Progress";
import { Row, Rows } from "../controls/Rows";
import { changeSetting, useSettings } from "../settings/useSettings";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { formatBytes } from "../text/format";
import { describeProgress, download, downloads } from "./downloads";

const words = text.connect.local;

function describe(model: LocalModel): string {
  const size = formatBytes(model.download_bytes);
  const memory = formatBytes(model.memory_bytes);
  return [
    model.partial_bytes && !model.installed ? words.paused(formatBytes(model.partial_bytes), size) : size,
    model.fits ? words.needs(memory) : words.tooLarge(memory),
    model.licence,
  ]
    .filter(Boolean)
    .join(" · ");
}

function ModelRow({ model, onDelete }: { model: LocalModel; onDelete(): void }) {
  const { settings } = useSettings();
  const state = useObserved(downloads)[model.id];
  const provider = Object.keys(settings.providers).find(
    (name) => settings.providers[name]?.kind === "built-in",
  );
  const inUse = model.installed && settings.model === `${provider}/${model.id}`;
  const badge = inUse
    ? words.inUse
    : model.tiny
      ? words.tiny
      : model.recommended
        ? words.recommended
        : undefined;

  async function use() {
    const name = provider ? `${provider}/${model.id}` : await call("download_model", { model: model.id });
    await changeSetting(["model"], name);
  }

  function mainAction() {
    const { named } = words;
    if (state?.running) {
      const run = () => call("cancel_download", { model: model.id });
      return { label: text.common.cancel, named: named.cancel, run };
    }
    if (model.installed) return { label: words.use, named: named.use, run: use };
    const verb = model.partial_bytes ? "resume" : "download";
    return { label: words[verb], named: named[verb], run: () => download(model) };
  }

  const action = mainAction();
  const progress = state?.running ? state.progress : undefined;
  const below = state?.running ? (
    <Progress label={model.label} done={progress?.done_bytes ?? 0} total={progress?.total_bytes ?? 0} />
  ) : (
    state?.failure && <Problem failure={state.failure} />
  );
  const detail = progress ? describeProgress(progress) : state?.running ? words.starting : describe(model);
  return (
    <Row title={model.label} badge={badge} detail={detail} below={below}>
      {!state?.running && (model.installed || model.partial_bytes > 0) && (
        <IconButton label={words.named.delete(model.label)} onClick={onDelete}>
          <Trash2 />
        </IconButton>
      )}
      {!inUse && (
        <Button
          variant={model.recommended && !state?.running ? "primary" : "secondary"}
          aria-label={action.named(model.label)}
          onClick={() => action.run().catch(reportFailure)}
        >
          {action.label}
        </Button>
      )}
    </Row>
  );
}

export function LocalModels() {
  const list = useReply("list_local_models", {});
  const { failure, run } = useAction();
  const [deleting, setDeleting] = useState<LocalModel>();

  const reload = useEffectEvent(list.reload);
  useEffect(() => {
    const running = () => Object.values(downloads.get()).filter((state) => state?.running).length;
    let before = running();
    return downloads.subscribe(() => {
      if (running() < before) reload();
      before = running();
    });
  }, []);

  async function addFile() {
    const filters = [{ name: words.fileKind, extensions: ["gguf"] }];
    const [path] = await pickFiles({ title: words.pickFile, filters, multiple: false });
    if (path) await call("add_model_file", { path }).then(list.reload);
  }

  function remove({ id }: LocalModel) {
    setDeleting(undefined);
    void run(() => call("delete_model", { model: id }).then(list.reload));
  }

  if (!list.reply)
    return list.failure ? <Problem failure={list.failure} /> : <p className="muted">{text.common.loading}</p>;
  if (list.reply.unavailable) {
    return (
      <Problem
        tone="warning"
        failure={{ message: word(text.failures.localCauses, list.reply.unavailable) }}
      />
    );
  }
  return (
    <div className="stack">
      <p className="muted">{words.privacy}</p>
      <Rows label={words.list}>
        {list.reply.models.map((model) => (
          <ModelRow key={model.id} model={model} onDelete={() => setDeleting(model)} />
        ))}
      </Rows>
      {failure && <Problem failure={failure} />}
      <div>
        <Button onClick={() => run(addFile)}>{words.pickFile}</Button>
      </div>
      {deleting && (
        <ConfirmDialog
          danger
          title={words.deleteQuestion(deleting.label)}
          confirmLabel={text.common.delete}
          onConfirm={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        >
          {words.deleteWarning}
        </ConfirmDialog>
      )}
    </div>
  );
}
