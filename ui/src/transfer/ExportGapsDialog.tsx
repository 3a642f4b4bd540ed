import type { Exported } from "../api/types";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Row } from "../controls/Rows";
import { ScrollingRows } from "../library/ScrollingRows";
import { titleOf } from "../sessions/shelves";
import { text } from "../text";

const words = text.transfer.export.gaps;

type ExportGapsDialogProps = { file: string; exported: Exported; onClose(): void };

export function ExportGapsDialog({ file, exported, onClose }: ExportGapsDialogProps) {
  const actions = (
    <Button variant="primary" onClick={onClose}>
      {text.common.done}
    </Button>
  );
  return (
    <Dialog title={words.title(exported.unreadable.length)} actions={actions} onClose={onClose}>
      <p>{words.explanation(file, exported.chats)}</p>
      <ScrollingRows label={words.list}>
        {exported.unreadable.map((chat) => (
          <Row key={chat.id} title={titleOf(chat)} />
        ))}
      </ScrollingRows>
      <p className="muted">{words.next}</p>
    </Dialog>
  );
}
