//! OpenAI Chat Completions.

use serde_json::{Value, json};

use super::{
    Answer, Frame, argument_fragments, call_with_encoded_arguments, filled, list, number, object, string,
};
use crate::{Message, Prompt, Role};

pub fn parse(body: &Value) -> Result<Prompt, String> {
    let max_output_tokens = number(&body["max_completion_tokens"]).or(number(&body["max_tokens"]));
    let mut prompt = Prompt { max_output_tokens, ..Prompt::default() };
    if body["tools"] == json!([]) {
        return Err("Invalid 'tools': empty array.".into());
    }
    for tool in list(body, "tools")? {
        prompt.offer_tool(object(tool, "function")?, "parameters")?;
    }
    for item in list(body, "messages")? {
        let mut message = content(item)?;
        match string(item, "role")? {
            "system" | "developer" => {
                prompt.set_system(&message.text)?;
                continue;
            }
            "user" => {}
            "assistant" => {
                message.role = Role::Assistant;
                message.reasoning = item["reasoning_content"].as_str().unwrap_or_default().into();
                let signature = &item["tool_calls"][0]["extra_content"]["google"]["thought_signature"];
                message.signature = signature.as_str().map(Into::into);
                for call in list(item, "tool_calls")? {
                    message
                        .tool_calls
                        .push(call_with_encoded_arguments(filled(call, "id")?, &call["function"])?);
                }
            }
            "tool" => message = Message::tool_result(filled(item, "tool_call_id")?, message.text),
            role => return Err(format!("unknown role `{role}`")),
        }
        prompt.messages.push(message);
    }
    Ok(prompt)
}

fn content(item: &Value) -> Result<Message, String> {
    let mut message = Message::default();
    if let Some(text) = item["content"].as_str() {
        message.push_text(text);
        return Ok(message);
    }
    for part in list(item, "content")? {
        match string(part, "type")? {
            "text" => message.push_text(filled(part, "text")?),
            "image_url" => message.images += filled(&part["image_url"], "url").map(|_| 1)?,
            kind => return Err(format!("unknown content type `{kind}`")),
        }
    }
    Ok(message)
}

pub fn frames(answer: &Answer, body: &Value) -> Vec<Frame> {
    let envelope = |choices: Value| {
        let id = format!("chatcmpl-{}", answer.index);
        json!({"id": id, "object": "chat.completion.chunk", "model": answer.model, "choices": choices})
    };
    let choice = |delta: Value, finish: Option<&str>| {
        Frame::data(&envelope(json!([{"index": 0, "delta": delta, "finish_reason": finish}])))
    };
    let mut frames = vec![
        Frame::new(": processing\n\n".into()),
        choice(json!({"role": "assistant", "content": ""}), None),
    ];
    frames
        .extend(answer.reasoning.iter().map(|word| choice(json!({"reasoning_content": word}), None).chunk()));
    let field = if answer.declines { "refusal" } else { "content" };
    frames.extend(answer.text.iter().map(|word| choice(json!({field: word}), None).chunk()));
    for (index, call) in answer.tool_calls.iter().enumerate() {
        let function = json!({"name": call.name, "arguments": ""});
        let mut opening = json!({"index": index, "id": call.id, "type": "function", "function": function});
        if let Some(signature) = &answer.call_signature {
            opening["extra_content"] = json!({"google": {"thought_signature": signature}});
        }
        let fragments =
            argument_fragments(call).map(|part| json!({"index": index, "function": {"arguments": part}}));
        let deltas = std::iter::once(opening).chain(fragments);
        frames.extend(deltas.map(|delta| choice(json!({"tool_calls": [delta]}), None)));
    }
    let finish = match (answer.cut_off, answer.tool_calls.is_empty()) {
        (true, _) => "length",
        (false, true) => "stop",
        (false, false) => "tool_calls",
    };
    frames.push(choice(json!({}), answer.finish_reason.as_deref().or(Some(finish))));
    if body["stream_options"]["include_usage"] == true {
        let usage = answer.usage;
        let mut last = envelope(json!([]));
        last["usage"] = json!({
            "prompt_tokens": usage.input,
            "completion_tokens": usage.output,
            "total_tokens": usage.input + usage.output,
            "prompt_tokens_details": {"cached_tokens": usage.cache_read},
            "completion_tokens_details": {"reasoning_tokens": usage.reasoning},
        });
        frames.push(Frame::data(&last));
    }
    frames.push(Frame::new("data: [DONE]\n\n".into()));
    frames
}
