import { useState } from "react";
import { toast } from "sonner";
import { RememberButton } from "../aboutMe/Remember";
import { call, useEngineEvent } from "../api/client";
import type { Citation, FactId, FactKind, FactList, FactView } from "../api/types";
import { useReply } from "../api/useReply";
import { changeMemory } from "../chat/actions";
import { useChat } from "../chat/ChatContext";
import type { OpenChat } from "../chat/OpenChat";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { followCitation } from "../recall/openCitation";
import { text } from "../text";
import { formatShortDate } from "../text/format";
import { Fold } from "../timeline/Fold";
import { Line, LineEditor, useLineEdit } from "./Line";

const words = text.chat.facts;
const SHOWN_AT_FIRST = 6;
const KINDS: FactKind[] = ["instruction", "preference", "detail"];

function write(chat: OpenChat, fact: FactId | null, wording: string): Promise<boolean> {
  return changeMemory(chat, call("write_fact", { session: chat.session, fact, text: wording }));
}

/** What must always hold, and how each line reaches the model. */
export function Facts() {
  const chat = useChat();
  const { session } = chat;
  const { reply: list, failure, reload } = useReply("list_facts", { session });
  useEngineEvent((event) => {
    const isOurs = event.type === "session_changed" && event.session === session;
    if (isOurs || event.type === "meaning_changed" || event.type === "settings_changed") reload();
  });
  const [showsAll, setShowsAll] = useState(false);
  const adding = useLineEdit("new fact");
  if (failure) return <Problem tone="warning" failure={failure} />;
  if (!list) return null;

  const facts = KINDS.flatMap((kind) => list.facts.filter((fact) => fact.kind === kind).reverse());
  const shown = showsAll ? facts : facts.slice(0, SHOWN_AT_FIRST);
  const withoutRoom = facts.filter(({ placement }) => placement === "recalled").length;
  return (
    <>
      <Finding list={list} />
      {shown.map((fact) => (
        <Fact key={fact.id} fact={fact} />
      ))}
      {withoutRoom > 0 && <p className="muted">{words.withoutRoom(withoutRoom)}</p>}
      {showsAll && list.has_more && <p className="muted">{words.hasMore}</p>}
      <div className="facts-actions">
        <Button ref={adding.opener} size="small" onClick={() => adding.begin(adding.wording.value ?? "")}>
          {words.add}
        </Button>
        {facts.length > SHOWN_AT_FIRST && (
          <Button size="small" variant="ghost" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? words.showFewer : words.showAll(facts.length)}
          </Button>
        )}
      </div>
      {adding.wording.value !== null && (
        <LineEditor
          label={words.newFact}
          wording={adding.wording}
          takesFocus={adding.begunHere}
          onSave={(wording) => write(chat, null, wording)}
          onClosed={() => adding.opener.current?.focus()}
        />
      )}
    </>
  );
}

function Finding({ list }: { list: FactList }) {
  if (!list.can_find) {
    return <p className="muted">{words.needsModel}</p>;
  }
  // The last exchange is read within moments, which is not worth a flicker.
  if (list.unread_messages > 2) return <p className="muted">{words.unread(list.unread_messages)}</p>;
  return list.facts.length === 0 ? <p className="muted">{words.none}</p> : null;
}

function Fact({ fact }: { fact: FactView }) {
  const chat = useChat();
  const { id, said_at, origin, was, placement, history } = fact;

  async function remove() {
    if (!(await changeMemory(chat, call("remove_fact", { session: chat.session, fact: id })))) return;
    toast(words.removed, { action: { label: text.common.undo, onClick: () => write(chat, id, fact.text) } });
  }

  const remarks = [
    said_at !== null && formatShortDate(said_at),
    was !== null && words.was(was),
    origin !== "said" && words.origin[origin],
    placement !== null && placement !== "listed" && words.placement[placement],
  ];
  return (
    <Line
      owner={`fact ${id}`}
      edit={{ label: words.edit, wording: fact.text, save: (wording) => write(chat, id, wording) }}
      removeLabel={words.remove}
      onRemove={remove}
    >
      <div>
        <Saying said={fact.text} citation={fact.citation} remark={remarks.filter(Boolean).join(" · ")} />
        {history.length > 0 && (
          <Fold label={words.history}>
            {history.map((former) => (
              <Saying
                key={`${former.citation?.entry} ${former.text}`}
                said={former.text}
                citation={former.citation}
                remark={former.said_at === null ? "" : formatShortDate(former.said_at)}
              />
            ))}
          </Fold>
        )}
      </div>
      <RememberButton said={fact.text} />
    </Line>
  );
}

function Saying({ said, citation, remark }: { said: string; citation: Citation | null; remark: string }) {
  const chat = useChat();
  const body = (
    <span className="pin-body">
      <span className="fact-text" dir="auto">
        {said}
      </span>
      {remark && <span className="muted fact-text">{remark}</span>}
    </span>
  );
  if (!citation) return body;
  const open = () => followCitation(chat, chat.session, citation);
  return (
    <button type="button" className="fact-source" title={words.goToMessage} onClick={open}>
      {body}
    </button>
  );
}
