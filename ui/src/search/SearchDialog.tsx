import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from "react";
import type { SearchHit, SessionId, SessionSummary } from "../api/types";
import type { SearchScope } from "../app/dialogs";
import { useObserved } from "../app/observable";
import { reportFailure } from "../app/report";
import { Choices } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Problem } from "../controls/Problem";
import { openProjectFile } from "../files/openFile";
import { isBlank } from "../sessions/groups";
import { opened, openProject, openSession } from "../sessions/navigation";
import { findSession, shelves, titleOf } from "../sessions/shelves";
import { text } from "../text";
import { formatShortDate } from "../text/format";
import { titleMatcher } from "./matching";
import { useSearch } from "./useSearch";
import { useSearchByMeaning } from "./useSearchByMeaning";
import "./SearchDialog.css";

const words = text.search;
const SCOPES: SearchScope[] = ["all", "thisProject", "thisChat"];
const CHATS_BY_TITLE = 6;
/** More hits are fetched once less than this is left below the view. */
const FETCH_WITHIN_PIXELS = 600;

type Result = {
  session: SessionId;
  hit?: SearchHit;
  title: string;
  time: number | null;
  detail: ReactNode;
  byMeaning?: boolean;
};

function chatResult(chat: SessionSummary): Result {
  return {
    session: chat.id,
    title: titleOf(chat),
    time: chat.updated_at,
    detail: chat.kind === "project" ? text.sessions.project : text.sessions.messages(chat.messages),
  };
}

function hitResult(hit: SearchHit, scope: SearchScope): Result {
  const detail = hit.snippet.map((piece, index) =>
    piece.matched ? <mark key={index}>{piece.text}</mark> : piece.text,
  );
  const title = scope === "thisChat" ? words.speaker[hit.role] : titleOf(hit);
  return { session: hit.session, hit, title, time: hit.created_at, detail };
}

/** No word of it matched, so none is marked here. In its chat, all that is shown of it is. */
function meaningResult(hit: SearchHit, scope: SearchScope): Result {
  const snippet = hit.snippet.map((piece) => ({ ...piece, matched: true }));
  return { ...hitResult(hit, scope), hit: { ...hit, snippet }, byMeaning: true };
}

/** Kept between openings, so that the person can come back for the next result. */
let last = { typed: "", selected: 0 };

