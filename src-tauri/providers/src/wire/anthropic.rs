//! Anthropic Messages.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use throughline_context::{Prompt, Role, Usage};

use super::caching::cache_control;
use super::history::{
    Outgoing, all_outgoing, as_object, base64, declaration, is_portable_id, push_merged, set_list,
};
use super::{Decoder, Reading, Stop, Target, append, items, number, text, total};

const SIGNED: &str = "anthropic_content";

pub(super) fn body(target: &Target, prompt: &Prompt) -> Value {
    let mut messages = Vec::new();
    for outgoing in all_outgoing(prompt, is_portable_id) {
        let mut blocks = blocks(&outgoing);
        if outgoing.ends_stable_part
            && let Some(last) = blocks.iter_mut().rfind(|block| block.is_object() && !is_thinking(block))
        {
            last["cache_control"] = cache_control(prompt);
        }
        let role = if outgoing.message.role == Role::Assistant { "assistant" } else { "user" };
        push_merged(&mut messages, role, "content", blocks);
    }
    let mut body = json!({ "model": target.id, "stream": true, "max_tokens": prompt.max_output_tokens });
    if !prompt.system.trim().is_empty() {
        body["system"] = prompt.system.as_str().into();
    }
    body["messages"] = messages.into();
    set_list(&mut body, "tools", prompt.tools.iter().map(|tool| declaration(tool, "input_schema")));
    body
}

fn blocks(outgoing: &Outgoing) -> Vec<Value> {
    if outgoing.message.role == Role::Tool {
        return vec![
            json!({ "type": "tool_result", "tool_use_id": outgoing.answered().0, "content": outgoing.message.text }),
        ];
    }
    if let Some(content) = outgoing.signed(SIGNED) {
        return items(content).to_vec();
    }
    let images = outgoing.message.images.iter().map(|image| {
        json!({ "type": "image", "source": { "type": "base64", "media_type": image.media_type, "data": base64(image) } })
    });
    let calls = outgoing.calls.iter();
    let calls = calls
        .map(|call| json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments }));
    images.chain(outgoing.text().map(|text| json!({ "type": "text", "text": text }))).chain(calls).collect()
}

fn is_thinking(block: &Value) -> bool {
    matches!(text(&block["type"]), "thinking" | "redacted_thinking")
}

#[derive(Default)]
pub(super) struct Events {
    blocks: BTreeMap<u32, Value>,
    /// Each event's figures are totals so far, and it may leave some out.
    usage: Map<String, Value>,
    stop: Option<Stop>,
}

impl Decoder for Events {
    fn read(&mut self, event: &Value, reading: &mut Reading) -> Option<Stop> {
        let index = number(&event["index"]).unwrap_or(0);
        let delta = &event["delta"];
        match text(&event["type"]) {
            "message_start" => self.report_usage(&event["message"]["usage"], reading),
            "content_block_start" => self.start_block(index, &event["content_block"], reading),
            // A server that does not stream.
            "message" => {
                items(&event["content"])
                    .iter()
                    .zip(0..)
                    .for_each(|(block, index)| self.start_block(index, block, reading));
                self.report_usage(&event["usage"], reading);
                return Stop::named(&event["stop_reason"]).or(Some(Stop::COMPLETE));
            }
            "content_block_delta" => {
                reading.text(&delta["text"]);
                reading.reasoning(&delta["thinking"]);
                let block = self.blocks.get_mut(&index)?;
                for field in ["text", "thinking", "signature", "partial_json"] {
                    if let Some(fragment) = delta.get(field) {
                        append(&mut block[field], fragment);
                    }
                }
            }
            "message_delta" => {
                self.report_usage(&event["usage"], reading);
                Stop::note(&mut self.stop, &delta["stop_reason"]);
            }
            "message_stop" => return self.stop.take().or(Some(Stop::COMPLETE)),
            _ => {}
        }
        None
    }

    fn stated_end(&self) -> Option<Stop> {
        self.stop.clone()
    }

    fn conclude(&mut self, reading: &mut Reading) -> Option<Value> {
        let mut content: Vec<Value> = std::mem::take(&mut self.blocks).into_values().collect();
        for block in content.iter_mut().filter(|block| block["type"] == "tool_use") {
            let written = block.as_object_mut().and_then(|block| block.remove("partial_json"));
            let written = written.filter(|written| !text(written).is_empty());
            block["id"] = reading
                .call(&block["id"], &block["name"], written.as_ref().unwrap_or(&block["input"]))
                .into();
            if let Some(written) = written {
                block["input"] = as_object(text(&written));
            }
        }
        content.retain(|block| block["type"] != "text" || !text(&block["text"]).trim().is_empty());
        if content.iter().any(is_thinking) { Some(json!({ SIGNED: content })) } else { None }
    }
}

impl Events {
    fn start_block(&mut self, index: u32, block: &Value, reading: &mut Reading) {
        if block.is_object() {
            reading.text(&block["text"]);
            reading.reasoning(&block["thinking"]);
            self.blocks.insert(index, block.clone());
        }
    }

    fn report_usage(&mut self, figures: &Value, reading: &mut Reading) {
        let figures = [figures, &figures["cache_creation"]].into_iter().filter_map(Value::as_object);
        let figures = figures.flatten().filter(|(_, figure)| number(figure) > Some(0));
        self.usage.extend(figures.map(|(name, figure)| (name.clone(), figure.clone())));
        let usage = Value::Object(self.usage.clone());
        let (read, written) = ("cache_read_input_tokens", "cache_creation_input_tokens");
        reading.usage(Usage {
            input_tokens: total(&usage, &["input_tokens", read, written]),
            cache_read_tokens: total(&usage, &[read]),
            cache_write_tokens: total(&usage, &[written]),
            long_cache_write_tokens: total(&usage, &["ephemeral_1h_input_tokens"]),
            output_tokens: total(&usage, &["output_tokens"]),
        });
    }
}
