import { FileDown } from "lucide-react";
import { Suggestions } from "../aboutMe/Suggestions";
import { call } from "../api/client";
import { pickFiles, pickFolder } from "../api/desktop";
import type { Failure, ImportedProject } from "../api/types";
import { useObserved } from "../app/observable";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { Progress } from "../controls/Progress";
import { Row, Rows } from "../controls/Rows";
import { MeaningOffer } from "../meaning/MeaningOffer";
import { openSession } from "../sessions/navigation";
import { titleOf } from "../sessions/shelves";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { word } from "../text/failures/wording";
import { AcrossChatsOffer } from "../ties/AcrossChatsOffer";
import { headline, type ImportOutcome, importPaths, importState } from "./importing";
import "./ImportDialog.css";

const words = text.transfer.import;
const LONGEST_SHOWN = 4;
const SKIPPED_SHOWN = 500;

function ChooseExport({ failure }: { failure?: Failure }) {
  const chooseFile = () => pickFiles({ title: words.fileDialog }).then(importPaths, reportFailure);
  const chooseFolder = () =>
    pickFolder(words.fileDialog).then((folder) => importPaths(folder ? [folder] : []), reportFailure);
  return (
    <>
      {failure && <Problem failure={failure} />}
      <div className="import-target">
        <FileDown />
        <h3>{words.invitation}</h3>
        <p className="muted">{words.privacy}</p>
        <div className="cluster">
          <Button variant="primary" data-autofocus onClick={chooseFile}>
            {words.chooseFile}
          </Button>
          <Button onClick={chooseFolder}>{words.chooseFolder}</Button>
        </div>
      </div>
      <div className="import-help">
        <h3>{words.howTo}</h3>
        {words.services.map(({ name, steps }, index) => (
          <details key={name} name="service" open={index === 0}>
            <summary>{name}</summary>
            <p className="muted">{steps}</p>
          </details>
        ))}
      </div>
    </>
  );
}

function wordSkipped(item: ImportOutcome["failed" | "skipped"][number]) {
  if ("failure" in item) return { what: item.name, why: wordFailure(item.failure) };
  return {
    what: word(text.failures.skippedThings, item.thing),
    why: word(text.failures.skipReasons, item.reason),
  };
}

function Projects({ projects }: { projects: ImportedProject[] }) {
  const detailOf = ({ files, unnamed, in_trash }: ImportedProject) =>
    [files > 0 && text.sessions.files(files), in_trash ? words.projectInTrash : unnamed && words.unnamed]
      .filter(Boolean)
      .join(" · ");
  return (
    <details className="import-list" open={projects.length <= LONGEST_SHOWN}>
      <summary>{words.projects(projects.length)}</summary>
      <ul>
        {projects.map((project) => (
          <li key={project.id}>
            <bdi>{project.name}</bdi>
            <p className="muted">{detailOf(project)}</p>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Report({ report, onClose }: { report: ImportOutcome; onClose(): void }) {
  const sessions = report.sessions.filter((session) => !session.in_trash);
  const skipped = [...report.failed, ...report.skipped];
  const remarks = [
    [words.wereMended, sessions.filter((session) => session.mended).length],
    [words.inUse, sessions.filter((session) => session.in_use).length],
    [words.alreadyHere, sessions.filter((session) => session.added === 0 && !session.mended).length],
    [words.inTrash, report.sessions.length - sessions.length],
  ] as const;
  const longest = sessions.toSorted((a, b) => b.messages - a.messages).slice(0, LONGEST_SHOWN);
  function open(id: string) {
    openSession(id, { toWrite: true });
    onClose();
  }
  return (
    <>
      <div role="status">
        <h3>{headline(report)}</h3>
        {remarks.map(
          ([remark, count], index) =>
            count > 0 && (
              <p key={index} className="muted">
                {remark(count)}
              </p>
            ),
        )}
        {report.cancelled && <p className="muted">{words.cancelledHint}</p>}
      </div>
      {longest.length > 0 && <AcrossChatsOffer />}
      {longest.length > 0 && (
        <Rows label={words.longest}>
          {longest.map((session) => (
            <Row key={session.id} title={titleOf(session)} detail={text.sessions.messages(session.messages)}>
              <Button
                size="small"
                aria-label={words.openNamed(titleOf(session))}
                onClick={() => open(session.id)}
              >
                {words.open}
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      {report.projects.length > 0 && <Projects projects={report.projects} />}
      {longest[0] && <MeaningOffer session={longest[0].id} />}
      {skipped.length > 0 && (
        <details className="import-list" open={skipped.length <= LONGEST_SHOWN}>
          <summary>{words.skipped(skipped.length)}</summary>
          <ul>
            {skipped
              .slice(0, SKIPPED_SHOWN)
              .map(wordSkipped)
              .map(({ what, why }, index) => (
                <li key={index}>
                  <bdi>{what}</bdi>
                  <p className="muted">{why}</p>
                </li>
              ))}
            {skipped.length > SKIPPED_SHOWN && <li>{words.andMore(skipped.length - SKIPPED_SHOWN)}</li>}
          </ul>
        </details>
      )}
      {longest.length > 0 && <Suggestions brief />}
    </>
  );
}

export function ImportDialog({ onClose }: { onClose(): void }) {
  const state = useObserved(importState);
  const reset = () => importState.set({ stage: "idle" });
  function close() {
    if (state.stage !== "running") reset();
    onClose();
  }

  const actions = {
    idle: null,
    running: (
      <>
        <Button onClick={() => call("cancel_import", {}).catch(reportFailure)}>{text.common.cancel}</Button>
        <Button onClick={close}>{words.carryOn}</Button>
      </>
    ),
    done: (
      <>
        <Button onClick={reset}>{words.more}</Button>
        <Button variant="primary" onClick={close}>
          {text.common.done}
        </Button>
      </>
    ),
  };
  return (
    <Dialog title={text.native.commands.import} size="medium" actions={actions[state.stage]} onClose={close}>
      {state.stage === "idle" && <ChooseExport failure={state.failure} />}
      {state.stage === "running" && (
        <>
          <p>{words.running(state.name)}</p>
          <Progress label={words.running(state.name)} done={state.doneBytes} total={state.totalBytes} />
          <p className="muted">{words.soFar(state.chats)}</p>
        </>
      )}
      {state.stage === "done" && <Report report={state.report} onClose={close} />}
    </Dialog>
  );
}
