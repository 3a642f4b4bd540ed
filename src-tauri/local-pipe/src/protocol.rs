//! One JSON value a line: orders on the child's standard input, reports on its standard output.
//! The child serves one order at a time, and ends when its input closes.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use throughline_context::{LocalCause, Prompt, ReplyEvent};

use crate::DownloadProgress;

/// The first argument of a child. The second is the models folder.
pub const CHILD_ARGUMENT: &str = "--host-built-in-model";

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// The first one loads its model, at its window, for the life of the child.
    Reply(ReplyOrder),
    /// The first one loads its model's vocabulary, for the life of the child.
    Count {
        model: String,
        prompt: Prompt,
    },
    /// The first one loads the embedding model, with its threads, for the life of the child.
    Embed {
        texts: Vec<String>,
        threads: usize,
    },
    DownloadEmbedder {
        hub: String,
    },
    Download {
        model: String,
        hub: String,
    },
    AddFile {
        model: String,
        path: PathBuf,
    },
    /// Ends the reply or embedding in progress, which still gives its outcome.
    Stop,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReplyOrder {
    pub model: String,
    pub window: u32,
    pub prompt: Prompt,
    /// Always take the likeliest token, and end with `Outcome::Traced`.
    pub traced: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    Reply(ReplyEvent),
    Download(DownloadProgress),
    /// The last report of every order but `Stop`.
    Ended(Result<Outcome, LocalCause>),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Outcome {
    Done,
    Counted(u32),
    Traced(Trace),
    Embedded(Vec<Vec<i8>>),
}

/// The token ids of a greedy reply, for comparing one engine or conversion with another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    pub prompt: Vec<i32>,
    /// With the token that ended it, if one did.
    pub reply: Vec<i32>,
}
