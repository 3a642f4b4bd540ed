import { Archive, ArrowLeft, Trash2 } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import type { Shelf } from "../api/types";
import { runCommand, shortcutKeys } from "../app/commands";
import { showDialog } from "../app/dialogs";
import { observable, useObserved } from "../app/observable";
import { Button, IconButton } from "../controls/Button";
import { Progress } from "../controls/Progress";
import { text } from "../text";
import { importState } from "../transfer/importing";
import { opened, startSession } from "./navigation";
import { SessionList } from "./SessionList";
import { shelves } from "./shelves";
import "./Sidebar.css";

/** Not the component's state, since the drawer of a narrow window unmounts it. */
const shownShelf = observable<Shelf>("active");
opened.subscribe(() => opened.get()?.toWrite && shownShelf.set("active"));

function ImportLink() {
  const { commands } = text.native;
  const state = useObserved(importState);
  const running = state.stage === "running";
  return (
    <div className="sidebar-import">
      <Button variant="ghost" className="sidebar-link" onClick={() => runCommand("import")}>
        {running ? text.transfer.import.inSidebar : commands.import}
      </Button>
      {running && <Progress label={commands.import} done={state.doneBytes} total={state.totalBytes} />}
    </div>
  );
}

export function Sidebar() {
  const words = text.sessions;
  const { commands } = text.native;
  const shelf = useObserved(shownShelf);
  const sessions = useObserved(shelves)[shelf];
  const current = useObserved(opened);
  const sidebar = useRef<HTMLElement>(null);
  const newChat = useRef<HTMLButtonElement>(null);
  const shelfToggle = (other: Shelf) => ({
    label: words.shelves[other],
    "aria-pressed": shelf === other,
    onClick: () => shownShelf.set(shelf === other ? "active" : other),
  });

  /** Its button goes, so the focus moves to the list. */
  function backToChats() {
    flushSync(() => shownShelf.set("active"));
    const tabStop = sidebar.current?.querySelector<HTMLElement>('.session-open[tabindex="0"]');
    (tabStop ?? newChat.current)?.focus();
  }

  return (
    <nav ref={sidebar} className="sidebar" aria-label={words.list}>
      <div className="sidebar-top">
        <Button ref={newChat} variant="primary" onClick={() => runCommand("new-chat")}>
          {commands["new-chat"]}
        </Button>
        <button type="button" className="sidebar-search" onClick={() => runCommand("search")}>
          {commands.search}
          <kbd aria-hidden>{shortcutKeys("search").join(" ")}</kbd>
        </button>
        {shelf === "active" && (
          <div className="sidebar-starts">
            <Button variant="ghost" size="small" onClick={() => showDialog({ name: "new-project" })}>
              {text.projects.create}
            </Button>
            <Button variant="ghost" size="small" onClick={() => startSession({ temporary: true })}>
              {text.chat.ties.temporary.start}
            </Button>
          </div>
        )}
        {shelf !== "active" && (
          <div className="sidebar-shelf">
            <IconButton label={words.backToChats} size="small" onClick={backToChats}>
              <ArrowLeft />
            </IconButton>
            <h2>{words.shelves[shelf]}</h2>
            {shelf === "trash" && sessions.length > 0 && (
              <Button
                variant="danger"
                size="small"
                onClick={() => showDialog({ name: "empty-trash", trash: sessions })}
              >
                {words.emptyTrash.action}
              </Button>
            )}
          </div>
        )}
      </div>
      {sessions.length ? (
        <SessionList
          key={shelf}
          sessions={sessions}
          current={current?.session}
          onEmptying={() => newChat.current?.focus()}
        />
      ) : (
        <p className="sidebar-empty muted">{words.empty[shelf]}</p>
      )}
      <div className="sidebar-bottom">
        <ImportLink />
        <Button variant="ghost" className="sidebar-link" onClick={() => runCommand("settings")}>
          {commands.settings}
        </Button>
        <IconButton {...shelfToggle("archived")}>
          <Archive />
        </IconButton>
        <IconButton {...shelfToggle("trash")}>
          <Trash2 />
        </IconButton>
      </div>
    </nav>
  );
}
