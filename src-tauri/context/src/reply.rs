//! What comes back from a model, in no provider's dialect.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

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
    /// The text so far has turned out to be reasoning.
    TextWasReasoning,
    /// The server refused the request, and took it with this change.
    Conceded(Concession),
    /// The account may use only so many tokens a minute, so the request was sent again for a shorter reply.
    CappedByMinute {
        tokens_per_minute: u32,
        output_tokens: u32,
    },
    /// The balance would not pay for the longest reply, so the request was sent again for a shorter one.
    CappedByBalance {
        output_tokens: u32,
    },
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
    /// The protocol marks the text as the model's refusal.
    Declined,
}

/// A change to every request for a server that does not take it as it is.
/// Where a refusal could mean two, the one that gives up less comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Concession {
    NoMaxTokens,
    NoMaxCompletionTokens,
    NoStreamOptions,
    NoProgress,
    NoStream,
    NoStore,
    NoTruncation,
    NoEncryptedReasoning,
    NoCacheKey,
    NoLongCache,
    NoCacheMarks,
    NoTemperature,
    NoReasoningBack,
    ReasoningBack,
    PlaceholderSignatures,
    NoThinkingSummary,
    NoTemplateSwitch,
    NoThinkingControl,
    NoSystemRole,
}

impl Concession {
    pub const ALL: &[Self] = Self::VARIANTS;
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The whole prompt, cached tokens included.
    pub input_tokens: u32,
    pub cache_read_tokens: u32,
    pub cache_write_tokens: u32,
    /// Those of the written tokens that are kept for an hour, at a higher price.
    pub long_cache_write_tokens: u32,
    /// Reasoning included.
    pub output_tokens: u32,
}
