//! OpenAI Responses.

use serde_json::{Value, json};

use super::{Answer, Frame, argument_fragments, call_with_encoded_arguments, filled, list, number, string};
use crate::{Message, Prompt, Role};

const LOWEST_OUTPUT_LIMIT: u32 = 16;

pub fn parse(body: &Value) -> Result<Prompt, String> {
    let mut prompt = Prompt { max_output_tokens: number(&body["max_output_tokens"]), ..Prompt::default() };
    if prompt.max_output_tokens.is_some_and(|limit| limit < LOWEST_OUTPUT_LIMIT) {
        return Err("Invalid 'max_output_tokens': integer below minimum value.".into());
    }
    prompt.system = body["instructions"].as_str().unwrap_or_default().into();
    for tool in list(body, "tools")? {
        prompt.offer_tool(tool, "parameters")?;
    }
    for item in list(body, "input")? {
        match (item["type"].as_str().unwrap_or("message"), item["role"].as_str()) {
            ("message", Some("system" | "developer")) => {
                prompt.set_system(&content(item, "input_text")?.text)?
            }
            ("message", Some("user")) => prompt.messages.push(content(item, "input_text")?),
            ("message", Some("assistant")) => {
                reply(&mut prompt).push_text(&content(item, "output_text")?.text)
            }
            ("reasoning", _) => {
                if !item["summary"].is_array() {
                    return Err("Missing required parameter: 'summary'.".into());
                }
                reply(&mut prompt).signature = Some(filled(item, "encrypted_content")?.into());
            }
            ("function_call", _) => {
                let call = call_with_encoded_arguments(filled(item, "call_id")?, item)?;
                reply(&mut prompt).tool_calls.push(call);
            }
            ("function_call_output", _) => {
                prompt
                    .messages
                    .push(Message::tool_result(filled(item, "call_id")?, string(item, "output")?.into()));
            }
            (kind, role) => return Err(format!("unknown input item `{kind}` with role {role:?}")),
        }
    }
    Ok(prompt)
}

/// One reply comes as several items in a row.
fn reply(prompt: &mut Prompt) -> &mut Message {
    if prompt.messages.last().is_none_or(|last| last.role != Role::Assistant) {
        prompt.messages.push(Message::new(Role::Assistant));
    }
    prompt.messages.last_mut().expect("a reply is there")
}

fn content(item: &Value, text_type: &str) -> Result<Message, String> {
    let mut message = Message::default();
    if item["content"].is_string() {
        message.push_text(filled(item, "content")?);
        return Ok(message);
    }
    for part in list(item, "content")? {
        message.cache_marker |= part["prompt_cache_breakpoint"]["mode"] == "explicit";
        match string(part, "type")? {
            "output_text" if message.cache_marker => {
                return Err("Unknown parameter: 'prompt_cache_breakpoint'.".into());
            }
            "input_image" => message.images += filled(part, "image_url").map(|_| 1)?,
            kind if kind == text_type => message.push_text(filled(part, "text")?),
            kind => return Err(format!("Invalid value: '{kind}'. Supported values are: '{text_type}'.")),
        }
    }
    Ok(message)
}

fn created() -> Frame {
    Frame::event(&json!({"type": "response.created", "response": {"status": "in_progress", "output": []}}))
}

pub fn failed(code: &str, message: &str) -> Frame {
    let response = json!({"status": "failed", "error": {"code": code, "message": message}, "usage": null});
    Frame::event(&json!({"type": "response.failed", "response": response}))
}

/// It comes inside a stream with status 200, and states no limit.
pub fn overflow() -> String {
    let message =
        "Your input exceeds the context window of this model. Please adjust your input and try again.";
    created().text + &failed("context_length_exceeded", message).text
}

pub fn frames(answer: &Answer) -> Vec<Frame> {
    let mut frames = vec![created()];
    let mut output = Vec::new();
    let mut item = |added: Value, delta_type: &str, deltas: &[String], done: Value| {
        let at = output.len();
        frames.push(Frame::event(
            &json!({"type": "response.output_item.added", "output_index": at, "item": added}),
        ));
        for delta in deltas {
            let event =
                json!({"type": delta_type, "item_id": done["id"], "output_index": at, "delta": delta});
            frames.push(Frame { is_chunk: done["type"] != "function_call", ..Frame::event(&event) });
        }
        frames.push(Frame::event(
            &json!({"type": "response.output_item.done", "output_index": at, "item": done}),
        ));
        output.push(done);
    };
    if let Some(signature) = &answer.signature {
        let added = json!({"type": "reasoning", "id": format!("rs_{}", answer.index), "summary": []});
        let mut done = added.clone();
        done["summary"] = json!([{"type": "summary_text", "text": answer.reasoning.concat()}]);
        done["encrypted_content"] = json!(signature);
        item(added, "response.reasoning_summary_text.delta", &answer.reasoning, done);
    }
    if !answer.text.is_empty() {
        let added = json!({"type": "message", "id": format!("msg_{}", answer.index), "role": "assistant", "content": []});
        let mut done = added.clone();
        done["status"] = json!("completed");
        done["content"] = json!([{"type": "output_text", "text": answer.text.concat(), "annotations": []}]);
        item(added, "response.output_text.delta", &answer.text, done);
    }
    for call in &answer.tool_calls {
        let id = format!("fc_{}", call.id);
        let added = json!({"type": "function_call", "id": id, "call_id": call.id, "name": call.name, "arguments": ""});
        let fragments = argument_fragments(call);
        let mut done = added.clone();
        done["arguments"] = json!(fragments.concat());
        item(added, "response.function_call_arguments.delta", &fragments, done);
    }
    let usage = answer.usage;
    let status = if answer.cut_off { "incomplete" } else { "completed" };
    let response = json!({
        "id": format!("resp_{}", answer.index),
        "model": answer.model,
        "status": status,
        "incomplete_details": answer.cut_off.then(|| json!({"reason": "max_output_tokens"})),
        "output": output,
        "usage": {
            "input_tokens": usage.input,
            "input_tokens_details": {"cached_tokens": usage.cache_read},
            "output_tokens": usage.output,
            "output_tokens_details": {"reasoning_tokens": usage.reasoning},
            "total_tokens": usage.input + usage.output,
        },
    });
    frames.push(Frame::event(&json!({"type": format!("response.{status}"), "response": response})));
    frames
}
