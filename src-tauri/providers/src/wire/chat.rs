//! The request of OpenAI Chat Completions, and of the many servers that copy it.

use serde_json::{Value, json};
use throughline_context::{Prompt, Role};

use super::Target;
use super::caching::{add_cache_key, breakpoint, cache_control};
use super::history::{
    Outgoing, all_outgoing, data_url, function_tool, is_portable_id, set_list, system_message,
};
use crate::concessions::fill_in_reasoning;
use crate::{Service, Vendor};

pub(super) const SIGNED: &str = "reasoning_details";
/// By call id: the fields beyond the protocol's, in which Gemini and its gateways sign a call.
pub(super) const CALL_EXTRAS: &str = "chat_call_extras";

/// Whether a reply's provider data stays valid when what precedes the reply changes, as Gemini's for a call does.
pub fn outlives_changes(data: &Value) -> bool {
    data.as_object().is_some_and(|fields| fields.keys().all(|name| name == CALL_EXTRAS))
}

pub(crate) fn body(service: &Service, target: &Target, prompt: &Prompt) -> Value {
    let is_mistral = service.vendor == Vendor::Mistral;
    let is_mistral_id = |id: &str| id.len() == 9 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    // The other models on OpenRouter cache by themselves.
    let marks_cache = service.vendor == Vendor::OpenRouter && target.id.contains("anthropic/");

    let mut messages = Vec::from_iter(system_message(prompt));
    for outgoing in all_outgoing(prompt, if is_mistral { is_mistral_id } else { is_portable_id }) {
        // Mistral refuses the person's turn straight after a result, which a stopped reply leaves.
        if is_mistral
            && outgoing.message.role == Role::User
            && messages.last().is_some_and(|last| last["role"] == "tool")
        {
            messages.push(json!({ "role": "assistant", "content": "(stopped)" }));
        }
        let mark = if marks_cache && outgoing.ends_stable_part {
            Some(("cache_control", cache_control(prompt)))
        } else {
            breakpoint(target, &outgoing)
        };
        messages.push(message(service, &outgoing, mark));
    }

    let mut body = json!({ "model": target.id, "stream": true });
    body["messages"] = messages.into();
    body[service.limit_field] = prompt.max_output_tokens.into();
    set_list(&mut body, "tools", prompt.tools.iter().map(function_tool));
    if !is_mistral {
        body["stream_options"] = json!({ "include_usage": true });
    }
    if service.vendor == Vendor::OpenRouter {
        // Otherwise it cuts the middle out of a long request to a small model.
        body["plugins"] = json!([{ "id": "context-compression", "enabled": false }]);
    }
    if service.vendor == Vendor::LlamaServer {
        body["return_progress"] = true.into();
    }
    if service.demands_reasoning() {
        fill_in_reasoning(&mut body);
    }
    add_cache_key(&mut body, service, target, prompt);
    body
}

fn message(service: &Service, outgoing: &Outgoing, cache_mark: Option<(&str, Value)>) -> Value {
    let content = content(outgoing, cache_mark);
    match outgoing.message.role {
        Role::User => json!({ "role": "user", "content": content }),
        Role::Tool => json!({ "role": "tool", "tool_call_id": outgoing.answered().0, "content": content }),
        Role::Assistant => {
            let content = if outgoing.text().is_some() { Some(content) } else { None };
            let mut reply = json!({ "role": "assistant", "content": content });
            let calls = outgoing.calls.iter().map(|call| {
                let function = json!({ "name": call.name, "arguments": call.arguments.to_string() });
                let mut sent = json!({ "id": call.id, "type": "function", "function": function });
                let extras = outgoing.signed(CALL_EXTRAS).and_then(|extras| extras[&call.id].as_object());
                extras.into_iter().flatten().for_each(|(name, value)| sent[name] = value.clone());
                sent
            });
            set_list(&mut reply, "tool_calls", calls);
            let reasoning = &outgoing.message.reasoning;
            if service.takes_reasoning && !reasoning.is_empty() {
                reply["reasoning_content"] = reasoning.as_str().into();
            }
            if let Some(details) = outgoing.signed(SIGNED) {
                reply[SIGNED] = details.clone();
            }
            reply
        }
    }
}

fn content(outgoing: &Outgoing, cache_mark: Option<(&str, Value)>) -> Value {
    if outgoing.message.images.is_empty() && cache_mark.is_none() {
        return outgoing.message.text.as_str().into();
    }
    let images = outgoing.message.images.iter();
    let images = images.map(|image| json!({ "type": "image_url", "image_url": { "url": data_url(image) } }));
    let mut parts: Vec<Value> =
        images.chain(outgoing.text().map(|text| json!({ "type": "text", "text": text }))).collect();
    if let Some(((field, mark), last)) = cache_mark.zip(parts.last_mut()) {
        last[field] = mark;
    }
    parts.into()
}
