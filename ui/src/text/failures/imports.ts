import type { BrokenRule, FilePlace, ImportError, Skipped, SkipReason } from "../../api/types";
import { counted, formatNumber } from "../format";
import { type Wording, word } from "./wording";

export const importErrors: Wording<ImportError> = {
  unreadable: ({ detail }) =>
    `The file could not be read: ${detail}. Check that it is whole and that you may open it.`,
  not_a_file_or_folder: () => "This is neither a file nor a folder. Choose the export itself.",
  damaged_zip: ({ detail }) =>
    `The zip is damaged or incomplete (${detail}). Download it again, or unzip it and import the folder.`,
  locked_zip: () => "The zip is locked with a password. Unzip it, and import the folder.",
  unpacks_too_large: ({ times, gigabytes }) =>
    `The file unpacks to more than ${formatNumber(times)} times its size, or to more than ${formatNumber(gigabytes)} GB. If you trust it, unpack it yourself and import the result.`,
  nested_too_deep: ({ most }) =>
    `Zips lie more than ${formatNumber(most)} deep inside each other. Unzip them, and import the folder.`,
  newer_format: ({ version }) =>
    `This export is in format ${version}, from a newer Throughline. Update the app to import it.`,
  claude_manifest: () =>
    "This is Claude’s list of downloads (a manifest), which holds no chats. Download the zips that it links to, such as conversations-000.zip, and import those.",
  all_skipped: ({ what, cause }) =>
    `No chat could be imported. ${word(skippedThings, what)} was skipped. ${word(skipReasons, cause)}`,
  no_chats: () =>
    "No chats were found. Choose an export from ChatGPT, Claude, Gemini, Grok, DeepSeek, Open WebUI, LibreChat, LM Studio, Jan, Claude Code, Codex, pi or Throughline (JSON): the zip, its folder or the JSON file.",
};

/** As they follow the name of the file. */
export const places: Wording<FilePlace> = {
  whole: () => "",
  line: ({ number }) => `, line ${formatNumber(number)}`,
  item: ({ number }) => `, item ${formatNumber(number)}`,
};

export const skippedThings: Wording<Skipped> = {
  part: ({ file, place }) => `${file}${word(places, place)}`,
  chat: ({ title, file, place }) => `“${title}” (${file}${word(places, place)})`,
  attached_file: ({ file, place }) => `An attached file (${file}${word(places, place)})`,
  more_parts: ({ count, file }) => `${counted(count, "more part", "more parts")} of ${file}`,
};

export const brokenRules: Wording<BrokenRule> = {
  wrong_hash: () => "an attached file does not match its hash",
  no_id: () => "it has no id",
  list_missing: () => "its list of messages, summaries or pins is missing",
  repeated_id: () => "two messages have the same id",
  not_a_hash: () => "an attachment’s hash is not a SHA-256",
  pages_out_of_place: () => "a document’s tables or pages are out of place",
  before_parent: () => "a message comes before its parent",
  leaf_missing: () => "its last message is missing",
  ranges_apart: () => "a summary’s ranges do not adjoin",
  summary_out_of_place: () => "a summary is out of place",
  keeps_uncovered: () => "a summary keeps a message that it does not cover",
  pin_missing: () => "a pinned message is missing",
};

export const skipReasons: Wording<SkipReason> = {
  failed: ({ cause }) => word(importErrors, cause),
  not_json: () => "It is not valid JSON.",
  cut_short: () => "It is cut short. If the file was downloaded, download it again.",
  not_unicode: () => "Its text is not in UTF-8. Save the file again with the encoding UTF-8.",
  too_deep: ({ most }) => `It is nested more than ${formatNumber(most)} levels deep.`,
  too_large: ({ megabytes, million_values }) =>
    `It is larger than ${formatNumber(megabytes)} MB, or has more than ${formatNumber(million_values)} million values.`,
  log_too_large: ({ gigabytes, million_records }) =>
    `It is larger than ${formatNumber(gigabytes)} GB, or has more than ${formatNumber(million_records)} million records.`,
  not_a_chat: () => "It holds no messages in a form that Throughline knows.",
  empty_file: () => "The file is empty. Download or copy it again.",
  only_zeros: () =>
    "The file holds only zeros, as when a download or a copy breaks off. Download or copy it again.",
  web_page: () =>
    "It is a web page, such as an error or sign-in page, and holds no chats. Download the export again.",
  not_an_export: () =>
    "It holds no chats that Throughline can read. If it is an archive, unpack it first. Otherwise download it again.",
  gemini_as_web_page: () =>
    "It is Gemini’s activity as a web page, which cannot be imported. In Google Takeout, choose Multiple formats under My Activity, set Activity records to JSON, and export again.",
  no_messages: () => "It has no messages.",
  unknown_role: ({ role }) => `Messages with the role “${role}” were left out. Use user or assistant.`,
  file_unread: ({ name }) =>
    `Its file “${name}” could not be read, so only the name is kept. The chat itself was imported.`,
  damaged_or_empty: () => "They are damaged or hold no messages.",
  damaged: ({ detail }) => `It is damaged: ${detail}.`,
  breaks_rule: ({ cause }) => `It is damaged: ${word(brokenRules, cause)}.`,
  rest_missing: ({ messages }) =>
    `The rest of this chat is missing or damaged. Only its first ${counted(messages, "message was", "messages were")} imported, and summaries and pins may be missing.`,
  stray_part: () => "It is a part of a large chat whose other parts are missing or damaged.",
  provider_data_too_large: () =>
    "Data that a provider kept with its replies was too large, and was left out. No text is missing.",
};
