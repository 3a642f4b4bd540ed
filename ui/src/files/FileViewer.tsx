import { ChevronLeft, ChevronRight } from "lucide-react";
import { type FormEvent, useLayoutEffect, useRef, useState } from "react";
import { call } from "../api/client";
import type { FileText, PageLabel, Spot } from "../api/types";
import { useReply } from "../api/useReply";
import { runCommand } from "../app/commands";
import { useObserved } from "../app/observable";
import { useAction } from "../app/useAction";
import { draftOf } from "../composer/drafts";
import { Button, IconButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { withPlainDigits } from "../controls/wholeNumber";
import { opened } from "../sessions/navigation";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { type OpenFile, openFile } from "./openFile";
import "./files.css";

const words = text.chat.files;

/** What the model is given for the open file. */
export function FileViewer() {
  const file = useObserved(openFile);
  return file && <Viewer key={file.id} file={file} />;
}

function Viewer({ file }: { file: OpenFile }) {
  // A new reading goes to the draft, so only the open chat's own file can have one.
  const isOwn = useObserved(opened)?.session === file.session;
  const [spot, setSpot] = useState(file.spot);
  const {
    reply: shown,
    failure,
    loading,
  } = useReply("read_file", { session: file.session, file: file.id, spot });
  return (
    <Dialog
      title={words.place(file.name, shown?.page ?? null)}
      size="large"
      className="file-viewer"
      onClose={() => openFile.set(null)}
    >
      {failure && <Problem failure={failure} />}
      {!shown && !failure && <p className="muted">{text.common.loading}</p>}
      {shown && (
        <>
          {shown.can_read_again && isOwn && <ReadAgain file={file} blob={shown.blob} />}
          {shown.left_out.length > 0 && (
            <p className="notice file-left-out" data-tone="warning">
              {shown.left_out.map((part) => word(text.leftOut, part)).join(" ")}
            </p>
          )}
          <div className="file-bar">
            <p className="muted">{file.about ?? words.given}</p>
            <Paging shown={shown} onGo={setSpot} />
          </div>
          <Stretch shown={shown} loading={loading} />
        </>
      )}
    </Dialog>
  );
}

function Stretch({ shown, loading }: { shown: FileText; loading: boolean }) {
  const sheet = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const within = sheet.current;
    if (!within) return;
    const mark = shown.marked ? within.querySelector("mark") : null;
    within.scrollTop = mark ? mark.offsetTop - within.clientHeight / 4 : 0;
  }, [shown]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
    <section ref={sheet} className="file-text" aria-label={shown.name} aria-busy={loading} tabIndex={0}>
      {shown.headings !== null && <p className="file-headings">{shown.headings}</p>}
      <p>
        {shown.before}
        {shown.marked && <mark>{shown.marked}</mark>}
        {shown.after}
      </p>
    </section>
  );
}

function Paging({ shown, onGo }: { shown: FileText; onGo(spot: Spot): void }) {
  const { previous, next, page, page_count } = shown;
  if (!previous && !next) return null;
  // Not `disabled`, which would drop the focus at either end.
  const step = (to: Spot | null) => ({ "aria-disabled": !to, onClick: () => to && onGo(to) });
  return (
    <div className="file-paging">
      <IconButton label={words.previous} size="small" {...step(previous)}>
        <ChevronLeft />
      </IconButton>
      {page && <PageField page={page} count={page_count} onGo={onGo} />}
      <IconButton label={words.next} size="small" {...step(next)}>
        <ChevronRight />
      </IconButton>
    </div>
  );
}

function PageField({ page, count, onGo }: { page: PageLabel; count: number; onGo(spot: Spot): void }) {
  const [typed, setTyped] = useState<string | null>(null);
  function go(event: FormEvent) {
    event.preventDefault();
    const number = Number.parseInt(withPlainDigits(typed ?? ""), 10);
    if (!Number.isNaN(number)) onGo({ type: "page", number: Math.min(Math.max(number, 1), count) });
    setTyped(null);
  }
  return (
    <form onSubmit={go} onBlur={go}>
      <label>
        {words.page(page.kind)}
        <input
          inputMode="numeric"
          value={typed ?? page.number}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      {words.of(count)}
    </form>
  );
}

function ReadAgain({ file, blob }: { file: OpenFile; blob: string | null }) {
  const { busy, failure, run } = useAction();
  async function readAgain() {
    const draft = draftOf(file.session);
    if (!draft.get().attachments.some((other) => other.blob === blob && !other.can_read_again)) {
      const read = await call("attach_again", { session: file.session, file: file.id });
      draft.change(({ attachments }) => ({
        attachments: [...attachments.filter((it) => it.blob !== blob), read],
      }));
    }
    if (openFile.get() !== file) return;
    openFile.set(null);
    requestAnimationFrame(() => runCommand("focus-composer"));
  }
  return (
    <>
      <div className="notice notice-line">
        <p>{words.mayBeMisread}</p>
        <Button size="small" onClick={() => run(readAgain)}>
          {busy ? words.reading : words.readAgain}
        </Button>
      </div>
      {failure && <Problem failure={failure} />}
    </>
  );
}
