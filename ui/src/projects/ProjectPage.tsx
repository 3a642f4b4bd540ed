import { Download, Ellipsis, Folder, Pencil, Search, Trash2 } from "lucide-react";
import { type FormEvent, type ReactNode, useRef } from "react";
import { call } from "../api/client";
import type { SessionId, SessionSummary } from "../api/types";
import { showDialog } from "../app/dialogs";
import { useObserved } from "../app/observable";
import { reportFailure } from "../app/report";
import { IconButton } from "../controls/Button";
import { Menu, MenuItem, MenuSeparator } from "../controls/Menu";
import { Problem } from "../controls/Problem";
import { Switch } from "../controls/Switch";
import { shelve } from "../sessions/navigation";
import { findSession, shelves } from "../sessions/shelves";
import { SavedText } from "../settings/SavedFields";
import { text } from "../text";
import { ProjectSwitches } from "../tools/Switches";
import { ProjectChats } from "./ProjectChats";
import { ProjectFiles } from "./ProjectFiles";
import { useProject } from "./useProject";
import "./ProjectPage.css";

const words = text.projects;
const SAVE_AFTER_MS = 800;

export function ProjectPage({ project, sidebarToggle }: { project: SessionId; sidebarToggle: ReactNode }) {
  const { view, failure, reload } = useProject(project);
  const listed = findSession(useObserved(shelves), project);
  const summary = view?.summary ?? listed;
  const inTrash = summary?.shelf === "trash";
  return (
    <div className="chat-main">
      <header className="chat-header">
        {sidebarToggle}
        <Folder role="img" aria-label={text.sessions.project} />
        {summary && (
          <h1 className="truncate" dir="auto" title={summary.title}>
            {summary.title}
          </h1>
        )}
        {view && <Actions project={view.summary} />}
      </header>
      <div className="project-page">
        <div className="chat-column">
          {inTrash ? <p className="muted">{words.restoreToSee}</p> : failure && <Problem failure={failure} />}
          {view && (
            <>
              <ProjectChats project={project} />
              <ProjectText project={project} name="instructions" value={view.instructions} onSaved={reload} />
              <ProjectText project={project} name="notes" value={view.notes} onSaved={reload} />
              <ProjectFiles project={project} files={view.files} />
              <ProjectSwitches project={project} switches={view.switches} />
              <Switch
                label={words.private}
                hint={words.privateHint}
                checked={view.walls.private}
                onChange={(on) =>
                  call("set_walls", { session: project, walls: { ...view.walls, private: on } }).catch(
                    reportFailure,
                  )
                }
              />
            </>
          )}
        </div>
      </div>
    </div>
  );
}

function Actions({ project }: { project: SessionSummary }) {
  const trigger = (
    <IconButton label={words.menu}>
      <Ellipsis />
    </IconButton>
  );
  return (
    <>
      <IconButton label={words.search} onClick={() => showDialog({ name: "search", scope: "thisProject" })}>
        <Search />
      </IconButton>
      <Menu trigger={trigger}>
        <MenuItem icon={<Pencil />} onClick={() => showDialog({ name: "rename", session: project })}>
          {text.sessions.rename}
        </MenuItem>
        <MenuItem icon={<Download />} onClick={() => showDialog({ name: "export", session: project })}>
          {text.chat.header.export}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={<Trash2 />} danger onClick={() => shelve([project], "trash").catch(reportFailure)}>
          {text.common.delete}
        </MenuItem>
      </Menu>
    </>
  );
}

type ProjectTextProps = {
  project: SessionId;
  name: "instructions" | "notes";
  value: string;
  onSaved(): Promise<void>;
};

/** It is also saved at each pause, since the computer may shut down with the cursor still in it. */
function ProjectText({ project, name, value, onSaved }: ProjectTextProps) {
  const timer = useRef<number>(undefined);
  async function save(typed: string) {
    clearTimeout(timer.current);
    await call("edit_project", { project, [name]: typed });
    await onSaved();
  }
  function saveSoon({ currentTarget: { value: typed } }: FormEvent<HTMLTextAreaElement>) {
    clearTimeout(timer.current);
    // Leaving the field tries again, and says why it fails.
    timer.current = window.setTimeout(() => save(typed).catch(() => {}), SAVE_AFTER_MS);
  }
  return (
    <SavedText
      label={words[name]}
      hint={words[`${name}Hint`]}
      placeholder={words[`${name}Example`]}
      rows={3}
      value={value}
      onInput={saveSoon}
      onSave={save}
    />
  );
}
