import { RememberDialog } from "../aboutMe/Remember";
import { RepairDialog } from "../library/RepairDialog";
import { MoveDialog } from "../projects/MoveDialog";
import { NewProjectDialog } from "../projects/NewProjectDialog";
import { SearchDialog } from "../search/SearchDialog";
import { EmptiedTrashDialog, EmptyTrashDialog } from "../sessions/EmptyTrashDialog";
import { RenameDialog } from "../sessions/RenameDialog";
import { SettingsDialog } from "../settings/SettingsDialog";
import { CloseTemporaryDialog } from "../ties/Temporary";
import { ExportDialog } from "../transfer/ExportDialog";
import { ExportGapsDialog } from "../transfer/ExportGapsDialog";
import { ImportDialog } from "../transfer/ImportDialog";
import { closeDialog, openDialog } from "./dialogs";
import { ImportOrAttachDialog } from "./FileDrop";
import { useObserved } from "./observable";
import { ShortcutsDialog } from "./ShortcutsDialog";

export function OpenDialog() {
  const dialog = useObserved(openDialog);
  switch (dialog?.name) {
    case undefined:
      return null;
    case "search":
      return <SearchDialog key={dialog.scope} initialScope={dialog.scope} onClose={closeDialog} />;
    case "settings":
      return <SettingsDialog section={dialog.section} keyOf={dialog.keyOf} onClose={closeDialog} />;
    case "shortcuts":
      return <ShortcutsDialog onClose={closeDialog} />;
    case "import":
      return <ImportDialog onClose={closeDialog} />;
    case "export":
      return <ExportDialog session={dialog.session} part={dialog.part} onClose={closeDialog} />;
    case "export-gaps":
      return <ExportGapsDialog file={dialog.file} exported={dialog.exported} onClose={closeDialog} />;
    case "repair":
      return <RepairDialog />;
    case "rename":
      return <RenameDialog session={dialog.session} onClose={closeDialog} />;
    case "new-project":
      return <NewProjectDialog onClose={closeDialog} />;
    case "move":
      return <MoveDialog chats={dialog.chats} onClose={closeDialog} />;
    case "remember":
      return <RememberDialog said={dialog.said} onClose={closeDialog} />;
    case "close-temporary":
      return <CloseTemporaryDialog session={dialog.session} onClose={closeDialog} />;
    case "empty-trash":
      return <EmptyTrashDialog trash={dialog.trash} onClose={closeDialog} />;
    case "emptied-trash":
      return <EmptiedTrashDialog emptied={dialog.emptied} onClose={closeDialog} />;
    case "import-or-attach":
      return <ImportOrAttachDialog paths={dialog.paths} onClose={closeDialog} />;
  }
}
