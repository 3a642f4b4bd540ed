import { DirectionProvider } from "@base-ui/react/direction-provider";
import { Fragment, useEffect } from "react";
import { ORDINARY, opened, openNeighbour, startSession } from "../sessions/navigation";
import { findSession, shelves, wholeShelves } from "../sessions/shelves";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { useCommand } from "./commands";
import { closeDialog, showDialog } from "./dialogs";
import { firstPaint } from "./firstPaint";
import { languageChanges } from "./language";
import { lazyModule } from "./lazyModule";
import { useObserved } from "./observable";
import { reportFailure } from "./report";
import { useAppearance } from "./useAppearance";
import { useCommandSources } from "./useCommandSources";
import { useSidebar } from "./useSidebar";
import "./App.css";

/** Most of the code is behind this, and the chat list need not wait for it. */
const useWorkspace = lazyModule(() => import("./Workspace"));

function useWindowCommands(hasModel: boolean) {
  useCommand("new-chat", () => {
    closeDialog();
    if (hasModel) void startSession(ORDINARY);
    else opened.set(null);
  });
  useCommand("next-chat", () => openNeighbour(1));
  useCommand("previous-chat", () => openNeighbour(-1));
  useCommand("search", () => showDialog({ name: "search", scope: "all" }));
  useCommand("find-in-chat", () => showDialog({ name: "search", scope: "thisChat" }));
  useCommand("import", () => showDialog({ name: "import" }));
  useCommand("export", () =>
    showDialog({ name: "export", session: findSession(shelves.get(), opened.get()?.session) }),
  );
  useCommand("settings", () => showDialog({ name: "settings" }));
  useCommand("shortcuts", () => showDialog({ name: "shortcuts" }));
}

export function App() {
  const language = useObserved(languageChanges);
  const { sidebar, sidebarToggle } = useSidebar();
  const Workspace = useWorkspace()?.Workspace;
  useEffect(() => void firstPaint().then(wholeShelves).catch(reportFailure), []);
  useAppearance();
  useCommandSources();
  useWindowCommands(useSettings().settings.model !== null);
  return (
    <DirectionProvider direction={text.rightToLeft ? "rtl" : "ltr"}>
      <div className="app">
        <Fragment key={language}>{sidebar}</Fragment>
        {Workspace && <Workspace sidebarToggle={sidebarToggle} />}
      </div>
    </DirectionProvider>
  );
}
