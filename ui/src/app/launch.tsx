import { createRoot } from "react-dom/client";
import { failureOf } from "../api/client";
import { reopenLastSession } from "../sessions/navigation";
import { text } from "../text";
import { wordFailure } from "../text/failures";
import { App } from "./App";
import { Failed, FaultBoundary } from "./Failed";
import { someLanguage } from "./language";

const SLOW_MS = 600;

const container = document.getElementById("root");
if (!container) throw new Error("index.html has no root");
const root = createRoot(container);

function showOpening() {
  root.render(
    <p role="status" className="launching muted">
      {text.app.opening}
    </p>,
  );
}

/** Shows the app once `reading` is done, or why it failed. */
export async function launch(reading: Promise<unknown>, readAgain: () => Promise<unknown>): Promise<void> {
  await someLanguage();
  const slow = setTimeout(showOpening, SLOW_MS);
  try {
    await reading;
    await reopenLastSession();
    root.render(
      <FaultBoundary>
        <App />
      </FaultBoundary>,
    );
  } catch (error) {
    const failure = failureOf(error);
    const retry = () => launch(readAgain(), readAgain);
    root.render(
      <main className="launch">
        <Failed
          title={text.app.cannotStart}
          message={wordFailure(failure)}
          detail={failure.detail}
          onRetry={retry}
        />
      </main>,
    );
  } finally {
    clearTimeout(slow);
  }
}
