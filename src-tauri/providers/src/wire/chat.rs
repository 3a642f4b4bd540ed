//! OpenAI Chat Completions, and the many servers that copy it.

use std::collections::HashMap;

use serde_json::{Value, json};
use throughline_context::{Prompt, Role, Usage};

use super::history::{
    Outgoing, all_outgoing, data_url, function_tool, is_portable_id, set_list, system_message,
};
use super::{Decoder, Reading, Stop, Target, append, items, number, text, total};
use crate::{Service, Vendor};

const SIGNED: &str = "reasoning_details";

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
        messages.push(message(service, &outgoing, marks_cache && outgoing.ends_stable_part));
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
    body
}

fn message(service: &Service, outgoing: &Outgoing, marks_cache: bool) -> Value {
    let content = content(outgoing, marks_cache);
    match outgoing.message.role {
        Role::User => json!({ "role": "user", "content": content }),
        Role::Tool => json!({ "role": "tool", "tool_call_id": outgoing.answered().0, "content": content }),
        Role::Assistant => {
            let content = if outgoing.text().is_some() { Some(content) } else { None };
            let mut reply = json!({ "role": "assistant", "content": content });
            let calls = outgoing.calls.iter().map(|call| {
                let function = json!({ "name": call.name, "arguments": call.arguments.to_string() });
                json!({ "id": call.id, "type": "function", "function": function })
            });
            set_list(&mut reply, "tool_calls", calls);
            // DeepSeek refuses a conversation with tools in which a reply lacks the field.
            let reasoning = &outgoing.message.reasoning;
            if service.takes_reasoning && (!reasoning.is_empty() || service.vendor == Vendor::DeepSeek) {
                reply["reasoning_content"] = reasoning.as_str().into();
            }
            if let Some(details) = outgoing.signed(SIGNED) {
                reply[SIGNED] = details.clone();
            }
            reply
        }
    }
}

fn content(outgoing: &Outgoing, marks_cache: bool) -> Value {
    if outgoing.message.images.is_empty() && !marks_cache {
        return outgoing.message.text.as_str().into();
    }
    let images = outgoing.message.images.iter();
    let images = images.map(|image| json!({ "type": "image_url", "image_url": { "url": data_url(image) } }));
    let mut parts: Vec<Value> =
        images.chain(outgoing.text().map(|text| json!({ "type": "text", "text": text }))).collect();
    if marks_cache && let Some(last) = parts.last_mut() {
        last["cache_control"] = json!({ "type": "ephemeral" });
    }
    parts.into()
}

#[derive(Default)]
pub(super) struct Chunks {
    calls: Vec<PartialCall>,
    /// Places in `calls`, by the index that the server gave, and by that and an id.
    latest: HashMap<Option<u32>, usize>,
    by_id: HashMap<(Option<u32>, String), usize>,
    details: Vec<Value>,
    stop: Option<Stop>,
}

#[derive(Default)]
struct PartialCall {
    id: Value,
    name: Value,
    arguments: Value,
}

impl Decoder for Chunks {
    fn read(&mut self, chunk: &Value, reading: &mut Reading) -> Option<Stop> {
        let choice = &chunk["choices"][0];
        let delta = &choice["delta"];
        // Some servers fill both fields.
        let reasoning = &delta["reasoning_content"];
        reading.reasoning(if text(reasoning).is_empty() { &delta["reasoning"] } else { reasoning });
        reading.text(&delta["content"]);
        reading.text(&delta["refusal"]);
        // Mistral's reasoning models send a list of parts.
        for part in items(&delta["content"]) {
            items(&part["thinking"]).iter().for_each(|thought| reading.reasoning(&thought["text"]));
            reading.text(&part["text"]);
        }
        items(&delta["tool_calls"]).iter().for_each(|fragment| self.add_to_call(fragment));
        items(&delta[SIGNED]).iter().for_each(|fragment| self.add_to_details(fragment));

        let progress = &chunk["prompt_progress"];
        if let (Some(done), Some(total)) = (number(&progress["processed"]), number(&progress["total"])) {
            reading.progress(done, total);
        }
        reading.usage(usage(chunk));
        match text(&choice["finish_reason"]) {
            "" => {}
            "length" | "model_length" => self.stop = Some(Stop::CUT_OFF),
            "content_filter" => self.stop = Some(Stop::Filtered),
            "error" | "abort" | "insufficient_system_resource" => self.stop = Some(Stop::Failed),
            _ => self.stop = self.stop.or(Some(Stop::COMPLETE)),
        }
        None
    }

