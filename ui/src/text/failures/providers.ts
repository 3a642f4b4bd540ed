// These also show on the first-launch form, so none of them sends the person to Settings.

import type { ProviderCause, ServiceName } from "../../api/types";
import { counted } from "../format";
import { localCauses } from "./localModel";
import { type Wording, word } from "./wording";

/** Starts a sentence. */
const who = (service: ServiceName) => service ?? "The server";

const waitOf = (minutes: number) =>
  minutes < 120 ? counted(minutes, "minute", "minutes") : counted(Math.ceil(minutes / 60), "hour", "hours");

const reconnect = (hosted: boolean) =>
  hosted
    ? "Check your internet connection, then try again."
    : "Check that it is running and that the address is right, then try again.";

export const providerCauses: Wording<ProviderCause> = {
  chat_too_long: ({ service }) =>
    `${who(service)} says that this chat is too long for the model. Try again, compact the chat, or choose a model with a larger memory.`,
  output_limit_too_high: ({ service }) =>
    `${who(service)} says that this model cannot write so long a reply. Try again, or lower its reply limit.`,
  per_minute_cap: ({ service }) =>
    `${who(service)} allows your account less text a minute than this chat sends at once, so waiting will not help. Set a memory limit for this chat, or raise your account’s limit.`,
  rate_limit: ({ service }) =>
    `${who(service)} is limiting how fast you can send. Wait a little, then try again.`,
  daily_quota: ({ service, minutes }) =>
    `${who(service)} says that today’s allowance is used up. Try again ${minutes === null ? "tomorrow" : `in ${waitOf(minutes)}`}, or choose another model.`,
  not_in_plan: ({ service, instead }) =>
    `${who(service)} says that your plan does not include this model, so waiting will not help. Choose another model${instead ? `, such as ${instead}` : ""}, or change the plan.`,
  privacy_settings: ({ service }) =>
    `${who(service)} says that your account’s privacy settings rule this model out. Change them on its website, or choose another model.`,
  billing: ({ service }) =>
    `${who(service)} says that your account is out of credit or over its spending limit. Check billing on its website, or choose another model.`,
  unknown_model: ({ service }) =>
    `${who(service)} does not have this model, or your account cannot use it. Choose another model.`,
  tools_unsupported: ({ service }) =>
    `${who(service)} says that this model cannot use tools. Try again to go on without them.`,
  images_unsupported: ({ service }) =>
    `${who(service)} says that this model cannot see pictures. Try again to go on without them, or choose another model.`,
  body_too_large: ({ service }) =>
    `${who(service)} says that this is too large to send. Remove an attachment, or use a smaller one.`,
  too_many_images: ({ service }) =>
    `${who(service)} says that the chat holds too many pictures. Try again, or choose another model.`,
  image_too_large: ({ service }) =>
    `${who(service)} says that a picture is too large. Use a smaller one, or choose another model.`,
  out_of_memory: ({ service }) =>
    `${who(service)} does not have enough memory for this model. Lower how much it reads at once, or choose a smaller model.`,
  busy: ({ service }) => `${who(service)} is busy or having trouble. Try again in a moment.`,
  filtered: ({ service }) =>
    `${who(service)} declined to write this reply. Reword the message, or choose another model.`,
  rejected: ({ service }) =>
    `${who(service)} refused to answer. Read its reason, then try again or choose another model.`,

  key_needed: ({ service }) => `${who(service)} needs an API key.`,
  key_refused: ({ service }) => `${who(service)} did not accept the API key. Enter a valid key.`,
  key_spans_workspaces: ({ service }) =>
    `${who(service)} says that this key belongs to no single workspace. On its website, make a key for one workspace, and enter that.`,
  key_malformed: () =>
    "That does not look like an API key: it has spaces or unusual characters. Copy it again.",
  key_variable_empty: ({ variable }) =>
    `The environment variable ${variable} holds no API key. Set it, or enter the key.`,
  keychain_locked: () => "The system keychain did not open. Unlock it, or enter the key again.",

  connection_refused: ({ service, origin, hosted }) =>
    `${who(service)} could not be reached: nothing is answering at ${origin}. ${reconnect(hosted)}`,
  connection_timed_out: ({ service, origin, hosted }) =>
    `${who(service)} could not be reached: connecting to ${origin} took too long. ${reconnect(hosted)}`,
  unreachable: ({ service, origin, hosted }) =>
    `${who(service)} could not be reached at ${origin}. ${reconnect(hosted)}`,
  redirected: ({ service }) =>
    `${who(service)} pointed to another address, where your key and chat were not sent. Check the address.`,
  wrong_address: ({ service }) => `${who(service)} has no such API at this address. Check the address.`,
  not_a_model_server: ({ origin }) =>
    `What answered at ${origin} does not speak this kind of API. Check the address.`,
  no_answer: ({ service }) => `${who(service)} did not answer in time. Try again in a moment.`,
  no_list: ({ service }) => `${who(service)} did not list its models in time. Try again in a moment.`,

  fell_silent: ({ service }) => `${who(service)} fell silent before the reply was finished. Try again.`,
  too_much_data: ({ service }) =>
    `${who(service)} sent too much data before the reply was finished. Try again.`,
  failed_mid_reply: ({ service }) =>
    `${who(service)} ran into an error before the reply was finished. Try again.`,
  stream_broke: ({ service }) => `${who(service)} broke off before the reply was finished. Try again.`,
  broke_off: () => "The reply broke off. Try again.",

  built_in: ({ cause }) => word(localCauses, cause),
};
