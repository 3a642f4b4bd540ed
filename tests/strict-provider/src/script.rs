//! What a test tells the server to answer.

use serde::Deserialize;
use serde_json::Value;

use crate::{Purpose, ToolCall};

/// A scripted answer. It is used by the next request of its purpose that is not refused.
/// A chunk is one word of reasoning or text.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reply {
    pub purpose: Purpose,
    /// Stays, and answers whenever no single-use reply is queued. The newest wins.
    pub always: bool,
    /// Unset: "Reply N.", "Summary N.", "NONE" or "Title N", unless it calls tools. N is the journal's index.
    pub text: Option<String>,
    /// Unrelated text that takes this share of the request's output limit.
    pub fill: Option<f64>,
    pub reasoning: Option<String>,
    pub tool_calls: Vec<ToolCall>,
    /// Ends as if at the output limit. Text that really passes the limit is cut without this.
    pub cut_off: bool,
    /// Chat and Gemini: ends with this reason.
    pub finish_reason: Option<String>,
    /// Chat: the text comes as the model's refusal.
    pub declines: bool,
    pub ignore_output_limit: bool,
    pub fail: Option<Fault>,
    /// Before the first chunk.
    pub delay_ms: u64,
    pub chunk_delay_ms: u64,
    /// Waits after that many chunks, until it is released.
    pub hold_after: Option<usize>,
    /// Closes the stream after that many chunks, without its terminator.
    pub break_after: Option<usize>,
    /// Sends the protocol's mid-stream error after that many chunks.
    pub error_after: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// A refusal for length that states this limit, where the protocol states one.
    Overflow {
        limit: u32,
    },
    OverflowWithoutLimit,
    OutputLimit {
        limit: u32,
    },
    PerMinuteCap {
        limit: u32,
    },
    RateLimit {
        retry_after_seconds: u32,
    },
    Quota,
    /// Worded as a rate limit, with a header that allows no requests.
    NotInPlan,
    Key,
    UnknownModel,
    ServerDown,
    Invalid(String),
    Raw {
        status: u16,
        body: String,
    },
}

impl Reply {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    pub fn filling(share: f64) -> Self {
        Self { fill: Some(share), ..Self::default() }
    }

    pub fn ending(text: &str, finish_reason: &str) -> Self {
        Self { finish_reason: Some(finish_reason.into()), ..Self::text(text) }
    }

    pub fn calling(name: &str, arguments: Value) -> Self {
        Self {
            tool_calls: vec![ToolCall { id: String::new(), name: name.into(), arguments }],
            ..Self::default()
        }
    }

    pub fn failing(fault: Fault) -> Self {
        Self { fail: Some(fault), ..Self::default() }
    }

    #[must_use]
    pub fn for_summary(self) -> Self {
        Self { purpose: Purpose::Summary, ..self }
    }

    #[must_use]
    pub fn for_notes(self) -> Self {
        Self { purpose: Purpose::Notes, ..self }
    }

    #[must_use]
    pub fn always(self) -> Self {
        Self { always: true, ..self }
    }

    #[must_use]
    pub fn held_after(self, chunks: usize) -> Self {
        Self { hold_after: Some(chunks), ..self }
    }
}

#[derive(Default)]
pub(crate) struct Script(Vec<Reply>);

impl Script {
    pub fn push(&mut self, reply: Reply) {
        self.0.push(reply);
    }

    pub fn next(&mut self, purpose: Purpose) -> Reply {
        match self.0.iter().position(|reply| reply.purpose == purpose && !reply.always) {
            Some(index) => self.0.remove(index),
            None => self.0.iter().rfind(|reply| reply.purpose == purpose).cloned().unwrap_or_default(),
        }
    }
}
