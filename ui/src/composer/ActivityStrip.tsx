import { useEffect, useState } from "react";
import type { ErrorClass } from "../api/types";
import { useObserved } from "../app/observable";
import { stop } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import { Button } from "../controls/Button";
import { Progress } from "../controls/Progress";
import { text } from "../text";
import { wordDoing } from "../tools/wording";

const words = text.chat.composer;

/** Says why the reply has not begun. */
export function ActivityStrip() {
  const chat = useChat();
  const activity = useObserved(chat.activity);
  if (!activity || activity.type === "replying" || activity.type === "asking") return null;
  const folds = {
    compacting: { name: words.compact, progress: words.compacting },
    reading_all: { name: text.chat.readAll.confirm, progress: text.chat.readAll.progress },
  };
  return (
    <div className="activity" data-kind={activity.type}>
      {activity.type === "waiting" && <Countdown until={activity.until} reason={activity.class} />}
      {activity.type === "starting_connector" && (
        <p role="status">{text.chat.tools.doing.startingConnector(activity.connector)}</p>
      )}
      {activity.type === "using_tool" && (
        <p role="status" className="truncate">
          {wordDoing(activity.action)}
        </p>
      )}
      {activity.type === "reading" && (
        <>
          <p>{words.readingChat}</p>
          <Progress label={words.readingChat} done={activity.done} total={activity.total} />
        </>
      )}
      {(activity.type === "compacting" || activity.type === "reading_all") && (
        <>
          <p role="status">{folds[activity.type].progress(activity.step, activity.steps)}</p>
          <Progress label={folds[activity.type].name} done={activity.step - 0.5} total={activity.steps} />
          <Button variant="ghost" size="small" onClick={() => stop(chat)}>
            {text.common.cancel}
          </Button>
        </>
      )}
    </div>
  );
}

function Countdown({ until, reason }: { until: number; reason: ErrorClass }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return <p role="timer">{words.waiting(reason, Math.max(1, Math.round((until - now) / 1000)))}</p>;
}
