//! Anthropic Messages.

use serde_json::{Value, json};

use super::{
    Answer, Frame, Refusal, argument_fragments, filled, list, number, object, openai_errors, string,
};
use crate::{Fault, Message, Prompt, Role, ToolCall};

const MOST_CACHE_MARKERS: usize = 4;
const LOWEST_THINKING_BUDGET: u32 = 1024;

pub fn check_limits(body: &Value) -> Result<(), String> {
    let limit = number(&body["max_tokens"]).ok_or("max_tokens: Field required")?;
    match number(&body["thinking"]["budget_tokens"]) {
        Some(budget) if budget < LOWEST_THINKING_BUDGET || budget >= limit => {
            Err("`thinking.budget_tokens` must be at least 1024, and less than `max_tokens`".into())
        }
        _ => Ok(()),
    }
}

pub fn parse(body: &Value) -> Result<Prompt, String> {
    let system = plain_text(body, "system")?;
    let mut prompt = Prompt { system, max_output_tokens: number(&body["max_tokens"]), ..Prompt::default() };
    for tool in list(body, "tools")? {
        object(tool, "input_schema")?;
        prompt.offer_tool(tool, "input_schema")?;
    }
    for item in list(body, "messages")? {
        let role = match string(item, "role")? {
            "user" => Role::User,
            "assistant" => Role::Assistant,
            role => return Err(format!("Unexpected role \"{role}\"")),
        };
        read_message(item, role, &mut prompt.messages)?;
    }
    if let Some(last) = prompt.messages.last_mut() {
        last.cache_marker |= body["cache_control"].is_object();
    }
    if prompt.messages.iter().filter(|message| message.cache_marker).count() > MOST_CACHE_MARKERS {
        return Err("A maximum of 4 blocks with cache_control may be provided.".into());
    }
    Ok(prompt)
}

/// A string, or a list of text blocks.
fn plain_text(value: &Value, field: &str) -> Result<String, String> {
    if let Some(text) = value[field].as_str() {
        return Ok(text.into());
    }
    let texts = list(value, field)?.iter().map(|block| filled(block, "text"));
    Ok(texts.collect::<Result<Vec<_>, _>>()?.join("\n"))
}

fn read_message(item: &Value, role: Role, messages: &mut Vec<Message>) -> Result<(), String> {
    let mut message = Message::new(role);
    if let Some(text) = item["content"].as_str() {
        messages.push(Message { text: text.into(), ..message });
        return Ok(());
    }
    let before = messages.len();
    for block in list(item, "content")? {
        let cache_marker = block["cache_control"].is_object();
        match (string(block, "type")?, role) {
            ("text", _) => message.push_text(filled(block, "text")?),
            ("image", Role::User) => message.images += filled(&block["source"], "data").map(|_| 1)?,
            ("thinking", Role::Assistant) if !cache_marker => {
                message.reasoning += string(block, "thinking")?;
                message.signature = Some(filled(block, "signature")?.into());
            }
            ("tool_use", Role::Assistant) => message.tool_calls.push(ToolCall {
                id: tool_id(block, "id")?.into(),
                name: filled(block, "name")?.into(),
                arguments: object(block, "input")?.clone(),
            }),
            ("tool_result", Role::User) if message == Message::new(role) => {
                let result =
                    Message::tool_result(tool_id(block, "tool_use_id")?, plain_text(block, "content")?);
                messages.push(Message { cache_marker, ..result });
                continue;
            }
            (kind, _) => return Err(format!("a `{kind}` block is not allowed here")),
        }
        message.cache_marker |= cache_marker;
    }
    if messages.len() > before && before > 0 && messages[before - 1].role != Role::Assistant {
        return Err("Each `tool_result` block must have a `tool_use` block in the previous message.".into());
    }
    if messages.len() == before || message != Message::new(role) {
        messages.push(message);
    }
    Ok(())
}

fn tool_id<'a>(block: &'a Value, field: &str) -> Result<&'a str, String> {
    let allowed = |id: &&str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    Some(filled(block, field)?)
        .filter(allowed)
        .ok_or(format!("{field}: String should match pattern '^[a-zA-Z0-9_-]+$'"))
}

