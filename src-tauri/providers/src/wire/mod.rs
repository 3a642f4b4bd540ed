//! The five protocols: the body that each takes, and how to read its stream.

mod anthropic;
mod caching;
pub(crate) mod chat;
mod chat_chunks;
pub(crate) mod gemini;
mod history;
mod manner;
mod ollama;
mod reading;
mod responses;

use std::collections::BTreeSet;

use serde_json::Value;
use throughline_context::{Concession, Prompt, StopReason};
use url::Url;

use crate::{Endpoint, Facts, Protocol, concessions};
pub(crate) use reading::Reading;

/// A reply that an account's limit would cut shorter than this is not asked for.
pub(crate) const LEAST_USEFUL_OUTPUT: u32 = 256;
const OUTPUT_LIMITS: [&str; 5] = [
    "/max_tokens",
    "/max_completion_tokens",
    "/max_output_tokens",
    "/generationConfig/maxOutputTokens",
    "/options/num_predict",
];

/// The model that a request is for, and what its refusals have taught.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Target {
    pub id: String,
    /// The window that Ollama loads it with. Another value would load it again.
    pub loaded_window: u32,
    pub facts: Facts,
    pub concessions: BTreeSet<Concession>,
    /// The account's cap, against which a prompt and its output limit count together.
    pub tokens_per_minute: Option<u32>,
}

#[derive(Debug, Clone)]
pub(crate) enum Stop {
    Finished(StopReason),
    /// The provider's content filter ended the reply.
    Filtered,
    /// With the provider's name for it.
    Failed(String),
}

impl Stop {
    pub const COMPLETE: Self = Self::Finished(StopReason::Complete);
    const CUT_OFF: Self = Self::Finished(StopReason::CutOff);

    /// Gateways pass on each other's names, so one list serves every protocol. Only a known good one is complete.
    fn named(reason: &Value) -> Option<Self> {
        Some(match text(reason).to_lowercase().as_str() {
            "" | "null" | "none" | "finish_reason_unspecified" => return None,
            "stop" | "stop_sequence" | "end_turn" | "end" | "eos" | "eos_token" | "complete"
            | "completed" | "tool_calls" | "tool_call" | "tool_use" | "function_call" => Self::COMPLETE,
            "length"
            | "model_length"
            | "max_tokens"
            | "max_output_tokens"
            | "model_context_window_exceeded"
            | "continuation"
            | "pause_turn" => Self::CUT_OFF,
            "content_filter"
            | "refusal"
            | "sensitive"
            | "safety"
            | "recitation"
            | "blocklist"
            | "spii"
            | "language"
            | "prohibited_content"
            | "image_safety"
            | "image_prohibited_content"
            | "model_armor" => Self::Filtered,
            other => Self::Failed(other.chars().take(100).collect()),
        })
    }

    /// A good ending never replaces a bad one that came before it.
    fn note(stop: &mut Option<Self>, reason: &Value) {
        if matches!(stop, None | Some(Self::Finished(StopReason::Complete))) {
            *stop = Self::named(reason).or(stop.take());
        }
    }
}

pub(crate) trait Decoder: Send {
    /// Gives a `Stop` only at the protocol's last event.
    fn read(&mut self, event: &Value, reading: &mut Reading) -> Option<Stop>;

    /// How the server has said that the reply ended, where more events may follow.
    fn stated_end(&self) -> Option<Stop> {
        None
    }

    /// Hands over any calls that came in fragments, and returns what the provider wants back with them.
    fn conclude(&mut self, _reading: &mut Reading) -> Option<Value> {
        None
    }
}

pub(crate) fn decoder(protocol: Protocol, request: &Value) -> Box<dyn Decoder> {
    match protocol {
        Protocol::Chat => Box::<chat_chunks::Chunks>::default(),
        Protocol::Responses => Box::new(responses::Events::answering(request)),
        Protocol::Anthropic => Box::<anthropic::Events>::default(),
        Protocol::Gemini => Box::<gemini::Candidates>::default(),
        Protocol::Ollama => Box::new(ollama::Lines),
    }
}

