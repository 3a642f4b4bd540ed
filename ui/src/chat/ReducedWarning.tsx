import { call } from "../api/client";
import type { ContextReduced } from "../api/types";
import { runCommand } from "../app/commands";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import { expand } from "../memory/Expansion";
import { SummarizeSetAside } from "../memory/FoldQuestion";
import { text } from "../text";
import { chooseModel } from "./actions";
import { useBusy, useChat } from "./ChatContext";

/** The toast that says messages were set aside. It stays until it is dismissed. */
export function ReducedWarning({ reduced }: { reduced: ContextReduced }) {
  const chat = useChat();
  const busy = useBusy();
  const { model_label, memory_limit, set_aside, summarizing, would_fit, position } = reduced;

  function dismiss() {
    call("dismiss_reduced", { session: chat.session }).catch(reportFailure);
    runCommand("focus-composer");
  }

  async function moveTo(model: string) {
    if (await chooseModel(chat, model)) await expand(chat);
  }

  const words = text.chat.reduced;
  return (
    <div className="notice reduced-warning" data-tone="warning" role="alert">
      <p className="notice-title">
        {memory_limit === null ? words.title(model_label) : words.limitTitle(memory_limit)}
      </p>
      <p>{words.body(set_aside)}</p>
      <div className="notice-actions">
        <SummarizeSetAside estimate={summarizing} />
        {would_fit && (
          <Button
            size="small"
            disabled={busy}
            onClick={(event) => event.detail < 2 && moveTo(would_fit.model)}
          >
            <span className="truncate">{words.useModel(would_fit.label)}</span>
          </Button>
        )}
        <Button size="small" onClick={() => chat.goTo({ at: "divider", position })}>
          {words.show}
        </Button>
        <Button size="small" variant="ghost" onClick={dismiss}>
          {words.dismiss}
        </Button>
      </div>
    </div>
  );
}
