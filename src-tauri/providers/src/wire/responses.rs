//! OpenAI Responses.

use serde_json::{Value, json};
use throughline_context::{Prompt, Role, Usage};

use super::caching::{add_cache_key, breakpoint};
use super::history::{Outgoing, all_outgoing, data_url, declaration, is_portable_id, set_list};
use super::{Decoder, Reading, Stop, Target, items, number, text, total};
use crate::Service;

const SIGNED: &str = "responses_output";
/// The API refuses a lower output limit.
const LEAST_OUTPUT: u32 = 16;

pub(super) fn body(service: &Service, target: &Target, prompt: &Prompt) -> Value {
    let mut body = json!({
        "model": target.id,
        "stream": true,
        "store": false,
        "truncation": "disabled",
        "max_output_tokens": prompt.max_output_tokens.max(LEAST_OUTPUT),
    });
    if !prompt.system.is_empty() {
        body["instructions"] = prompt.system.as_str().into();
    }
    body["input"] = all_outgoing(prompt, is_portable_id)
        .iter()
        .flat_map(|outgoing| input_items(target, outgoing))
        .collect();
    let tools = prompt.tools.iter().map(|tool| {
        let mut tool = declaration(tool, "parameters");
        tool["type"] = "function".into();
        // Strict schemas may have no optional parameter.
        tool["strict"] = false.into();
        tool
    });
    set_list(&mut body, "tools", tools);
    if target.facts.reasons != Some(false) {
        body["include"] = json!(["reasoning.encrypted_content"]);
    }
    add_cache_key(&mut body, service, target, prompt);
    body
}

fn input_items(target: &Target, outgoing: &Outgoing) -> Vec<Value> {
    match outgoing.message.role {
        Role::User => {
            let images = outgoing.message.images.iter();
            let images = images.map(
                |image| json!({ "type": "input_image", "image_url": data_url(image), "detail": "auto" }),
            );
            let mut content: Vec<Value> = images
                .chain(outgoing.text().map(|text| json!({ "type": "input_text", "text": text })))
                .collect();
            if let Some(((field, mark), last)) = breakpoint(target, outgoing).zip(content.last_mut()) {
                last[field] = mark;
            }
            vec![json!({ "type": "message", "role": "user", "content": content })]
        }
        Role::Tool => {
            vec![
                json!({ "type": "function_call_output", "call_id": outgoing.answered().0, "output": outgoing.message.text }),
            ]
        }
        Role::Assistant => {
            if let Some(output) = outgoing.signed(SIGNED) {
                return items(output).to_vec();
            }
            let message = outgoing.text().map(|text| {
                json!({ "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": text }] })
            });
            let calls = outgoing.calls.iter().map(|call| {
                let arguments = call.arguments.to_string();
                json!({ "type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments })
            });
            message.into_iter().chain(calls).collect()
        }
    }
}

pub(super) struct Events {
    output: Vec<Value>,
    output_limit: Option<u32>,
}

impl Events {
    pub fn answering(request: &Value) -> Self {
        Self { output: Vec::new(), output_limit: number(&request["max_output_tokens"]) }
    }

    /// `status` is for a response that states none.
    fn end(&mut self, response: &Value, status: &str, reading: &mut Reading) -> Stop {
        if self.output.is_empty() {
            self.output = items(&response["output"]).to_vec();
        }
        self.read_what_was_not_streamed(reading);
        let usage = &response["usage"];
        reading.usage(Usage {
            input_tokens: total(usage, &["input_tokens"]),
            cache_read_tokens: total(&usage["input_tokens_details"], &["cached_tokens"]),
            cache_write_tokens: total(&usage["input_tokens_details"], &["cache_write_tokens"]),
            output_tokens: total(usage, &["output_tokens"]),
            ..Usage::default()
        });
        // llama-server calls a reply completed even when the limit ended it.
        let reached_limit = number(&usage["output_tokens"]) == self.output_limit;
        match (response["status"].as_str().unwrap_or(status), text(&response["incomplete_details"]["reason"]))
        {
            (_, "content_filter") => Stop::Filtered,
            ("completed", "") if !reached_limit => Stop::COMPLETE,
            ("completed" | "incomplete", _) => Stop::CUT_OFF,
            (other, _) => Stop::Failed(other.chars().take(100).collect()),
        }
    }

    fn read_what_was_not_streamed(&self, reading: &mut Reading) {
        let (lacks_reasoning, lacks_text) = (!reading.has_output(), !reading.has_text());
        for item in &self.output {
            for part in items(&item["summary"]).iter().chain(items(&item["content"])) {
                match text(&item["type"]) {
                    "reasoning" if lacks_reasoning => reading.reasoning(&part["text"]),
                    "message" if lacks_text => {
                        reading.text(&part["text"]);
                        reading.refusal(&part["refusal"]);
                    }
                    _ => {}
                }
            }
        }
    }
}

impl Decoder for Events {
    fn read(&mut self, event: &Value, reading: &mut Reading) -> Option<Stop> {
        match text(&event["type"]) {
            "response.output_text.delta" => reading.text(&event["delta"]),
            "response.refusal.delta" => reading.refusal(&event["delta"]),
            "response.reasoning_text.delta" | "response.reasoning_summary_text.delta" => {
                reading.reasoning(&event["delta"]);
            }
            "response.reasoning_summary_part.added" if number(&event["summary_index"]) > Some(0) => {
                reading.reasoning(&"\n\n".into());
            }
            "response.output_item.done" => self.output.push(event["item"].clone()),
            "response.completed" | "response.done" => {
                return Some(self.end(&event["response"], "completed", reading));
            }
            "response.incomplete" => return Some(self.end(&event["response"], "incomplete", reading)),
            // A server that does not stream.
            "" if event["output"].is_array() => return Some(self.end(event, "completed", reading)),
            _ => {}
        }
        None
    }

    fn conclude(&mut self, reading: &mut Reading) -> Option<Value> {
        for item in self.output.iter_mut().filter(|item| item["type"] == "function_call") {
            item["call_id"] = reading.call(&item["call_id"], &item["name"], &item["arguments"]).into();
        }
        // Nothing is stored there, so reasoning can go back only with its content.
        let mut reasoning = self.output.iter().filter(|item| item["type"] == "reasoning").peekable();
        let is_signed =
            reasoning.peek().is_some() && reasoning.all(|item| !text(&item["encrypted_content"]).is_empty());
        if is_signed { Some(json!({ SIGNED: self.output })) } else { None }
    }
}
