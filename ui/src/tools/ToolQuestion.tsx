import { type MouseEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { call } from "../api/client";
import type { Approval, Decision } from "../api/types";
import { runCommand } from "../app/commands";
import { useObserved } from "../app/observable";
import { useAction } from "../app/useAction";
import { useChat } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { text } from "../text";
import { Given } from "./Given";
import { subjectsOf } from "./wording";
import "./tools.css";

/** A click that comes sooner was aimed at whatever was there before. */
const ANSWERABLE_AFTER_MS = 700;

/** Above the message box, while a call waits for the person. It never takes the focus. */
export function ToolQuestion() {
  const activity = useObserved(useChat().activity);
  // The key keeps a button that has the focus from passing on to the next question.
  return activity?.type === "asking" && <Question key={activity.approval.id} approval={activity.approval} />;
}

function Question({ approval: { id, action, arguments: written, doubt } }: { approval: Approval }) {
  const title = useId();
  const { failure, run } = useAction();
  const [answerable, setAnswerable] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setAnswerable(true), ANSWERABLE_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);

  const answer = (decision: Decision) => ({
    size: "small" as const,
    "aria-disabled": !answerable,
    "aria-describedby": title,
    // A click that is ignored must not leave the focus here for the next Enter.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    async onClick(event: MouseEvent) {
      if (!answerable || event.detail > 1) return;
      setAnswerable(false);
      runCommand("focus-composer");
      if (!(await run(() => call("decide", { approval: id, decision })))) setAnswerable(true);
    },
  });

  const words = text.chat.tools.question;
  const isConnectors = action.type === "use_connector";
  return (
    <section className="notice tool-question" data-tone="warning" aria-label={words.label}>
      <h2 id={title} className="notice-title">
        {isConnectors ? words.useTool(...subjectsOf(action)) : words.readPage}
      </h2>
      <p className="muted">{words.doubt[doubt]}</p>
      <Scrolling label={text.chat.tools.given.label}>
        <Given action={action} written={written} />
      </Scrolling>
      {failure && <Problem failure={failure} />}
      <div className="notice-actions">
        <Button variant="primary" {...answer("allow")}>
          {words.allow}
        </Button>
        {isConnectors && doubt === "asks_first" && (
          <Button title={words.alwaysAllowHint} {...answer("always_allow")}>
            {words.alwaysAllow}
          </Button>
        )}
        <Button {...answer("refuse")}>{words.refuse}</Button>
      </div>
    </section>
  );
}

/** Says when there is more than shows, since some systems hide their scroll bars. */
function Scrolling({ label, children }: { label: string; children: ReactNode }) {
  const frame = useRef<HTMLElement>(null);
  const [overflows, setOverflows] = useState(false);
  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setOverflows(element.scrollHeight > element.clientHeight + 1));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <section ref={frame} className="tool-question-given" aria-label={label} tabIndex={0}>
        {children}
      </section>
      {overflows && <p className="muted">{text.chat.tools.question.scroll}</p>}
    </>
  );
}
