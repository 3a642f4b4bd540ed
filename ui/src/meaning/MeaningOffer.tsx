import { toast } from "sonner";
import type { SessionId } from "../api/types";
import { useTurn } from "../app/offers";
import { reportFailure } from "../app/report";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { changeSetting, useSettings } from "../settings/useSettings";
import { text } from "../text";
import { DownloadBar, DownloadButton } from "./Download";
import { useMeaning } from "./useMeaning";

const words = text.meaning;

type OfferProps = {
  /** The chat that gives the occasion. */
  session: SessionId;
  /** Puts the focus somewhere, since its button is about to go. */
  onDecline?(): void;
};

/** Stays until the model is here, or the person has said no. */
export function MeaningOffer(props: OfferProps) {
  return useSettings().settings.meaning.offer && <Offer {...props} />;
}

function Offer({ session, onDecline }: OfferProps) {
  const { view } = useMeaning(session);
  const hasTurn = useTurn("meaning", true);
  if (!view || view.passages || view.unavailable) return null;
  // Once it has been accepted it is no offer, and its progress stays in view.
  if (!hasTurn && !view.downloading && !view.failure) return null;

  function decline() {
    onDecline?.();
    changeSetting(["meaning", "offer"], false).then(() => toast(words.declined), reportFailure);
  }

  return (
    <section className="notice" aria-label={words.title}>
      <p>{words.offer(view.download_bytes)}</p>
      {view.downloading && <DownloadBar model={view.model} />}
      {view.failure && <Problem failure={view.failure} />}
      <div className="notice-actions">
        <DownloadButton view={view} size="small" />
        {!view.downloading && (
          <Button size="small" variant="ghost" onClick={decline}>
            {words.decline}
          </Button>
        )}
      </div>
    </section>
  );
}
