import { useEffect } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import type { ExpansionOffer, SessionView } from "../api/types";
import { runCommand } from "../app/commands";
import { useObserved } from "../app/observable";
import { useTurn } from "../app/offers";
import { reportFailure } from "../app/report";
import { changeMemory } from "../chat/actions";
import { useBusy, useChat, useView } from "../chat/ChatContext";
import type { OpenChat } from "../chat/OpenChat";
import { unlessEqual } from "../chat/unlessEqual";
import { Button } from "../controls/Button";
import { text } from "../text";

const words = text.chat.expansion;
const UNDO_MS = 15_000;

/** The button that was pressed is about to go, so the focus moves on. */
function undo(chat: OpenChat): void {
  toast.dismiss(`expanded ${chat.session}`);
  runCommand("focus-composer");
  void changeMemory(chat, call("undo_expansion", { session: chat.session }));
}

/** Brings back as many messages as the chat's model has room for, and says what that did. */
export async function expand(chat: OpenChat): Promise<void> {
  runCommand("focus-composer");
  const expanding = call("expand", { session: chat.session });
  if (!(await changeMemory(chat, expanding))) return;
  const { messages, everything, next_cost } = await expanding;
  if (messages === 0) return;
  chat.offer.set(null);
  toast(words.done(messages, everything), {
    id: `expanded ${chat.session}`,
    description: next_cost === null ? undefined : words.costs(next_cost),
    duration: UNDO_MS,
    action: { label: text.common.undo, onClick: () => undo(chat) },
  });
}

/** Keeps `chat.offer` true to the chat. */
function useOffer(chat: OpenChat, view: SessionView | null): ExpansionOffer | null {
  const busy = useBusy();
  const anyOut = Boolean(view?.model && view.states.summarized + view.states.set_aside > 0);
  // Asking reads up to a window of text, so a saved draft or reading place must not ask again.
  const about = JSON.stringify(
    view && [view.model, view.leaf, view.epochs, view.states, view.pins, view.options],
  );
  useEffect(() => {
    if (busy || !about) return;
    if (!anyOut) return chat.offer.set(null);
    let wanted = true;
    // Admission has said why, where there is no model or nothing fits.
    void call("offer_expansion", { session: chat.session })
      .catch(() => null)
      .then((offer) => wanted && chat.offer.set(unlessEqual(chat.offer.get(), offer)));
    return () => {
      wanted = false;
    };
  }, [chat, busy, anyOut, about]);
  const offer = useObserved(chat.offer);
  return anyOut && !busy ? offer : null;
}

function sentenceOf(
  { messages, everything, cost_now, cost_then }: ExpansionOffer,
  view: SessionView,
): string {
  const room = words.room(view.model?.label ?? "", messages, everything);
  return cost_now === null || cost_then === null ? room : `${room} ${words.wouldCost(cost_then, cost_now)}`;
}

function ExpandButton({ offer }: { offer: ExpansionOffer }) {
  const chat = useChat();
  const busy = useBusy();
  return (
    <Button size="small" disabled={busy} onClick={(event) => event.detail < 2 && expand(chat)}>
      {offer.everything ? words.showEverything : words.showMore}
    </Button>
  );
}

/** Above the message box, once the chat has moved to a model with more room. */
export function ExpansionNotice() {
  const chat = useChat();
  const view = useView();
  const offer = useOffer(chat, view);
  const hasTurn = useTurn("expansion", Boolean(offer?.is_news));
  if (!view || !offer || !hasTurn) return null;

  function decline() {
    chat.offer.set(offer && { ...offer, is_news: false });
    call("decline_expansion", { session: chat.session }).catch(reportFailure);
    runCommand("focus-composer");
  }

  return (
    <div className="notice notice-line" data-tone="memory" role="status">
      <p>{sentenceOf(offer, view)}</p>
      <div className="notice-actions">
        <ExpandButton offer={offer} />
        <Button size="small" variant="ghost" onClick={decline}>
          {words.decline}
        </Button>
      </div>
    </div>
  );
}

/** In the Memory panel: the offer, whether or not it was declined, and the way back. */
export function ExpansionChoices({ view }: { view: SessionView }) {
  const chat = useChat();
  const busy = useBusy();
  const offer = useObserved(chat.offer);
  return (
    <>
      {view.brought_back !== null && (
        <>
          <p className="muted">{words.broughtBack(view.brought_back)}</p>
          <Button size="small" disabled={busy} onClick={(event) => event.detail < 2 && undo(chat)}>
            {words.undo}
          </Button>
        </>
      )}
      {offer && (
        <>
          <p className="muted">{sentenceOf(offer, view)}</p>
          <ExpandButton offer={offer} />
        </>
      )}
    </>
  );
}
