//! The parts of a request that a server may refuse by name, and how the request does without each.

use serde_json::{Value, json};
use throughline_context::Concession::{self, *};
use throughline_context::{ErrorClass, ProviderCause};

use crate::Protocol;
use crate::refusal::Refusal;
use crate::wire::{gemini, items, text};

/// Makes the first concession that `refusal` asks for, that is not among those `made`, and that changes `body`.
pub(crate) fn make_one(
    protocol: Protocol,
    refusal: &Refusal,
    made: &[Concession],
    body: &mut Value,
) -> Option<Concession> {
    let is_unexplained = matches!(refusal.error.cause, ProviderCause::Rejected { .. });
    let mut asked = Concession::ALL.iter().copied().filter(|concession| {
        // A chat template's refusal comes as an error of the server's own.
        let is_from_template = *concession == NoSystemRole && refusal.error.class == ErrorClass::ServerDown;
        (is_unexplained || is_from_template)
            && !made.contains(concession)
            && is_asked_for(*concession, refusal)
    });
    asked.find(|&concession| {
        let before = body.clone();
        make(concession, protocol, body);
        *body != before
    })
}

fn is_asked_for(concession: Concession, refusal: &Refusal) -> bool {
    let names = |names: &[&str]| names.iter().any(|name| refusal.names(name));
    let wants_more = refusal.says(&["must be passed back", "missing", "is required"]);
    match concession {
        NoMaxTokens => names(&["max_tokens"]),
        NoMaxCompletionTokens => names(&["max_completion_tokens"]),
        NoStreamOptions => names(&["stream_options", "include_usage"]),
        NoProgress => names(&["return_progress"]),
        NoStream => names(&["stream", "streaming"]) && refusal.says(&["support", "verified", "param=stream"]),
        NoStore => names(&["store"]),
        NoTruncation => names(&["truncation"]),
        NoEncryptedReasoning => {
            names(&["encrypted", "encrypted_content"]) || refusal.says(&["param=include"])
        }
        NoCacheKey => names(&["prompt_cache_key"]),
        NoLongCache => names(&["ttl"]),
        NoCacheMarks => names(&["cache_control", "prompt_cache_breakpoint"]),
        NoTemperature => names(&["temperature"]),
        NoReasoningBack => names(&["reasoning_content", "reasoning_details"]) && !wants_more,
        ReasoningBack => names(&["reasoning_content"]) && wants_more,
        PlaceholderSignatures => names(&["thought_signature"]),
        NoThinkingSummary => {
            names(&["summary", "summaries", "display", "include_thoughts", "includethoughts"])
        }
        NoTemplateSwitch => names(&["chat_template_kwargs", "enable_thinking"]),
        NoThinkingControl => {
            names(&["think", "effort", "output_config", "reasoning_effort", "reasoningeffort", "reasoning"])
                || refusal.says(&["thinking"])
        }
        NoSystemRole => refusal.says(&[
            "system role",
            "system…message",
            "system prompt",
            "system instruction",
            "systeminstruction",
            "developer instruction",
            "role…system",
            "only user and assistant",
            "roles must alternate",
        ]),
    }
}

