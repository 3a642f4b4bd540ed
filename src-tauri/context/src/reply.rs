//! What comes back from a model, in no provider's dialect.

use serde::{Deserialize, Serialize};

use crate::{ErrorClass, ToolCall};

/// A stream of these ends with `Finished`, or with an error.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ReplyEvent {
    /// A failure before any output will be retried after this wait.
    Waiting {
        milliseconds: u64,
        class: ErrorClass,
    },
    /// A local model is reading a long prompt.
    Reading {
        done: u32,
        total: u32,
    },
    Text(String),
    Reasoning(String),
    /// A whole call, never a fragment.
    ToolCall(ToolCall),
    /// To be sent back with this reply. At most once.
    ProviderData(serde_json::Value),
    /// Replaces any earlier one.
    Usage(Usage),
    Finished(StopReason),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StopReason {
    Complete,
    CutOff,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The whole prompt, cached tokens included.
    pub input_tokens: u32,
    pub cache_read_tokens: u32,
    pub cache_write_tokens: u32,
    /// Reasoning included.
    pub output_tokens: u32,
}
