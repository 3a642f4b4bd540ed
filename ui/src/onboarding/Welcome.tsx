import type { ReactNode } from "react";
import icon from "../../../icons/icon.svg";
import { runCommand } from "../app/commands";
import { useStep } from "../connect/useStep";
import { ChosenWay, type Way, WaysToConnect } from "../connect/WaysToConnect";
import { text } from "../text";
import "./Welcome.css";

const words = text.app.welcome;

/** Shown in place of a chat until a model is connected. */
export function Welcome({ sidebarToggle }: { sidebarToggle: ReactNode }) {
  const { step: way, left, enter, back } = useStep<Way>();
  return (
    <div className="welcome">
      <div className="welcome-toggle">{sidebarToggle}</div>
      <div className="welcome-column stack">
        {way ? (
          <ChosenWay way={way} onBack={back} />
        ) : (
          <>
            <header>
              <img src={icon} alt="" width={64} height={64} />
              <h1>{words.title}</h1>
              <p>{words.promise}</p>
            </header>
            <WaysToConnect focused={left} onChoose={enter} />
            <p className="welcome-import muted">
              {words.importLead}{" "}
              <button type="button" className="text-link" onClick={() => runCommand("import")}>
                {words.import}
              </button>
            </p>
          </>
        )}
      </div>
    </div>
  );
}