pub(crate) fn make(concession: Concession, protocol: Protocol, body: &mut Value) {
    let needless: &[&str] = match concession {
        NoStreamOptions => &["/stream_options"],
        NoProgress => &["/return_progress"],
        NoStore => &["/store"],
        NoTruncation => &["/truncation"],
        NoEncryptedReasoning => &["/include"],
        NoCacheKey => &["/prompt_cache_key"],
        NoLongCache => &["/messages/*/content/*/cache_control/ttl"],
        NoCacheMarks => &[
            "/messages/*/content/*/cache_control",
            "/messages/*/content/*/prompt_cache_breakpoint",
            "/input/*/content/*/prompt_cache_breakpoint",
        ],
        NoTemperature => &["/temperature", "/options/temperature", "/generationConfig/temperature"],
        NoReasoningBack => &["/messages/*/reasoning_content", "/messages/*/reasoning_details"],
        NoThinkingSummary => {
            &["/reasoning/summary", "/thinking/display", "/generationConfig/thinkingConfig/includeThoughts"]
        }
        NoTemplateSwitch => &["/chat_template_kwargs"],
        NoThinkingControl => &[
            "/think",
            "/thinking",
            "/reasoning",
            "/reasoning_effort",
            "/output_config",
            "/generationConfig/thinkingConfig",
        ],
        NoStream if body["stream"] == true => {
            body["stream"] = false.into();
            &["/stream_options"]
        }
        NoMaxTokens if protocol == Protocol::Chat => {
            return rename(body, "max_tokens", "max_completion_tokens");
        }
        NoMaxCompletionTokens => return rename(body, "max_completion_tokens", "max_tokens"),
        ReasoningBack if protocol == Protocol::Chat => return fill_in_reasoning(body),
        PlaceholderSignatures if protocol == Protocol::Chat => return fill_in_signatures(body),
        NoSystemRole => return move_instructions(body),
        NoStream | NoMaxTokens | ReasoningBack | PlaceholderSignatures => return,
    };
    needless.iter().for_each(|path| remove(body, &path[1..]));
    if body["reasoning"] == json!({}) {
        remove(body, "reasoning");
    }
}

/// In `path`, `*` stands for each item of a list.
fn remove(value: &mut Value, path: &str) {
    match (path.split_once('/'), value) {
        (Some(("*", rest)), Value::Array(items)) => items.iter_mut().for_each(|item| remove(item, rest)),
        (Some((name, rest)), Value::Object(fields)) => {
            fields.get_mut(name).into_iter().for_each(|inner| remove(inner, rest))
        }
        (None, Value::Object(fields)) => drop(fields.shift_remove(path)),
        _ => {}
    }
}

fn take(body: &mut Value, name: &str) -> Option<Value> {
    body.as_object_mut()?.shift_remove(name)
}

fn rename(body: &mut Value, from: &str, to: &str) {
    if let Some(value) = take(body, from) {
        body[to] = value;
    }
}

fn replies(body: &mut Value) -> impl Iterator<Item = &mut Value> {
    body["messages"].as_array_mut().into_iter().flatten().filter(|message| message["role"] == "assistant")
}

/// Reports differ on whether DeepSeek takes an empty text, and agree on a space.
pub(crate) fn fill_in_reasoning(body: &mut Value) {
    for reply in replies(body).filter(|reply| text(&reply["reasoning_content"]).is_empty()) {
        reply["reasoning_content"] = " ".into();
    }
}

/// For calls that another model made, or whose signature a compaction has voided.
fn fill_in_signatures(body: &mut Value) {
    let firsts = replies(body).filter_map(|reply| reply.pointer_mut("/tool_calls/0"));
    for call in firsts.filter(|call| call["extra_content"].is_null()) {
        call["extra_content"] = json!({ "google": { "thought_signature": gemini::UNSIGNED_IN_WORDS } });
    }
}

/// Puts them at the start of the person's first message.
fn move_instructions(body: &mut Value) {
    if let Some(instructions) = take(body, "systemInstruction") {
        let parts = [items(&instructions["parts"]), items(&body["contents"][0]["parts"])].concat();
        body["contents"][0]["parts"] = parts.into();
    } else if let Some(instructions) = take(body, "system") {
        prepend(&mut body["messages"][0]["content"], "text", &instructions);
    } else if let Some(instructions) = take(body, "instructions") {
        prepend(&mut body["input"][0]["content"], "input_text", &instructions);
    } else if let Some(Value::Array(messages)) = body.get_mut("messages")
        && messages.len() > 1
        && messages[0]["role"] == "system"
    {
        let system = messages.remove(0);
        prepend(&mut messages[0]["content"], "text", &system["content"]);
    }
}

fn prepend(content: &mut Value, part_type: &str, instructions: &Value) {
    match content {
        Value::Array(parts) => parts.insert(0, json!({ "type": part_type, "text": instructions })),
        _ => *content = format!("{}\n\n{}", text(instructions), text(content)).into(),
    }
}
