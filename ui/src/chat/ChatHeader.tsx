import { ChevronDown, Lock } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ModelView } from "../api/types";
import { runCommand } from "../app/commands";
import { Button } from "../controls/Button";
import { useProviderLabel } from "../settings/useProviderLabel";
import { text } from "../text";
import { ProjectLink } from "../ties/Links";
import { chooseModel } from "./actions";
import { useChat, useView } from "./ChatContext";
import { ChatMenu } from "./ChatMenu";
import { ModelPicker } from "./ModelPicker";

export function ChatHeader({
  sidebarToggle,
  showsMemory,
}: {
  sidebarToggle: ReactNode;
  showsMemory: boolean;
}) {
  const view = useView();
  const title = view && (view.summary.title || text.common.untitled);
  return (
    <header className="chat-header">
      {sidebarToggle}
      {view && (
        <>
          {view.ties.project && <ProjectLink project={view.ties.project} />}
          {view.summary.private && <Lock role="img" aria-label={text.chat.ties.private} />}
          <h1 className="truncate" dir="auto" title={title ?? undefined}>
            {title}
          </h1>
          <ModelButton model={view.model} />
          <Button aria-expanded={showsMemory} onClick={() => runCommand("toggle-memory")}>
            {text.chat.header.memory}
          </Button>
          <ChatMenu view={view} />
        </>
      )}
    </header>
  );
}

function ModelButton({ model }: { model: ModelView | null }) {
  const chat = useChat();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const words = text.chat.models;
  const labelOf = useProviderLabel();
  let place = model && labelOf(model.provider);
  // "On this computer" would not tell two servers of one kind apart.
  if (model?.provider.on_this_computer && place === model.provider.label) place = words.onThisComputer;

  function openSettings() {
    setAnchor(null);
    runCommand("settings");
  }

  const label = model && place ? words.current(model.label, place) : words.choose;
  return (
    <>
      <Button
        className="model-button"
        title={label}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        <span className="truncate">{label}</span>
        {model?.retires_at != null && <span className="muted">{words.retiring}</span>}
        <ChevronDown />
      </Button>
      {anchor && (
        <ModelPicker
          anchor={anchor}
          current={model?.model}
          onChoose={(chosen) => chooseModel(chat, chosen)}
          onClose={() => setAnchor(null)}
        >
          <div className="model-picker-footer">
            {model && (
              <p className="muted">
                {words.reads(model.label, model.window)} {words.source[model.window_source]}{" "}
                {model.retires_at !== null && words.retires(model.retires_at)}
              </p>
            )}
            <Button size="small" onClick={openSettings}>
              {model ? words.settings : words.connect}
            </Button>
          </div>
        </ModelPicker>
      )}
    </>
  );
}
