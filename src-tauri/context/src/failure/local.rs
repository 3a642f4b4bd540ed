//! What can go wrong with the built-in model. These cross the pipe from its process.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

const AGAIN: &str = "Check the internet connection and try again; what was downloaded is kept.";
const INSTEAD: &str = "Look for a GGUF version of it";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LocalCause {
    #[error(
        "This computer's processor lacks the AVX2 instructions that the built-in model needs. Connect a provider or Ollama instead."
    )]
    UnfitProcessor,
    #[error("This program has no built-in model.")]
    NotIncluded,
    #[error("The built-in model could not be started: {detail}. Restart Throughline.")]
    NotStarted { detail: String },
    #[error(
        "The built-in model stopped unexpectedly, perhaps for lack of memory. Try again; if it happens again, close other programs or choose a smaller model."
    )]
    Crashed { detail: String },
    #[error("The built-in model was shut down.")]
    ShutDown,

    #[error("{model} is not on this computer. Download it, or choose another model.")]
    NotInstalled { model: String },
    #[error("{path} {cause}. Choose the file again, or another model.")]
    PickedFileUnusable { path: String, cause: ModelFlaw },
    #[error("{path} {cause}. Delete the model and download it again.")]
    DownloadedFileUnusable { path: String, cause: ModelFlaw },
    #[error(
        "There is not enough memory for this model with a window of {window} tokens. Close other programs, or choose a smaller model or window."
    )]
    OutOfMemory { window: u32, detail: String },
    #[error("This model's chat template cannot lay out this conversation. Choose another model.")]
    TemplateRefused { detail: String },
    #[error("The request has {tokens} tokens, which leaves no room for a reply in a window of {window}.")]
    NoRoomForReply { tokens: u32, window: u32 },
    #[error("The built-in model failed while it was working. Try again, or choose another model.")]
    FailedAtWork { detail: String },

    /// `name` is that of the file or repository that was to be installed.
    #[error("{name} {cause}.")]
    Unusable { name: String, cause: ModelFlaw },
    #[error("This model needs {} of disk space, and {} is free. Make room, and try again.", size_in_words(*.needed_bytes), size_in_words(*.free_bytes))]
    NoDiskSpace { needed_bytes: u64, free_bytes: u64 },
    #[error("A download of this model is in progress.")]
    DownloadInProgress,
    #[error("The model could not be saved: {detail}.")]
    NotSaved { detail: String },
    #[error("{model} could not be deleted: {detail}.")]
    NotDeleted { model: String, detail: String },
    #[error("Setting up the model stopped unexpectedly ({detail}). Try again; what was downloaded is kept.")]
    SetupCrashed { detail: String },

    #[error("\"{name}\" is not a Hugging Face model's name, which looks like owner/model.")]
    NotAHubName { name: String },
    #[error("Hugging Face has no model named {name} that is open to everyone.")]
    NotOnHub { name: String },
    #[error("Hugging Face, or this network, does not allow {name} to be downloaded.")]
    HubForbids { name: String },
    #[error("Hugging Face is limiting downloads from this network. Try again later.")]
    HubRateLimit,
    #[error("Hugging Face answered with error {status}. Try again later.")]
    HubError { status: u16 },
    #[error("Hugging Face could not be reached (the connection was refused). {AGAIN}")]
    HubConnectionRefused,
    #[error("Hugging Face could not be reached ({detail}). {AGAIN}")]
    HubUnreachable { detail: String },
    #[error("Hugging Face stopped answering. {AGAIN}")]
    HubTimedOut,
    #[error("The download could not begin: {detail}.")]
    DownloadNotBegun { detail: String },
    #[error("The download was interrupted{}. {AGAIN}", in_brackets(.detail.as_deref()))]
    DownloadInterrupted { detail: Option<String> },
    #[error("{file} arrived damaged: its checksum is not the published one. Try again.")]
    WrongChecksum { file: String },
}

/// What is wrong with a model's file or repository.
// Each displays as the rest of a sentence that starts with its name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ModelFlaw {
    #[error("is no longer there")]
    Gone,
    #[error("cannot be read: {detail}")]
    Unreadable { detail: String },
    #[error("has a path that is not valid Unicode")]
    PathNotUnicode,
    #[error("is not a GGUF model file")]
    NotGguf,
    #[error("is incomplete or damaged: its header cannot be read")]
    DamagedHeader,
    #[error("is one part of a model split over several files, and a single file is needed")]
    Split,
    #[error("is incomplete: the last {} of its {} is missing", size_in_words(*.missing_bytes), size_in_words(*.whole_bytes))]
    Incomplete { missing_bytes: u64, whole_bytes: u64 },
    #[error("could not be loaded ({detail})")]
    NotLoaded { detail: String },
    #[error("is not a chat model: it has no chat template")]
    NoChatTemplate,
    #[error("has a chat template that cannot be used ({detail})")]
    UnusableTemplate { detail: String },
    #[error("has an unusable vocabulary ({detail})")]
    UnusableVocabulary { detail: String },
    #[error("reads only {window} tokens at a time, and a chat needs {least}")]
    WindowTooSmall { window: u32, least: u32 },

    #[error("has no GGUF file with \"{variant}\" in its name")]
    NoSuchVariant { variant: String },
    #[error("holds neither a single-file GGUF model nor safetensors weights")]
    NoWeights,
    #[error("has no {file}")]
    MissingFile { file: String },
    #[error("has unreadable weights ({detail})")]
    UnreadableWeights { detail: String },
    #[error("is a \"{architecture}\" model, and only Llama and Granite 4 models can be converted. {INSTEAD}")]
    ForeignArchitecture { architecture: String },
    #[error("is a hybrid model, with Mamba layers or experts, which cannot be converted. {INSTEAD}")]
    ForeignLayers,
    #[error("scales its positions in a way that cannot be converted. {INSTEAD}")]
    ForeignScaling,
    #[error("has a {file} that cannot be converted ({detail}). {INSTEAD}")]
    ForeignFile { file: String, detail: String },
    #[error("has a tensor, {tensor}, that cannot be converted. {INSTEAD}")]
    ForeignTensor { tensor: String },
    #[error("has a tokenizer that cannot be converted. {INSTEAD}")]
    ForeignTokenizer,
}

impl From<std::io::Error> for ModelFlaw {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::Gone,
            _ => Self::Unreadable { detail: error.to_string() },
        }
    }
}

fn in_brackets(detail: Option<&str>) -> String {
    detail.map(|detail| format!(" ({detail})")).unwrap_or_default()
}

/// A size as a shop would print it.
fn size_in_words(bytes: u64) -> String {
    match bytes {
        ..1_000 => format!("{bytes} bytes"),
        1_000..1_000_000 => format!("{} kB", bytes / 1_000),
        1_000_000..1_000_000_000 => format!("{} MB", bytes / 1_000_000),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}
