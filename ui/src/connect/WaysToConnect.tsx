import { ArrowLeft, ChevronRight, KeyRound, Laptop, Server } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Connected } from "../api/types";
import { IconButton } from "../controls/Button";
import { text } from "../text";
import { NewConnection } from "./ConnectForm";
import { FoundServers } from "./FoundServers";
import { LocalModels } from "./LocalModels";
import "./connect.css";

const ICONS = { local: <Laptop />, key: <KeyRound />, server: <Server /> };

export type Way = keyof typeof ICONS;

type OnConnected = { onConnected?(connected: Connected): void };

type WaysProps = OnConnected & { focused?: Way | null; onChoose(way: Way): void };

export function WaysToConnect({ focused, onChoose, onConnected }: WaysProps) {
  return (
    <div className="ways">
      <FoundServers onConnected={onConnected} />
      {(["local", "key", "server"] as const).map((way) => (
        <button
          key={way}
          type="button"
          className="way"
          // biome-ignore lint/a11y/noAutofocus: the focus comes back from the screen that this button opened
          autoFocus={way === focused}
          onClick={() => onChoose(way)}
        >
          <span className="way-icon">{ICONS[way]}</span>
          <span className="way-text">
            <strong>{text.connect.ways[way].title}</strong>
            <span className="muted">{text.connect.ways[way].hint}</span>
          </span>
          <ChevronRight />
        </button>
      ))}
    </div>
  );
}

/** A screen one level down. It takes the focus, since the button that led here is gone. */
export function Step({ title, onBack, children }: { title: string; onBack(): void; children: ReactNode }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div className="stack">
      <div className="step-header">
        <IconButton label={text.common.back} onClick={onBack}>
          <ArrowLeft />
        </IconButton>
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
      </div>
      {children}
    </div>
  );
}

export function ChosenWay({ way, onBack, onConnected }: { way: Way; onBack(): void } & OnConnected) {
  return (
    <Step title={text.connect.ways[way].title} onBack={onBack}>
      {way === "local" ? <LocalModels /> : <NewConnection hosted={way === "key"} onConnected={onConnected} />}
    </Step>
  );
}
