//! The five dialects: how each reads a request, streams an answer and words a refusal.

mod anthropic;
mod chat;
mod gemini;
pub(crate) mod ollama;
mod openai_errors;
mod responses;

use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Fault, Model, Prompt, ToolCall, Usage};

/// Serialized as the `kind` of a provider in `settings.toml`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Gemini,
    Ollama,
}

pub(crate) struct Answer {
    pub index: usize,
    pub model: String,
    pub reasoning: Vec<String>,
    pub signature: Option<String>,
    pub text: Vec<String>,
    pub tool_calls: Vec<ToolCall>,
    pub cut_off: bool,
    pub finish_reason: Option<String>,
    pub declines: bool,
    /// For each call on the Chat route.
    pub call_signature: Option<String>,
    pub usage: Usage,
}

pub(crate) struct Refusal<'a> {
    pub fault: Fault,
    pub model: &'a str,
    pub input: u32,
    pub output: u32,
    pub llama_server: bool,
}

pub(crate) struct Frame {
    pub text: String,
    /// Whether it carries a word of reasoning or text.
    pub is_chunk: bool,
}

impl Protocol {
    pub const ALL: [Self; 5] =
        [Self::OpenaiChat, Self::OpenaiResponses, Self::Anthropic, Self::Gemini, Self::Ollama];

    /// For a server at `address`, as that vendor's SDK takes it.
    pub fn base_url(self, address: &str) -> String {
        match self {
            Self::OpenaiChat | Self::OpenaiResponses => format!("{address}/v1"),
            Self::Anthropic | Self::Gemini | Self::Ollama => address.into(),
        }
    }

    /// Reads a request's body, or says how it is malformed.
    pub fn parse(self, body: &Value) -> Result<Prompt, String> {
        let mut prompt = match self {
            Self::OpenaiChat => chat::parse(body),
            Self::OpenaiResponses => responses::parse(body),
            Self::Anthropic => anthropic::parse(body),
            Self::Gemini => gemini::parse(body),
            Self::Ollama => ollama::parse(body),
        }?;
        prompt.messages.iter_mut().for_each(crate::Message::take_out_dates);
        Ok(prompt)
    }

    /// The rules for a request that asks for a reply, and not only for a count.
    pub(crate) fn check_generation(self, body: &Value, model: &Model) -> Result<(), String> {
        let streams = body["stream"].as_bool().unwrap_or(matches!(self, Self::Gemini | Self::Ollama));
        match self {
            _ if !streams => Err("this server only streams".into()),
            Self::Anthropic => anthropic::check_limits(body),
            Self::Ollama if !model.reasons && (body["think"] == true || body["think"].is_string()) => {
                Err(format!("\"{}\" does not support thinking", model.id))
            }
            _ => Ok(()),
        }
    }

    /// Only Anthropic wants the reasoning's own words back with its signature.
    pub(crate) fn signed_part(self, reasoning: &str) -> &str {
        if self == Self::Anthropic { reasoning } else { "" }
    }

    pub(crate) fn frames(self, answer: &Answer, body: &Value) -> Vec<Frame> {
        match self {
            Self::OpenaiChat => chat::frames(answer, body),
            Self::OpenaiResponses => responses::frames(answer),
            Self::Anthropic => anthropic::frames(answer),
            Self::Gemini => gemini::frames(answer),
            Self::Ollama => ollama::frames(answer),
        }
    }

    fn error(self, refusal: &Refusal) -> (u16, Value) {
        match self {
            Self::OpenaiChat | Self::OpenaiResponses => openai_errors::error(refusal),
            Self::Anthropic => anthropic::error(refusal),
            Self::Gemini => gemini::error(refusal),
            Self::Ollama => ollama::error(refusal),
        }
    }

    pub(crate) fn stream_error(self) -> String {
        let overloaded =
            Refusal { fault: Fault::ServerDown, model: "", input: 0, output: 0, llama_server: false };
        let (_, error) = self.error(&overloaded);
        match self {
            Self::OpenaiChat | Self::Gemini => Frame::data(&error).text,
            Self::OpenaiResponses => responses::failed("server_error", "The server had an error.").text,
            Self::Anthropic => Frame::event(&error).text,
            Self::Ollama => Frame::line(&error).text,
        }
    }

