import {
  ArrowDownToLine,
  ArrowUpToLine,
  Calendar,
  Download,
  Ellipsis,
  FolderInput,
  Gauge,
  History,
  Lock,
  MessageSquarePlus,
  NotebookPen,
  Printer,
  Search,
  SlidersHorizontal,
  Sunrise,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import type { SessionView } from "../api/types";
import { type Command, runCommand, shortcutKeys, useCommand } from "../app/commands";
import { showDialog } from "../app/dialogs";
import { IconButton } from "../controls/Button";
import { Menu, MenuItem, MenuSeparator } from "../controls/Menu";
import { printChat } from "../print/print";
import { text } from "../text";
import { changeWalls } from "../ties/walls";
import { changeMemory, changeOptions, continueInNewChat } from "./actions";
import { useBusy, useChat } from "./ChatContext";
import { DateDialog, MemoryLimitDialog } from "./dialogs";
import { InstructionsDialog } from "./InstructionsDialog";
import { MannerDialog } from "./MannerDialog";

export function ChatMenu({ view }: { view: SessionView }) {
  const chat = useChat();
  const busy = useBusy();
  const [dialog, setDialog] = useState<"instructions" | "manner" | "limit" | "date" | null>(null);
  const { session } = chat;
  const { recall, memory_limit } = view.options;
  const empty = view.length === 0;
  const words = text.chat.header;
  useCommand("jump-to-start", () => chat.goTo({ at: "point", position: 0 }));
  useCommand("jump-to-end", () => chat.goTo({ at: "end" }));
  useCommand("jump-to-date", () => empty || setDialog("date"));
  useCommand("print", () => empty || printChat(chat));

  async function freshStart() {
    if (!(await changeMemory(chat, call("fresh_start", { session })))) return;
    chat.goTo({ at: "end" });
    toast(words.startedFresh);
  }

  const commandItem = (name: Command, icon: ReactNode) => (
    <MenuItem
      icon={icon}
      hint={shortcutKeys(name).join(" ")}
      disabled={empty}
      onClick={() => runCommand(name)}
    >
      {text.native.commands[name]}
    </MenuItem>
  );
  const trigger = (
    <IconButton label={words.menu}>
      <Ellipsis />
    </IconButton>
  );
  const shared = { options: view.options, onClose: () => setDialog(null) };
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem icon={<Sunrise />} disabled={empty || busy} onClick={freshStart}>
          {words.freshStart}
        </MenuItem>
        <MenuItem
          icon={<MessageSquarePlus />}
          disabled={empty || busy}
          onClick={() => continueInNewChat(chat)}
        >
          {words.continueInNew}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={<NotebookPen />} onClick={() => setDialog("instructions")}>
          {words.instructions}
        </MenuItem>
        <MenuItem icon={<SlidersHorizontal />} disabled={!view.model} onClick={() => setDialog("manner")}>
          {words.manner}
        </MenuItem>
        <MenuItem
          icon={<History />}
          hint={recall ? words.on : words.off}
          onClick={() => changeOptions(chat, { recall: !recall })}
        >
          {words.recall}
        </MenuItem>
        <MenuItem
          icon={<Gauge />}
          hint={memory_limit ? words.limitIs(memory_limit) : undefined}
          onClick={() => setDialog("limit")}
        >
          {words.memoryLimit}
        </MenuItem>
        {view.summary.kind === "chat" && (
          <>
            <MenuItem
              icon={<Lock />}
              hint={view.summary.private ? words.on : words.off}
              onClick={() => changeWalls(session, { private: !view.summary.private })}
            >
              {text.chat.ties.private}
            </MenuItem>
            <MenuItem
              icon={<FolderInput />}
              disabled={view.summary.shelf === "trash"}
              onClick={() => showDialog({ name: "move", chats: [view.summary] })}
            >
              {text.projects.move.action}
            </MenuItem>
          </>
        )}
        <MenuSeparator />
        {commandItem("find-in-chat", <Search />)}
        {commandItem("jump-to-start", <ArrowUpToLine />)}
        {commandItem("jump-to-end", <ArrowDownToLine />)}
        {commandItem("jump-to-date", <Calendar />)}
        <MenuSeparator />
        {commandItem("print", <Printer />)}
        <MenuItem icon={<Download />} disabled={empty} onClick={() => runCommand("export")}>
          {words.export}
        </MenuItem>
      </Menu>
      {dialog === "instructions" && <InstructionsDialog {...shared} />}
      {dialog === "manner" && view.model && <MannerDialog {...shared} model={view.model} />}
      {dialog === "limit" && <MemoryLimitDialog {...shared} />}
      {dialog === "date" && <DateDialog onClose={shared.onClose} />}
    </>
  );
}
