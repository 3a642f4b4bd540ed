import { Image } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import { openLink } from "../api/desktop";
import { reportFailure } from "../app/report";
import { text } from "../text";

export const LINK_PROTOCOLS = ["http:", "https:", "mailto:"];

export function urlOf(address: string, protocols: string[]): URL | null {
  // Safari 16 has no `URL.canParse`.
  try {
    const url = new URL(address);
    return protocols.includes(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

/** Any address but a web or mail one leaves just its words. */
export function Link({ address, children }: { address: string; children: ReactNode }) {
  const url = urlOf(address, LINK_PROTOCOLS);
  if (!url) return children;
  const open = (event: MouseEvent) => {
    event.preventDefault();
    if (event.button <= 1) openLink(url.href).catch(reportFailure);
  };
  return (
    <a href={url.href} title={url.href} rel="noreferrer" draggable={false} onClick={open} onAuxClick={open}>
      {children}
    </a>
  );
}

/** An image's address can carry the chat's words to a stranger, so nothing loads until it is asked for. */
export function RemoteImage({ address, description }: { address: string; description: string }) {
  const [stage, setStage] = useState<"waiting" | "shown" | "failed">("waiting");
  const url = urlOf(address, ["http:", "https:"]);
  const name = description || text.chat.markdown.image;
  if (!url) return name;
  if (stage === "shown") {
    return <img src={url.href} alt={name} referrerPolicy="no-referrer" onError={() => setStage("failed")} />;
  }
  const loadsHere = url.protocol === "https:" && stage === "waiting";
  const load = (event: MouseEvent) => {
    // It may be inside a link.
    event.preventDefault();
    event.stopPropagation();
    if (loadsHere) setStage("shown");
    else openLink(url.href).catch(reportFailure);
  };
  const { loadImage, openImage } = text.chat.markdown;
  return (
    <button type="button" className="remote-image" title={url.href} data-holds-view onClick={load}>
      <Image />
      <span className="truncate">{name}</span>
      <span className="muted">{loadsHere ? loadImage(url.host) : openImage(url.host)}</span>
    </button>
  );
}