    pub(crate) fn refuse(self, refusal: &Refusal) -> Response {
        let (status, media_type, body) = match &refusal.fault {
            Fault::Raw { status, body } => (*status, "application/json", body.clone()),
            Fault::NotInPlan => {
                (429, "application/json", r#"{"message":"Rate limit exceeded","code":"1300"}"#.into())
            }
            Fault::Overflow { .. } | Fault::OverflowWithoutLimit if self == Self::OpenaiResponses => {
                (200, "text/event-stream", responses::overflow())
            }
            _ => {
                let (status, error) = self.error(refusal);
                (status, "application/json", error.to_string())
            }
        };
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, [(CONTENT_TYPE, media_type)], body).into_response();
        if let Fault::RateLimit { retry_after_seconds } = refusal.fault {
            response.headers_mut().insert(RETRY_AFTER, retry_after_seconds.into());
        }
        if refusal.fault == Fault::NotInPlan {
            response.headers_mut().insert("x-ratelimit-limit-req-minute", 0.into());
        }
        response
    }
}

impl Frame {
    fn new(text: String) -> Self {
        Self { text, is_chunk: false }
    }

    fn data(value: &Value) -> Self {
        Self::new(format!("data: {value}\n\n"))
    }

    /// A server-sent event named after its `type`.
    fn event(value: &Value) -> Self {
        Self::new(format!("event: {}\ndata: {value}\n\n", value["type"].as_str().unwrap_or_default()))
    }

    fn line(value: &Value) -> Self {
        Self::new(format!("{value}\n"))
    }

    fn chunk(self) -> Self {
        Self { is_chunk: true, ..self }
    }
}

/// A call's arguments in two fragments, which the client must join.
fn argument_fragments(call: &ToolCall) -> [String; 2] {
    // A script gives a string to send arguments that are not valid JSON.
    let mut first = call.arguments.as_str().map_or_else(|| call.arguments.to_string(), str::to_owned);
    let second = first.split_off(first.floor_char_boundary(first.len() / 2));
    [first, second]
}

fn string<'a>(value: &'a Value, field: &str) -> Result<&'a str, String> {
    value[field].as_str().ok_or_else(|| format!("`{field}` must be a string"))
}

fn filled<'a>(value: &'a Value, field: &str) -> Result<&'a str, String> {
    Some(string(value, field)?)
        .filter(|text| !text.trim().is_empty())
        .ok_or(format!("`{field}` must be non-empty"))
}

fn object<'a>(value: &'a Value, field: &str) -> Result<&'a Value, String> {
    Some(&value[field])
        .filter(|value| value.is_object())
        .ok_or_else(|| format!("`{field}` must be an object"))
}

/// An absent list is an empty one.
fn list<'a>(value: &'a Value, field: &str) -> Result<&'a [Value], String> {
    match &value[field] {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => Err(format!("`{field}` must be an array")),
    }
}

fn number(value: &Value) -> Option<u32> {
    value.as_u64().and_then(|number| number.try_into().ok())
}

/// A call whose arguments come as a string, which must hold JSON.
fn call_with_encoded_arguments(id: &str, function: &Value) -> Result<ToolCall, String> {
    let arguments =
        serde_json::from_str(string(function, "arguments")?).map_err(|_| "`arguments` must hold JSON")?;
    Ok(ToolCall { id: id.into(), name: filled(function, "name")?.into(), arguments })
}

impl Prompt {
    fn offer_tool(&mut self, tool: &Value, schema_field: &str) -> Result<(), String> {
        let name = filled(tool, "name")?;
        if !tool[schema_field].is_null() {
            object(tool, schema_field)?;
        }
        self.tool_schemas += &format!("{name} {} {}\n", tool["description"], tool[schema_field]);
        self.tools.push(name.into());
        Ok(())
    }

    fn set_system(&mut self, text: &str) -> Result<(), String> {
        if !self.messages.is_empty() || !self.system.is_empty() {
            return Err("the one system message must be at the beginning".into());
        }
        if text.trim().is_empty() {
            return Err("the system message must be non-empty".into());
        }
        self.system = text.into();
        Ok(())
    }
}
