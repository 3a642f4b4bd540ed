//! Ollama's own API, the only one of its two that can set the window.

use serde_json::{Value, json};
use throughline_context::{Prompt, Role, Usage};

use super::history::{
    Outgoing, all_outgoing, base64, function_tool, is_portable_id, set_list, system_message,
};
use super::{Decoder, Reading, Stop, Target, items, total};

pub(super) fn body(target: &Target, prompt: &Prompt) -> Value {
    let mut body = json!({
        "model": target.id,
        "stream": true,
        // Without these it drops the oldest messages, and answers as if nothing had happened.
        "truncate": false,
        "shift": false,
        "options": { "num_ctx": target.loaded_window, "num_predict": prompt.max_output_tokens },
    });
    body["messages"] = system_message(prompt)
        .into_iter()
        .chain(all_outgoing(prompt, is_portable_id).iter().map(message))
        .collect();
    set_list(&mut body, "tools", prompt.tools.iter().map(function_tool));
    body
}

fn message(outgoing: &Outgoing) -> Value {
    let mut message = json!({ "role": outgoing.message.role, "content": outgoing.message.text });
    set_list(&mut message, "images", outgoing.message.images.iter().map(|image| base64(image).into()));
    if outgoing.message.role == Role::Tool {
        let (id, name) = outgoing.answered();
        message["tool_call_id"] = id.into();
        message["tool_name"] = name.into();
        return message;
    }
    let calls = outgoing.calls.iter();
    let calls = calls
        .map(|call| json!({ "id": call.id, "function": { "name": call.name, "arguments": call.arguments } }));
    set_list(&mut message, "tool_calls", calls);
    if !outgoing.message.reasoning.is_empty() {
        message["thinking"] = outgoing.message.reasoning.as_str().into();
    }
    message
}

pub(super) struct Lines;

impl Decoder for Lines {
    fn read(&mut self, line: &Value, reading: &mut Reading) -> Option<Stop> {
        let message = &line["message"];
        reading.reasoning(&message["thinking"]);
        reading.text(&message["content"]);
        for call in items(&message["tool_calls"]) {
            reading.call(&call["id"], &call["function"]["name"], &call["function"]["arguments"]);
        }
        if line["done"] != true {
            return None;
        }
        reading.usage(Usage {
            input_tokens: total(line, &["prompt_eval_count"]),
            output_tokens: total(line, &["eval_count"]),
            ..Usage::default()
        });
        // Old versions give no reason.
        Stop::named(&line["done_reason"]).or(Some(Stop::COMPLETE))
    }
}
