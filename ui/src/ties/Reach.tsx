import { useRef } from "react";
import { useEngineEvent } from "../api/client";
import type { ChatLink, ReachView, SessionView, Walls } from "../api/types";
import { useReply } from "../api/useReply";
import { announce } from "../app/announce";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { Switch } from "../controls/Switch";
import { titleOf } from "../sessions/shelves";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { Fold } from "../timeline/Fold";
import { ContinuedFrom, ContinuedIn } from "./Links";
import { changeWalls } from "./walls";
import "./ties.css";

const words = text.chat.ties;
/** An import changes chats many times a second, and each count goes through all of them. */
const COUNT_AFTER_MS = 200;

/** In the Memory panel: what the chat draws on, what is kept from it, and its own walls. */
export function Reach({ view }: { view: SessionView }) {
  const heading = useRef<HTMLHeadingElement>(null);
  return (
    <div className="reach">
      <h3 ref={heading} tabIndex={-1}>
        {words.title}
      </h3>
      {view.summary.kind === "temporary" ? (
        <p className="muted">{words.temporary.note}</p>
      ) : (
        <>
          <Sources view={view} onRowGone={() => heading.current?.focus({ preventScroll: true })} />
          <ContinuedFrom />
          <ContinuedIn chats={view.ties.continuations} />
          <Switches view={view} />
        </>
      )}
    </div>
  );
}

function Sources({ view, onRowGone }: { view: SessionView; onRowGone(): void }) {
  const { reply: reach, failure, reload } = useReply("describe_reach", { session: view.summary.id });
  const hasAboutMe = useSettings().settings.about_me.trim() !== "";
  const timer = useRef<number>(undefined);
  useEngineEvent(({ type }) => {
    if (type !== "sessions_changed" && type !== "settings_changed" && type !== "library_changed") return;
    clearTimeout(timer.current);
    timer.current = window.setTimeout(reload, COUNT_AFTER_MS);
  });
  if (failure) return <Problem tone="warning" failure={failure} />;
  if (!reach) return null;
  const { project, may_draw } = view.ties;
  const sentences = [
    words.drawsOn(reach),
    may_draw && !view.options.recall && words.recallOff,
    (hasAboutMe || project) && words.isTold(hasAboutMe, project !== null),
    reach.private > 0 && words.keptPrivate(reach.private),
    reach.only_here > 0 && words.keptHere(reach.only_here),
  ];
  return (
    <>
      <p className="muted">{sentences.filter(Boolean).join(" ")}</p>
      {reach.only_here > 0 && <KeptHere reach={reach} onRowGone={onRowGone} />}
    </>
  );
}

function KeptHere({ reach: { kept_here, only_here }, onRowGone }: { reach: ReachView; onRowGone(): void }) {
  async function allow(chat: ChatLink) {
    onRowGone();
    if (await changeWalls(chat.id, { may_leave: true })) announce(words.allowed(titleOf(chat)));
  }
  return (
    <Fold label={words.chooseKept}>
      <p className="muted">{words.allowHint}</p>
      {kept_here.map((chat) => (
        <div key={chat.id} className="kept-here">
          <bdi className="truncate">{titleOf(chat)}</bdi>
          <Button
            size="small"
            aria-label={words.allowNamed(titleOf(chat))}
            onClick={(event) => event.detail < 2 && allow(chat)}
          >
            {words.allow}
          </Button>
        </div>
      ))}
      {only_here > kept_here.length && (
        <p className="muted">{words.moreKept(only_here - kept_here.length)}</p>
      )}
    </Fold>
  );
}

function Switches({ view: { summary, ties } }: { view: SessionView }) {
  const usual = useSettings().settings.recall.across_chats;
  const wall = (name: Exclude<keyof Walls, "across_chats">) => ({
    checked: ties.walls[name],
    onChange: (on: boolean) => changeWalls(summary.id, { [name]: on }),
  });
  return (
    <>
      {ties.had_fresh_start && (
        <Switch label={words.pastFreshStart} hint={words.pastFreshStartHint} {...wall("past_fresh_start")} />
      )}
      <Switch
        label={words.across}
        hint={words.acrossHint}
        checked={ties.across_chats}
        // Back at what the settings say, it follows them again.
        onChange={(on) => changeWalls(summary.id, { across_chats: on === usual ? null : on })}
      />
      <Switch
        label={words.private}
        hint={ties.continuations.length > 0 ? words.privateContinuedHint : words.privateHint}
        {...wall("private")}
      />
      {ties.project?.walls.private && <p className="muted">{words.privateProject}</p>}
      {ties.only_here && <Switch label={words.mayLeave} hint={words.mayLeaveHint} {...wall("may_leave")} />}
    </>
  );
}
