import type { Cause } from "../../api/types";
import { formatNumber } from "../format";
import { aboutPages, aboutWords } from "../lengths";
import { attachmentErrors } from "./attachments";
import { connectorErrors } from "./connectors";
import { importErrors } from "./imports";
import { modelsErrors } from "./models";
import { providerCauses } from "./providers";
import { storeErrors } from "./store";
import { webErrors } from "./web";
import { type Wording, word } from "./wording";

const OTHER_SUMMARY_MODEL = "Try again, or choose another model for summaries in Settings.";
const allows = (limited: boolean) => (limited ? "This chat’s memory limit allows" : "This model can take");
export const moreRoom = (limited: boolean) =>
  limited ? "raise the memory limit" : "choose a model with a larger memory";

export const causes: Wording<Cause> = {
  store: ({ error }) => word(storeErrors, error),
  not_opened: ({ error, folder }) => `${word(storeErrors, error)} The data folder is ${folder}.`,
  provider: ({ error }) => word(providerCauses, error.cause),
  connector: ({ error }) => word(connectorErrors, error),
  models: ({ error }) => word(modelsErrors, error),
  import: ({ error }) => word(importErrors, error),
  web: ({ error }) => word(webErrors, error),
  attachment: ({ name, error }) => `${name}: ${word(attachmentErrors, error)}`,
  picture: ({ error }) => `The picture: ${word(attachmentErrors, error)}`,
  unwritable: ({ path, detail }) => `${path ?? "The file"} could not be written: ${detail}.`,
  arguments: ({ detail }) => detail,
  fault: () =>
    "Throughline ran into a fault of its own. What was saved is safe. Please choose Report a problem in Settings.",
  unknown: () => "The last reply failed.",
  cancelled: () => "Cancelled. Nothing was lost.",

  chat_busy: () => "This chat is busy with a reply or a summary. Wait for it to end, or stop it.",
  import_running: () => "Another import is running. Try again when it has finished.",
  download_running: () => "That model is already being downloaded.",
  no_model: () => "No model is connected yet. Connect one in Settings.",
  meaning_too_slow: () => "The model that finds by meaning took too long to answer.",

  no_room: ({ budget }) =>
    `${allows(budget.limited)} ${aboutWords(budget.usable)}, and the instructions, pins and tools leave no room for the chat: they are ${aboutWords(budget.shortfall)} too long. Shorten the instructions, remove a pin, or ${moreRoom(budget.limited)}.`,
  chat_too_long: ({ budget }) =>
    `This chat is ${aboutPages(budget.shortfall)} too long, and automatic compaction is switched off. ${allows(budget.limited)} ${aboutPages(budget.usable)}. Compact the chat, switch compaction on, or ${moreRoom(budget.limited)}.`,
  pin_too_large: ({ pins, usable, limited }) =>
    `${allows(limited)} ${aboutWords(usable)}. With this one, the pins would take ${aboutWords(pins)}, and leave too little room for the chat. Remove another pin, or pin a shorter note instead.`,
  pinned_edit_too_large: ({ pins, usable }) =>
    `This message is pinned. With this edit, the pins would take ${aboutWords(pins)}, and this model can read ${aboutWords(usable)} in all. Shorten it, or unpin it first.`,
  summary_model_gone: ({ model }) =>
    `${model}, which you chose to write summaries, is no longer available. Each chat’s own model can write them from now on, at its usual price, or you can choose another in Settings.`,

  too_little_to_compact: () => "There is too little here for a summary to save anything.",
  nothing_set_aside: () => "No messages are set aside.",
  nothing_to_redo: () => "Nothing is left that this summary was written from.",
  memory_empty: () => "The model’s memory is already empty.",
  summary_no_shorter: () =>
    "The model’s summary was no shorter than the messages, so the chat was left as it is.",
  no_room_for_pass: () =>
    `The model cannot take even a small part of the chat beside its summary. Nothing was changed. ${OTHER_SUMMARY_MODEL}`,
  no_room_to_read: () =>
    "The model has too little room to read the chat and answer from its notes. Shorten the instructions, remove a pin, or choose a model with a larger memory.",
  empty_summary: () =>
    `The model twice gave an empty summary, so the chat was left as it is. ${OTHER_SUMMARY_MODEL}`,
  summary_declined: () =>
    `The model twice declined to write the summary, or wrote something else, so the chat was left as it is. ${OTHER_SUMMARY_MODEL}`,
  reading_declined: () =>
    "The model declined to read a part of the chat. Try again, or choose another model.",
  empty_reply: () => "The model ended without giving an answer. Try again.",

  no_divider: () => "This chat has no divider to undo.",
  no_expansion: () => "No messages have been brought back since the newest divider.",
  not_newest_divider: () => "Only the newest divider can be undone, and that is now another one.",
  no_summary_to_redo: () => "The newest divider has no summary of its own to write again.",
  not_newest_summary: () => "Only the newest summary can be edited: the model no longer sees the others.",
  summary_shown_in_part: () =>
    "There is room for only the start of the summary, so an edit would lose the rest. Compact first.",
  summary_too_long: ({ tokens, most, limited }) =>
    `This summary is ${aboutWords(tokens - most)} too long. ${allows(limited)} one of ${aboutWords(most)}. Please shorten it.`,
  no_such_version: () => "That summary is not in the version of the chat that is shown.",
  newer_divider_in_the_way: () => "A newer summary or fresh start is in the way. Undo that first.",
  focus_too_long: ({ most }) => `A focus can be up to ${formatNumber(most)} characters long.`,
  chapter_note_too_long: ({ most }) => `A chapter’s note can be up to ${formatNumber(most)} characters long.`,
  memory_limit_too_low: ({ least }) => `A memory limit must be at least ${formatNumber(least)} tokens.`,
  empty_title: () => "The title is empty.",
  empty_note: () => "The note is empty.",
  fact_too_long: ({ most }) =>
    `A fact can hold up to ${formatNumber(most)} characters. Pin a longer note instead.`,
  no_such_fact: () => "This chat no longer has that fact.",
  no_such_project: () => "There is no such project. It may have been deleted.",
  not_a_chat: () => "That cannot be done with a temporary chat, a project or a project’s file.",
  project_text_too_long: ({ most }) =>
    `A project’s instructions and its notes can each be up to ${formatNumber(most)} characters long. Add more as a file.`,
  about_me_too_long: ({ most }) =>
    `“About me” can be up to ${formatNumber(most)} characters long. Shorten this, or remove a line in Settings.`,
  empty_message: () => "The message is empty.",
  message_too_long: ({ most_megabytes }) =>
    `A message can hold up to ${formatNumber(most_megabytes)} MB of text. Send this one in parts.`,
  not_a_message: () => "That is the model’s use of a tool, not a message.",
  not_your_message: () => "That is not one of your messages in the version of the chat that is shown.",
  not_a_reply: () => "That is not a reply in the version of the chat that is shown.",
  nothing_to_retry: () => "No message is waiting for a reply.",
  nothing_to_continue: () => "The chat does not end in a reply that can be continued.",
  nothing_to_answer: () => "No message comes before this reply, so there is nothing to answer.",
  no_longer_queued: () => "That message has already left the queue.",
  paste_unreadable: () => "The pasted file could not be read.",
  attachment_gone: () => "An attached file is no longer here. Attach it again.",
};
