import { useState } from "react";
import { call } from "../api/client";
import type { ChatOptions } from "../api/types";
import { reportFailure } from "../app/report";
import { OneFieldDialog } from "../controls/OneFieldDialog";
import { wholeNumber } from "../controls/wholeNumber";
import { text } from "../text";
import { changeOptions } from "./actions";
import { useChat } from "./ChatContext";

const words = text.chat.options;
const WINDOWS = [2048, 2_000_000] as const;

type OptionDialogProps = { options: ChatOptions; onClose(): void };

export function MemoryLimitDialog({ options, onClose }: OptionDialogProps) {
  const chat = useChat();
  const [wrong, setWrong] = useState(false);

  async function save(typed: string): Promise<boolean> {
    const memory_limit = wholeNumber(typed, WINDOWS);
    if (!typed || memory_limit !== null) return changeOptions(chat, { memory_limit });
    setWrong(true);
    return false;
  }

  return (
    <OneFieldDialog
      title={words.limitTitle}
      label={words.limit}
      hint={words.limitHint(WINDOWS[0])}
      error={wrong ? text.settings.wholeNumberBetween(...WINDOWS) : null}
      onSubmit={save}
      onClose={onClose}
    >
      {(control) => (
        <input {...control} defaultValue={options.memory_limit ?? ""} onChange={() => setWrong(false)} />
      )}
    </OneFieldDialog>
  );
}

export function DateDialog({ onClose }: { onClose(): void }) {
  const chat = useChat();

  // WebKit shows today in an empty field, yet refuses it. Swedish writes dates as the field wants them.
  const today = new Date().toLocaleDateString("sv");

  async function go(date: string): Promise<boolean> {
    // With a time of day it is read in the person's own zone.
    const at = new Date(`${date}T00:00`).getTime();
    await call("find_date", { session: chat.session, at }).then(
      (position) => chat.goTo({ at: "message", position }),
      reportFailure,
    );
    return true;
  }

  return (
    <OneFieldDialog
      title={words.dateTitle}
      label={words.date}
      submitLabel={words.go}
      onSubmit={go}
      onClose={onClose}
    >
      {(control) => <input {...control} type="date" max="9999-12-31" defaultValue={today} required />}
    </OneFieldDialog>
  );
}
