import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import { runCommand, useCommand } from "../app/commands";
import { observable, useObserved } from "../app/observable";
import { reportFailure } from "../app/report";
import { ActivityStrip } from "../composer/ActivityStrip";
import { Composer } from "../composer/Composer";
import { QueuedMessages } from "../composer/QueuedMessages";
import { MeaningOffer } from "../meaning/MeaningOffer";
import { ExpansionNotice } from "../memory/Expansion";
import { MemoryPanel } from "../memory/MemoryPanel";
import { startMeasuring } from "../memory/measuring";
import type { Opened } from "../sessions/navigation";
import { TemporaryNotice } from "../ties/Temporary";
import { ToolQuestion } from "../tools/ToolQuestion";
import { AdmissionNotice } from "./AdmissionNotice";
import { ChatContext, useView } from "./ChatContext";
import { ChatHeader } from "./ChatHeader";
import { Conversation } from "./Conversation";
import { OpenChat } from "./OpenChat";
import { OtherBranchNotice, reveal } from "./OtherBranchNotice";
import { ReducedWarning } from "./ReducedWarning";
import "./ChatPane.css";

/** A new `reveal` or `landing` jumps there. */
type ChatPaneProps = Pick<Opened, "session" | "reveal" | "landing"> & { sidebarToggle: ReactNode };

/** The panel stays open from chat to chat. */
const memoryShown = observable(false);

export function ChatPane({ session, reveal: hit, landing, sidebarToggle }: ChatPaneProps) {
  const chat = useMemo(() => new OpenChat(session), [session]);
  useEffect(() => startMeasuring(chat), [chat]);
  useEffect(() => chat.start(), [chat]);
  useEffect(() => {
    if (hit) reveal(chat, hit.entry, hit).catch(reportFailure);
  }, [chat, hit]);
  useEffect(() => {
    if (landing) chat.goTo(landing);
  }, [chat, landing]);
  return (
    <ChatContext key={session} value={chat}>
      <Layout sidebarToggle={sidebarToggle} />
    </ChatContext>
  );
}

function Layout({ sidebarToggle }: { sidebarToggle: ReactNode }) {
  const view = useView();
  const showsMemory = useObserved(memoryShown);
  const memoryPanel = useRef<HTMLElement>(null);
  useCommand("toggle-memory", showsMemory ? closeMemory : openMemory);

  function openMemory() {
    flushSync(() => memoryShown.set(true));
    memoryPanel.current?.focus();
  }

  function closeMemory() {
    if (memoryPanel.current?.contains(document.activeElement)) runCommand("focus-composer");
    memoryShown.set(false);
  }

  const recalls = view?.options.recall && view.states.summarized + view.states.set_aside > 0;
  const remedies = { onOpenMemory: openMemory };
  return (
    <div className="chat-pane">
      <div className="chat-main">
        <ChatHeader sidebarToggle={sidebarToggle} showsMemory={showsMemory} />
        {view?.reduced && <ReducedWarning reduced={view.reduced} />}
        <Conversation {...remedies} />
        <div className="chat-dock chat-column">
          {recalls && (
            <MeaningOffer session={view.summary.id} onDecline={() => runCommand("focus-composer")} />
          )}
          {view?.summary.kind === "temporary" && <TemporaryNotice session={view.summary.id} />}
          <OtherBranchNotice />
          <AdmissionNotice {...remedies} />
          <ExpansionNotice />
          <ActivityStrip />
          <QueuedMessages />
          <ToolQuestion />
          <Composer />
        </div>
      </div>
      {showsMemory && view && <MemoryPanel ref={memoryPanel} view={view} onClose={closeMemory} />}
    </div>
  );
}
