import type {
  AddressFault,
  KeychainProblem,
  MissingModel,
  ModelsError,
  SettingMistake,
  SettingsProblem,
} from "../../api/types";
import { connect } from "../connect";
import { formatNumber } from "../format";
import { settings } from "../settings";
import { localCauses } from "./localModel";
import { inFile, type Naming, onForm } from "./naming";
import { providerCauses } from "./providers";
import { type Wording, word } from "./wording";

const FILE = "settings.toml";

const form = onForm({ settings, connect }, (label) => `“${label}”`);

export const addressFaults: Wording<AddressFault & { name: string }> = {
  not_a_web_address: ({ name }) => `${name} must be a web address that starts with http:// or https://.`,
  holds_credentials: ({ name }) => `${name} must not hold a name or password.`,
};

/** As they follow a colon. */
export const settingMistakes: Wording<SettingMistake & Naming> = {
  not_utf8: () => "it is not saved as UTF-8.",
  malformed: ({ detail }) => `${detail}.`,
  no_such_setting: () => "there is no such setting.",
  not_a_table: ({ name, key }) => `${name(key)} holds no other settings.`,
  out_of_range: ({ name, value, key, lowest, highest }) =>
    `${name(key)} must be between ${value(key, lowest)} and ${value(key, highest)}.`,
  too_low: ({ name, value, key, lowest }) => `${name(key)} must be at least ${value(key, lowest)}.`,
  shares_over_trigger({ name, key }) {
    const field = (last: string) => name([...key, last]);
    return `${field("tail_share")}, ${field("earlier_share")} and ${field("summary_share")} must add up to no more than ${field("trigger")}.`;
  },
  not_a_model_name: ({ name, key }) => `${name(key)} must be a provider’s name, a slash, and a model.`,
  bad_provider_name: ({ key }) => `${inFile.name(key)} needs a name with no slash in it.`,
  unknown_preset: ({ name, key }) => `${name(key)} is not a service that Throughline knows.`,
  command_or_url: ({ key }) => `${inFile.name(key)} needs either a command or a url.`,
  bad_address: ({ name, key, cause }) => word(addressFaults, { ...cause, name: name(key) }),
};

export const settingsProblems: Wording<SettingsProblem> = {
  folder_unusable: ({ path, detail }) => `The folder ${path} cannot be used: ${detail}.`,
  unreadable: ({ detail }) => `${FILE} cannot be read: ${detail}.`,
  too_large: ({ most_megabytes }) => `${FILE} is larger than ${formatNumber(most_megabytes)} MB.`,
  mistake: ({ line, cause }) =>
    `${FILE} has a mistake on line ${line}: ${word(settingMistakes, { ...cause, ...inFile })}`,
  mend_first: ({ cause }) => `${word(settingsProblems, cause)} Mend it before you change anything else.`,
  change_refused: ({ cause }) => `That was not saved: ${word(settingMistakes, { ...cause, ...form })}`,
  not_saved: ({ detail }) => `The settings could not be saved: ${detail}.`,
  needs_no_connection: () => "The built-in model needs no connection. Download one instead.",
  unknown_service: () => "Throughline does not know that service.",
  bad_address: ({ cause }) => word(addressFaults, { ...cause, name: "The address" }),
};

export const missingModels: Wording<MissingModel> = {
  not_connected: ({ model }) => `The model ${model} is not connected. Choose another, or connect it.`,
  not_downloaded: ({ model }) =>
    `The model ${model} is not on this computer. Download it, or choose another.`,
  no_such_provider: ({ provider }) => `No provider called ${provider} is connected.`,
};

export const keychainProblems: Wording<KeychainProblem> = {
  key_not_taken: () =>
    "This computer has no keychain that would take the key. Throughline can keep it until you close the app.",
  locked: () => "The keychain could not be opened. Unlock it, and try again.",
};

export const modelsErrors: Wording<ModelsError> = {
  no_model: ({ cause }) => word(missingModels, cause),
  settings: ({ cause }) => word(settingsProblems, cause),
  no_keychain: ({ cause }) => word(keychainProblems, cause),
  provider: ({ error }) => word(providerCauses, error.cause),
  local_model: ({ cause }) => word(localCauses, cause),
  cancelled: () => "The download was cancelled.",
};