export function SearchDialog({ initialScope, onClose }: { initialScope: SearchScope; onClose(): void }) {
  const list = useId();
  const listbox = useRef<HTMLDivElement>(null);
  const current = useObserved(opened);
  const lists = useObserved(shelves);
  const within: Record<SearchScope, SessionId | null> = {
    all: null,
    thisProject: current?.isProject
      ? current.session
      : (findSession(lists, current?.session)?.project ?? null),
    thisChat: current && !current.isProject ? current.session : null,
  };
  const scopes = SCOPES.filter((scope) => scope === "all" || within[scope]);
  const [scope, setScope] = useState(scopes.includes(initialScope) ? initialScope : (scopes.at(-1) ?? "all"));
  const [{ typed, selected }, setPlace] = useState(last);
  /** Enter was pressed while the hits on show were those of an earlier query. */
  const [entered, setEntered] = useState(false);
  const query = typed.trim();
  const { hits, failure, settled, moreFollow, fetchMore } = useSearch(query, within[scope]);
  const meaning = useSearchByMeaning(query, within[scope]);

  const matches = titleMatcher(query);
  const inScope = ({ kind, project }: SessionSummary) =>
    scope === "all" ? kind === "chat" || kind === "project" : kind === "chat" && project === within[scope];
  const titled = (chat: SessionSummary) => inScope(chat) && !isBlank(chat) && matches(chat.title);
  const allTitled = scope === "thisChat" ? [] : [...lists.active, ...lists.archived].filter(titled);
  const chats = allTitled.slice(0, CHATS_BY_TITLE);
  // The other chats with such a title come after the last hit, so that they bury none.
  const otherChats = query && settled && !moreFollow ? allTitled.slice(CHATS_BY_TITLE) : [];
  const alike =
    settled && !moreFollow
      ? meaning.hits.filter(({ entry }) => !hits.some((hit) => hit.entry === entry))
      : [];
  const results = [
    ...chats.map(chatResult),
    ...hits.map((hit) => hitResult(hit, scope)),
    ...otherChats.map(chatResult),
    ...alike.map((hit) => meaningResult(hit, scope)),
  ];
  const highlighted = Math.min(selected, results.length - 1);
  const highlightedId = highlighted >= 0 ? `${list}-${highlighted}` : undefined;

  useEffect(() => {
    if (highlightedId) document.getElementById(highlightedId)?.scrollIntoView({ block: "nearest" });
  }, [highlightedId]);

  function fetchNearEnd() {
    const box = listbox.current;
    if (box && box.scrollHeight - box.scrollTop - box.clientHeight < FETCH_WITHIN_PIXELS) fetchMore();
  }

  // A page may be too short to scroll.
  useEffect(() => {
    if (!failure) fetchNearEnd();
  });

  function choose(index: number) {
    const result = results[index];
    if (!result) return;
    last = { typed, selected: index };
    const { session, hit } = result;
    if (hit?.file_of) {
      openProject(hit.file_of);
      openProjectFile(session, hit.spot ?? undefined).catch(reportFailure);
    } else {
      openSession(session, { reveal: hit ?? null });
    }
    onClose();
  }

  const chooseHighlighted = useEffectEvent(() => choose(highlighted));
  const highlightedIsFresh = (settled && (meaning.settled || results.length > 0)) || selected < chats.length;
  useEffect(() => {
    if (!entered || !highlightedIsFresh) return;
    setEntered(false);
    chooseHighlighted();
  }, [entered, highlightedIsFresh]);

  function retype(typed: string) {
    setEntered(false);
    setPlace({ typed, selected: 0 });
  }

  function onKeyDown(event: KeyboardEvent) {
    // WebKit sends the key that confirms an IME candidate after the composition has ended.
    if (event.nativeEvent.isComposing || event.keyCode === 229) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setPlace({ typed, selected: (highlighted + step + results.length) % (results.length || 1) });
    else if (event.key === "Enter") setEntered(true);
    else return;
    event.preventDefault();
  }

  function status(): string {
    if (!query) return results.length ? words.recent : words.invitation;
    if (results.length) return (moreFollow ? words.foundSoFar : words.found)(results.length);
    return settled && meaning.settled ? words.nothing(query) : text.common.loading;
  }

  const { commands } = text.native;
  const label = {
    all: commands.search,
    thisProject: text.projects.search,
    thisChat: commands["find-in-chat"],
  }[scope];
  return (
    <Dialog title={words.title} size="medium" className="search" onClose={onClose}>
      <div className="search-bar">
        <input
          data-autofocus
          className="input"
          role="combobox"
          dir="auto"
          spellCheck={false}
          aria-label={label}
          aria-controls={list}
          aria-expanded={results.length > 0}
          aria-activedescendant={highlightedId}
          placeholder={label}
          value={typed}
          onFocus={(event) => event.target.select()}
          onChange={(event) => retype(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {scopes.length > 1 && (
          <Choices
            compact
            label={words.scope}
            options={scopes.map((value) => ({ value, label: words[value] }))}
            value={scope}
            onChange={setScope}
          />
        )}
      </div>
      {failure ? (
        <Problem failure={failure} />
      ) : (
        <p role="status" className="muted" data-alone={!results.length}>
          {status()} {meaning.remark}
        </p>
      )}
      <div
        ref={listbox}
        onScroll={fetchNearEnd}
        id={list}
        role="listbox"
        aria-label={words.results}
        aria-busy={!settled || !meaning.settled}
        hidden={!results.length}
      >
        {results.map((result, index) => (
          <button
            key={`${result.session} ${result.hit?.entry}`}
            id={`${list}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === highlighted}
            onClick={() => choose(index)}
          >
            <span className="truncate search-title" dir="auto">
              {result.title}
            </span>
            <span className="muted">
              {result.byMeaning && <span className="search-meaning">{text.meaning.search.mark}</span>}
              {result.hit?.file_of && <span className="search-meaning">{text.sessions.projectFile}</span>}
              {result.hit?.on_other_branch && <span className="search-branch">{words.otherBranch}</span>}
              {result.time !== null && formatShortDate(result.time)}
            </span>
            <span className="muted search-snippet" dir="auto">
              {result.detail}
            </span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