impl Endpoint {
    /// Exactly what `stream` sends.
    pub fn request_body(&self, target: &Target, prompt: &Prompt) -> Value {
        let mut body = match self.protocol {
            Protocol::Chat => chat::body(self.service, target, prompt),
            Protocol::Responses => responses::body(self.service, target, prompt),
            Protocol::Anthropic => anthropic::body(target, prompt),
            Protocol::Gemini => gemini::body(prompt),
            Protocol::Ollama => ollama::body(target, prompt),
        };
        self.add_manner(&mut body, target, prompt);
        for &concession in &target.concessions {
            concessions::make(concession, self.protocol, &mut body);
        }
        if let Some(cap) = target.tokens_per_minute {
            lower_output_limit(&mut body, output_under_cap(cap, prompt.tokens).max(LEAST_USEFUL_OUTPUT));
        }
        body
    }

    pub(crate) fn reply_url(&self, target: &Target) -> Url {
        match self.protocol {
            Protocol::Chat => self.url("chat/completions"),
            Protocol::Responses => self.url("responses"),
            Protocol::Anthropic => self.url("v1/messages"),
            Protocol::Ollama => self.url("api/chat"),
            Protocol::Gemini => {
                let mut url = self.gemini_url(target, "streamGenerateContent");
                url.query_pairs_mut().append_pair("alt", "sse");
                url
            }
        }
    }

    pub(crate) fn gemini_url(&self, target: &Target, method: &str) -> Url {
        let mut url = self.url("v1beta/models");
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.push(&format!("{}:{method}", target.id.trim_start_matches("models/")));
        }
        url
    }
}

/// Part of what is left, so that a small error in `input` does no harm, and the minute has room for more.
pub(crate) fn output_under_cap(tokens_per_minute: u32, input: u32) -> u32 {
    tokens_per_minute.saturating_sub(input) / 4 * 3
}

pub(crate) fn output_limit(body: &Value) -> Option<u32> {
    OUTPUT_LIMITS.iter().find_map(|place| number(body.pointer(place)?))
}

pub(crate) fn lower_output_limit(body: &mut Value, most: u32) {
    for place in OUTPUT_LIMITS {
        if let Some(limit) = body.pointer_mut(place).filter(|limit| number(limit) > Some(most)) {
            *limit = most.into();
        }
    }
}

/// Whether an event of a 200 response reports a failure, in any protocol's shape.
pub(crate) fn is_error(event: &Value) -> bool {
    let is_bad_status =
        |code: &Value| code.as_i64().is_some_and(|code| code != 0 && !(200..300).contains(&code));
    // Some servers send the field with every event, and leave it empty.
    let tells_of_one = |error: &Value| match error {
        Value::Object(fields) if fields.get("code").is_some_and(Value::is_i64) => {
            is_bad_status(&error["code"])
        }
        Value::Object(fields) => fields.values().any(|value| value.is_object() || !text(value).is_empty()),
        other => !text(other).is_empty(),
    };
    [&event["error"], &event["x_groq"]["error"], &event["choices"][0]["error"]].into_iter().any(tells_of_one)
        || matches!(text(&event["type"]), "error" | "response.failed")
        || event["object"] == "error"
        || is_bad_status(&event["base_resp"]["status_code"])
        || (is_bad_status(&event["code"]) && items(&event["choices"]).is_empty())
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn number(value: &Value) -> Option<u32> {
    value.as_u64().and_then(|number| u32::try_from(number).ok())
}

/// The sum of those of `fields` that are there.
fn total(object: &Value, fields: &[&str]) -> u32 {
    fields.iter().filter_map(|field| number(&object[field])).fold(0, u32::saturating_add)
}

/// Adds a streamed fragment to a string.
fn append(whole: &mut Value, fragment: &Value) {
    match whole {
        Value::String(whole) => whole.push_str(text(fragment)),
        _ => *whole = text(fragment).into(),
    }
}