    fn at_done(&self) -> Option<Stop> {
        self.stop.or(Some(Stop::COMPLETE))
    }

    fn conclude(&mut self, reading: &mut Reading) -> Option<Value> {
        for call in &self.calls {
            reading.call(&call.id, &call.name, &call.arguments);
        }
        if self.details.is_empty() { None } else { Some(json!({ SIGNED: self.details })) }
    }
}

impl Chunks {
    fn add_to_call(&mut self, fragment: &Value) {
        let (index, id, function) =
            (number(&fragment["index"]), text(&fragment["id"]), &fragment["function"]);
        let is_named = !text(&function["name"]).is_empty();
        // Some servers give every call the same index, or none, so a new id with a name is a new call.
        let starts_another =
            |call: &PartialCall| is_named && !id.is_empty() && call.id.is_string() && call.id != id;
        let continued = match self.latest.get(&index) {
            Some(&latest) if starts_another(&self.calls[latest]) => self.by_id.get(&(index, id.to_owned())),
            latest => latest,
        };
        let place = continued.copied().unwrap_or(self.calls.len());
        if place == self.calls.len() {
            self.calls.push(PartialCall::default());
            self.latest.insert(index, place);
        }
        let call = &mut self.calls[place];
        if call.id.is_null() && !id.is_empty() {
            call.id = id.into();
            self.by_id.insert((index, id.to_owned()), place);
        }
        if is_named && call.name != function["name"] {
            append(&mut call.name, &function["name"]);
        }
        match &function["arguments"] {
            Value::Null => {}
            whole @ Value::Object(_) => call.arguments = whole.clone(),
            part => append(&mut call.arguments, part),
        }
    }

    fn add_to_details(&mut self, fragment: &Value) {
        let Some(fields) = fragment.as_object() else { return };
        let continues = |last: &&mut Value| {
            last["type"] == fragment["type"]
                && last["index"] == fragment["index"]
                && !fields.contains_key("data")
        };
        let Some(last) = self.details.last_mut().filter(continues) else {
            return self.details.push(fragment.clone());
        };
        for (name, value) in fields {
            if matches!(name.as_str(), "text" | "summary" | "signature") && value.is_string() {
                append(&mut last[name], value);
            }
        }
    }
}

fn usage(chunk: &Value) -> Usage {
    let Some(usage) =
        [&chunk["usage"], &chunk["x_groq"]["usage"]].into_iter().find(|usage| usage.is_object())
    else {
        let timings = &chunk["timings"];
        return Usage {
            input_tokens: total(timings, &["prompt_n", "cache_n"]),
            cache_read_tokens: total(timings, &["cache_n"]),
            cache_write_tokens: 0,
            output_tokens: total(timings, &["predicted_n"]),
        };
    };
    let input_tokens = total(usage, &["prompt_tokens"]);
    let details = &usage["prompt_tokens_details"];
    let cached = [&details["cached_tokens"], &usage["prompt_cache_hit_tokens"], &chunk["timings"]["cache_n"]];
    // xAI counts reasoning in the total alone.
    let beyond_input = total(usage, &["total_tokens"]).saturating_sub(input_tokens);
    Usage {
        input_tokens,
        cache_read_tokens: cached.into_iter().find_map(number).unwrap_or(0),
        cache_write_tokens: total(details, &["cache_write_tokens"]),
        output_tokens: total(usage, &["completion_tokens"]).max(beyond_input),
    }
}
