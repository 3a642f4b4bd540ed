import type { LocalCause, ModelFlaw } from "../../api/types";
import { formatBytes, formatNumber } from "../format";
import { aboutPages } from "../lengths";
import { type Wording, word } from "./wording";

const AGAIN = "Check the internet connection and try again; what was downloaded is kept.";
const INSTEAD = "Look for a GGUF version of it.";

/** `name` is that of a file, or of a model on Hugging Face. */
export const modelFlaws: Wording<ModelFlaw & { name: string }> = {
  gone: ({ name }) => `${name} is no longer there.`,
  unreadable: ({ name, detail }) => `${name} cannot be read: ${detail}.`,
  path_not_unicode: ({ name }) => `${name} has a path that is not valid Unicode.`,
  not_gguf: ({ name }) => `${name} is not a GGUF model file.`,
  damaged_header: ({ name }) => `${name} is incomplete or damaged: its header cannot be read.`,
  split: ({ name }) =>
    `${name} is one part of a model split over several files, and a single file is needed.`,
  // Rounded up, so that a few bytes do not show as nothing.
  incomplete: ({ name, missing_bytes, whole_bytes }) =>
    `${name} is incomplete: the last ${formatBytes(Math.max(missing_bytes, 1000))} of its ${formatBytes(whole_bytes)} is missing.`,
  not_loaded: ({ name, detail }) => `${name} could not be loaded (${detail}).`,
  no_chat_template: ({ name }) => `${name} is not a chat model: it has no chat template.`,
  unusable_template: ({ name, detail }) => `${name} has a chat template that cannot be used (${detail}).`,
  unusable_vocabulary: ({ name, detail }) => `${name} has an unusable vocabulary (${detail}).`,
  window_too_small: ({ name, window, least }) =>
    `${name} reads only ${formatNumber(window)} tokens at a time, and a chat needs ${formatNumber(least)}.`,
  no_such_variant: ({ name, variant }) => `${name} has no GGUF file with “${variant}” in its name.`,
  no_weights: ({ name }) => `${name} holds neither a single-file GGUF model nor safetensors weights.`,
  missing_file: ({ name, file }) => `${name} has no ${file}.`,
  unreadable_weights: ({ name, detail }) => `${name} has unreadable weights (${detail}).`,
  foreign_architecture: ({ name, architecture }) =>
    `${name} is a “${architecture}” model, and only Llama and Granite 4 models can be converted. ${INSTEAD}`,
  foreign_layers: ({ name }) =>
    `${name} is a hybrid model, with Mamba layers or experts, which cannot be converted. ${INSTEAD}`,
  foreign_scaling: ({ name }) => `${name} scales its positions in a way that cannot be converted. ${INSTEAD}`,
  foreign_file: ({ name, file, detail }) =>
    `${name} has a ${file} that cannot be converted (${detail}). ${INSTEAD}`,
  foreign_tensor: ({ name, tensor }) =>
    `${name} has a tensor, ${tensor}, that cannot be converted. ${INSTEAD}`,
  foreign_tokenizer: ({ name }) => `${name} has a tokenizer that cannot be converted. ${INSTEAD}`,
};

export const localCauses: Wording<LocalCause> = {
  unfit_processor: () =>
    "This computer’s processor lacks the AVX2 instructions that the built-in model needs. Connect a provider or Ollama instead.",
  not_included: () => "This program has no built-in model.",
  not_started: ({ detail }) => `The built-in model could not be started: ${detail}. Restart Throughline.`,
  crashed: () =>
    "The built-in model stopped unexpectedly, perhaps for lack of memory. Try again; if it happens again, close other programs or choose a smaller model.",
  shut_down: () => "The built-in model was shut down.",

  not_installed: ({ model }) => `${model} is not on this computer. Download it, or choose another model.`,
  picked_file_unusable: ({ path, cause }) =>
    `${word(modelFlaws, { ...cause, name: path })} Choose the file again, or another model.`,
  downloaded_file_unusable: ({ path, cause }) =>
    `${word(modelFlaws, { ...cause, name: path })} Delete the model and download it again.`,
  out_of_memory: ({ window }) =>
    `There is not enough memory for this model to read ${aboutPages(window)} at once. Close other programs, lower how much it reads, or choose a smaller model.`,
  template_refused: () =>
    "This model’s chat template cannot lay out this conversation. Choose another model.",
  no_room_for_reply: ({ tokens, window }) =>
    `This takes ${aboutPages(tokens)} and the model reads ${aboutPages(window)} at once, which leaves no room for a reply.`,
  failed_at_work: () => "The built-in model failed while it was working. Try again, or choose another model.",

  unusable: ({ name, cause }) => word(modelFlaws, { ...cause, name }),
  no_disk_space: ({ needed_bytes, free_bytes }) =>
    `This model needs ${formatBytes(needed_bytes)} of disk space, and ${formatBytes(free_bytes)} is free. Make room, and try again.`,
  download_in_progress: () => "A download of this model is in progress.",
  not_saved: ({ detail }) => `The model could not be saved: ${detail}.`,
  not_deleted: ({ model, detail }) => `${model} could not be deleted: ${detail}.`,
  setup_crashed: ({ detail }) =>
    `Setting up the model stopped unexpectedly (${detail}). Try again; what was downloaded is kept.`,

  not_a_hub_name: ({ name }) => `“${name}” is not a Hugging Face model’s name, which looks like owner/model.`,
  not_on_hub: ({ name }) => `Hugging Face has no model named ${name} that is open to everyone.`,
  hub_forbids: ({ name }) => `Hugging Face, or this network, does not allow ${name} to be downloaded.`,
  hub_rate_limit: () => "Hugging Face is limiting downloads from this network. Try again later.",
  hub_error: ({ status }) => `Hugging Face answered with error ${status}. Try again later.`,
  hub_connection_refused: () => `Hugging Face could not be reached. ${AGAIN}`,
  hub_unreachable: ({ detail }) => `Hugging Face could not be reached (${detail}). ${AGAIN}`,
  hub_timed_out: () => `Hugging Face stopped answering. ${AGAIN}`,
  download_not_begun: ({ detail }) => `The download could not begin: ${detail}.`,
  download_interrupted: () => `The download was interrupted. ${AGAIN}`,
  wrong_checksum: ({ file }) => `${file} arrived damaged: its checksum is not the published one. Try again.`,
};
