//! Tool traffic from any vendor or import, in a form that every provider takes.

use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use throughline_context::{Image, Prompt, PromptMessage, ToolSpec};

pub(super) struct Outgoing<'a> {
    pub message: &'a PromptMessage,
    /// The calls that a reply makes, or the one call that a result answers.
    pub calls: Vec<Call>,
    /// Whether the next request repeats everything up to here, and no more.
    pub ends_stable_part: bool,
    /// Whether the next request repeats it.
    pub is_stable: bool,
}

#[derive(Clone)]
pub(super) struct Call {
    pub id: String,
    pub name: String,
    /// Always an object.
    pub arguments: Value,
}

impl Outgoing<'_> {
    /// Providers refuse a text part that is empty or blank.
    pub fn text(&self) -> Option<&str> {
        Some(self.message.text.as_str()).filter(|text| !text.trim().is_empty())
    }

    /// What the protocol called `name` asked to have back.
    pub fn signed(&self, name: &str) -> Option<&Value> {
        self.message.provider_data.as_ref()?.get(name)
    }

    pub fn answered(&self) -> (&str, &str) {
        self.calls.first().map_or(("", ""), |call| (&call.id, &call.name))
    }
}

fn is_plain(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

/// OpenAI takes 40 characters; Anthropic takes only plain ones.
pub(super) fn is_portable_id(id: &str) -> bool {
    (1..=40).contains(&id.len()) && id.chars().all(is_plain)
}

/// An id that `accepts` refuses, or that repeats, is replaced by one that depends only on what
/// precedes it, so that the request's prefix stays the same from turn to turn.
pub(super) fn all_outgoing(prompt: &Prompt, accepts: fn(&str) -> bool) -> Vec<Outgoing<'_>> {
    let mut used = HashSet::new();
    let mut unanswered: Vec<(&str, Call)> = Vec::new();
    let mut all_outgoing = Vec::with_capacity(prompt.messages.len());
    for (index, message) in prompt.messages.iter().enumerate() {
        let mut calls = Vec::new();
        for call in &message.tool_calls {
            let mut id = call.id.clone();
            // Signed data names its calls.
            if message.provider_data.is_none() && (!accepts(&id) || used.contains(&id)) {
                // Nine letters and digits, as Mistral demands.
                let mut fresh = (used.len()..).map(|number| format!("call{number:05}"));
                id = fresh.find(|id| !used.contains(id)).unwrap_or(id);
            }
            used.insert(id.clone());
            let name = call
                .name
                .chars()
                .take(64)
                .map(|letter| if is_plain(letter) { letter } else { '_' })
                .collect();
            let portable = Call { id, name, arguments: as_object(&call.arguments) };
            unanswered.push((&call.id, portable.clone()));
            calls.push(portable);
        }
        if let Some(answer) = &message.answers
            && let Some(place) = unanswered.iter().position(|(id, _)| *id == answer.call_id)
        {
            calls.push(unanswered.remove(place).1);
        }
        let (ends_stable_part, is_stable) =
            (index + 1 == prompt.stable_messages, index < prompt.stable_messages);
        all_outgoing.push(Outgoing { message, calls, ends_stable_part, is_stable });
    }
    all_outgoing
}

pub(super) fn as_object(arguments: &str) -> Value {
    match serde_json::from_str(arguments) {
        Ok(Value::Object(object)) => Value::Object(object),
        _ if arguments.trim().is_empty() => json!({}),
        _ => json!({ "input": arguments }),
    }
}

/// Adds `parts` to the last message where it has this role, else as a new message.
pub(super) fn push_merged(messages: &mut Vec<Value>, role: &str, field: &str, parts: Vec<Value>) {
    let last = messages.last_mut().filter(|last| last["role"] == role);
    match last.and_then(|last| last[field].as_array_mut()) {
        Some(earlier) => earlier.extend(parts),
        None => messages.push(json!({ "role": role, field: parts })),
    }
}

/// Sets `field` unless `values` is empty, since providers refuse an empty list.
pub(super) fn set_list(object: &mut Value, field: &str, values: impl IntoIterator<Item = Value>) {
    let values: Vec<Value> = values.into_iter().collect();
    if !values.is_empty() {
        object[field] = values.into();
    }
}

pub(super) fn declaration(tool: &ToolSpec, schema_field: &str) -> Value {
    json!({ "name": tool.name, "description": tool.description, schema_field: tool.parameters })
}

pub(super) fn function_tool(tool: &ToolSpec) -> Value {
    json!({ "type": "function", "function": declaration(tool, "parameters") })
}

/// The system prompt as a message, where there is one.
pub(super) fn system_message(prompt: &Prompt) -> Option<Value> {
    if prompt.system.is_empty() {
        return None;
    }
    Some(json!({ "role": "system", "content": prompt.system }))
}

pub(super) fn base64(image: &Image) -> String {
    BASE64_STANDARD.encode(&image.bytes)
}

pub(super) fn data_url(image: &Image) -> String {
    format!("data:{};base64,{}", image.media_type, base64(image))
}
