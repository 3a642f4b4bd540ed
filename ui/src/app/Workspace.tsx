import { type ReactNode, useEffect } from "react";
import { createPortal } from "react-dom";
import { Toaster } from "sonner";
import type { SessionId } from "../api/types";
import { ChatPane } from "../chat/ChatPane";
import { ChatServices } from "../chat/ChatServices";
import { StartingChat } from "../chat/StartingChat";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { FileViewer } from "../files/FileViewer";
import { LibraryNotices } from "../library/LibraryNotices";
import { Welcome } from "../onboarding/Welcome";
import { ProjectPage } from "../projects/ProjectPage";
import { opened, openSession, shelve, startSession } from "../sessions/navigation";
import { shelves } from "../sessions/shelves";
import { saveProblemReport } from "../settings/DataSection";
import { SettingsProblem } from "../settings/SettingsProblem";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { runCommand, useCommand } from "./commands";
import { openDialog } from "./dialogs";
import { FaultBoundary } from "./Failed";
import { FileDrop } from "./FileDrop";
import { languageChanges } from "./language";
import { OpenDialog } from "./OpenDialog";
import { useObserved } from "./observable";
import { reportFailure } from "./report";

const ABOVE_COMPOSER = 132;

function TrashNotice({ id }: { id: SessionId }) {
  const session = useObserved(shelves).trash.find((trashed) => trashed.id === id);
  return (
    session && (
      <Problem
        tone="warning"
        failure={{ message: session.kind === "project" ? text.projects.inTrash : text.sessions.inTrash }}
      >
        <Button size="small" onClick={() => shelve([session], "active").catch(reportFailure)}>
          {text.sessions.restore}
        </Button>
      </Problem>
    )
  );
}

/** All that is beside the chat list, or above it. */
export function Workspace({ sidebarToggle }: { sidebarToggle: ReactNode }) {
  const { model } = useSettings().settings;
  const language = useObserved(languageChanges);
  const current = useObserved(opened);
  useCommand("report-problem", () => saveProblemReport().catch(reportFailure));

  useEffect(() => {
    if (!current && model !== null) void startSession();
  }, [current, model]);
  useEffect(() => {
    if (current?.toWrite && !openDialog.get()) runCommand("focus-composer");
  }, [current]);

  return (
    <>
      <main key={language}>
        <SettingsProblem />
        {current && <TrashNotice id={current.session} />}
        <div className="app-pane">
          <FaultBoundary key={current?.session}>
            {current?.isProject && <ProjectPage project={current.session} sidebarToggle={sidebarToggle} />}
            {current && !current.isProject && <ChatPane {...current} sidebarToggle={sidebarToggle} />}
            {!current && model !== null && <StartingChat sidebarToggle={sidebarToggle} />}
            {!current && model === null && <Welcome sidebarToggle={sidebarToggle} />}
          </FaultBoundary>
        </div>
      </main>
      <ChatServices onOpenSession={openSession} />
      <FileViewer />
      <OpenDialog />
      {createPortal(
        <>
          <Toaster
            position={text.rightToLeft ? "bottom-left" : "bottom-right"}
            dir={text.rightToLeft ? "rtl" : "ltr"}
            offset={{ bottom: ABOVE_COMPOSER, left: 16, right: 16 }}
            containerAriaLabel={text.common.notifications}
          />
          <FileDrop />
        </>,
        document.body,
      )}
      <LibraryNotices />
    </>
  );
}