pub fn frames(answer: &Answer) -> Vec<Frame> {
    let usage = |output: u32| {
        json!({
            "input_tokens": answer.usage.input - answer.usage.cache_read - answer.usage.cache_write,
            "cache_read_input_tokens": answer.usage.cache_read,
            "cache_creation_input_tokens": answer.usage.cache_write,
            "output_tokens": output,
        })
    };
    let id = format!("msg_{}", answer.index);
    let message = json!({"id": id, "type": "message", "role": "assistant", "model": answer.model, "content": [], "usage": usage(1)});
    let mut frames = vec![
        Frame::event(&json!({"type": "message_start", "message": message})),
        Frame::event(&json!({"type": "ping"})),
    ];
    let deltas = |kind: &str, field: &str, pieces: &[String]| -> Vec<Value> {
        pieces.iter().map(|piece| json!({"type": kind, field: piece})).collect()
    };
    let mut blocks = Vec::new();
    if let Some(signature) = &answer.signature {
        let mut thinking = deltas("thinking_delta", "thinking", &answer.reasoning);
        thinking.push(json!({"type": "signature_delta", "signature": signature}));
        blocks.push((json!({"type": "thinking", "thinking": "", "signature": ""}), thinking));
    }
    if !answer.text.is_empty() {
        blocks.push((json!({"type": "text", "text": ""}), deltas("text_delta", "text", &answer.text)));
    }
    for call in &answer.tool_calls {
        let block = json!({"type": "tool_use", "id": call.id, "name": call.name, "input": {}});
        blocks.push((block, deltas("input_json_delta", "partial_json", &argument_fragments(call))));
    }
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        frames.push(Frame::event(
            &json!({"type": "content_block_start", "index": index, "content_block": block}),
        ));
        for delta in deltas {
            let is_chunk = delta["type"] == "text_delta" || delta["type"] == "thinking_delta";
            let event = json!({"type": "content_block_delta", "index": index, "delta": delta});
            frames.push(Frame { is_chunk, ..Frame::event(&event) });
        }
        frames.push(Frame::event(&json!({"type": "content_block_stop", "index": index})));
    }
    let stop_reason = match (answer.cut_off, answer.tool_calls.is_empty()) {
        (true, _) => "max_tokens",
        (false, true) => "end_turn",
        (false, false) => "tool_use",
    };
    let usage = usage(answer.usage.output);
    frames.push(Frame::event(
        &json!({"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}),
    ));
    frames.push(Frame::event(&json!({"type": "message_stop"})));
    frames
}

pub fn error(refusal: &Refusal) -> (u16, Value) {
    let Refusal { model, input, output, .. } = *refusal;
    let invalid = |message| (400, "invalid_request_error", message);
    let (status, kind, message) = match &refusal.fault {
        Fault::Overflow { limit } if input <= *limit && input + output > *limit => invalid(format!(
            "input length and `max_tokens` exceed context limit: {input} + {output} > {limit}, \
             decrease input length or `max_tokens` and try again"
        )),
        Fault::Overflow { limit } => invalid(format!("prompt is too long: {input} tokens > {limit} maximum")),
        Fault::OverflowWithoutLimit => invalid("prompt is too long".into()),
        Fault::OutputLimit { limit } => invalid(format!(
            "max_tokens: {output} > {limit}, which is the maximum allowed number of output tokens for {model}"
        )),
        Fault::PerMinuteCap { limit } => {
            (429, "rate_limit_error", openai_errors::per_minute_cap(refusal, *limit))
        }
        Fault::RateLimit { .. } => {
            let message = "This request would exceed the rate limit for your organization of 30,000 input tokens \
                           per minute. Please reduce the prompt length or the maximum tokens requested, or try again later.";
            (429, "rate_limit_error", message.into())
        }
        Fault::Quota => invalid("Your credit balance is too low to access the Anthropic API.".into()),
        Fault::Key => (401, "authentication_error", "invalid x-api-key".into()),
        Fault::UnknownModel => (404, "not_found_error", format!("model: {model}")),
        Fault::ServerDown | Fault::NotInPlan | Fault::Raw { .. } => {
            (529, "overloaded_error", "Overloaded".into())
        }
        Fault::Invalid(reason) => invalid(reason.clone()),
    };
    (status, json!({"type": "error", "error": {"type": kind, "message": message}}))
}
