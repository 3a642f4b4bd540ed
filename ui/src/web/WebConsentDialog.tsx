import { Dialog } from "../controls/Dialog";
import { text } from "../text";
import { SearchServiceForm } from "./SearchServiceForm";

type WebConsentDialogProps = {
  /** Called once the choice of service is saved. The dialog does not close by itself. */
  onAgreed(): void;
  onClose(): void;
};

export function WebConsentDialog({ onAgreed, onClose }: WebConsentDialogProps) {
  const words = text.web.consent;
  return (
    <Dialog title={words.title} onClose={onClose}>
      <div className="stack">
        <p>{words.what}</p>
        <SearchServiceForm submitLabel={words.agree} onCancel={onClose} onSaved={onAgreed} />
      </div>
    </Dialog>
  );
}
