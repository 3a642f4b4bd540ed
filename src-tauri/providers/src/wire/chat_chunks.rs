//! Reads what a Chat Completions server answers.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use throughline_context::Usage;

use super::chat::{CALL_EXTRAS, SIGNED};
use super::{Decoder, Reading, Stop, append, items, number, text, total};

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
    extras: Map<String, Value>,
}

impl Decoder for Chunks {
    fn read(&mut self, chunk: &Value, reading: &mut Reading) -> Option<Stop> {
        let choice = &chunk["choices"][0];
        // A server that does not stream gives a whole message. Others repeat it after their deltas.
        let has_delta = ["content", "reasoning_content", "reasoning"]
            .iter()
            .any(|it| !text(&choice["delta"][it]).is_empty())
            || !items(&choice["delta"]["tool_calls"]).is_empty();
        let is_whole =
            choice["message"].is_object() && !has_delta && !reading.has_text() && self.calls.is_empty();
        let delta = &choice[if is_whole { "message" } else { "delta" }];
        // Some servers fill both fields.
        let reasoning = &delta["reasoning_content"];
        if !(is_whole && reading.has_output()) {
            reading.reasoning(if text(reasoning).is_empty() { &delta["reasoning"] } else { reasoning });
        }
        reading.text(&delta["content"]);
        reading.refusal(&delta["refusal"]);
        // Mistral's reasoning models send a list of parts.
        for part in items(&delta["content"]) {
            items(&part["thinking"]).iter().for_each(|thought| reading.reasoning(&thought["text"]));
            reading.text(&part["text"]);
        }
        for (fragment, place) in items(&delta["tool_calls"]).iter().zip(0..) {
            self.add_to_call(if is_whole { Some(place) } else { number(&fragment["index"]) }, fragment);
        }
        items(&delta[SIGNED]).iter().for_each(|fragment| self.add_to_details(fragment));

        let progress = &chunk["prompt_progress"];
        if let (Some(done), Some(total)) = (number(&progress["processed"]), number(&progress["total"])) {
            reading.progress(done, total);
        }
        reading.usage(usage(chunk));
        Stop::note(&mut self.stop, &choice["finish_reason"]);
        if is_whole && choice["delta"].is_null() && chunk["object"] != "chat.completion.chunk" {
            self.stop.get_or_insert(Stop::COMPLETE);
        }
        None
    }

    fn stated_end(&self) -> Option<Stop> {
        self.stop.clone()
    }

    fn conclude(&mut self, reading: &mut Reading) -> Option<Value> {
        let mut signed = Value::Null;
        for call in std::mem::take(&mut self.calls) {
            let id = reading.call(&call.id, &call.name, &call.arguments);
            if !call.extras.is_empty() {
                signed[CALL_EXTRAS][id] = call.extras.into();
            }
        }
        if !self.details.is_empty() {
            signed[SIGNED] = json!(self.details);
        }
        if signed.is_null() { None } else { Some(signed) }
    }
}

impl Chunks {
    fn add_to_call(&mut self, index: Option<u32>, fragment: &Value) {
        let (id, function) = (text(&fragment["id"]), &fragment["function"]);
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
        for (name, value) in fragment.as_object().into_iter().flatten() {
            if !matches!(name.as_str(), "index" | "id" | "type" | "function") && !value.is_null() {
                call.extras.insert(name.clone(), value.clone());
            }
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
            output_tokens: total(timings, &["predicted_n"]),
            ..Usage::default()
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
        ..Usage::default()
    }
}
