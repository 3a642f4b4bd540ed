//! The rules that hold in every protocol. Each is one that some real server enforces.

use crate::prompt::sign;
use crate::{Message, Model, Prompt, Protocol, Role};

/// What Gemini takes in place of a signature on another model's call, plain and in base64.
const UNSIGNED: [&str; 2] =
    ["skip_thought_signature_validator", "c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I="];

pub(crate) fn check(
    protocol: Protocol,
    model: &Model,
    prompt: &Prompt,
    prefixes: &[u64],
) -> Result<(), String> {
    if !prompt.tools.is_empty() && !model.tools {
        return Err(format!("{} does not support tools", model.id));
    }
    if !model.vision && prompt.messages.iter().any(|message| message.images > 0) {
        return Err(format!("{} does not support image input", model.id));
    }
    if prompt.max_output_tokens == Some(0) {
        return Err("the output limit must be greater than zero".into());
    }
    check_order(&prompt.messages)?;
    check_pairs(&prompt.messages)?;
    check_signatures(protocol, model, &prompt.messages, prefixes)
}

fn check_order(messages: &[Message]) -> Result<(), String> {
    if messages.first().is_none_or(|first| first.role != Role::User) {
        return Err("the first message must be the user's".into());
    }
    if messages.last().is_some_and(|last| last.role == Role::Assistant) {
        return Err("the conversation must end with a user message".into());
    }
    for (index, message) in messages.iter().enumerate() {
        if message.as_sent.trim().is_empty() && message.images == 0 && message.tool_calls.is_empty() {
            return Err(format!("messages.{index}: text content blocks must be non-empty"));
        }
        if index > 0 && message.role != Role::Tool && messages[index - 1].role == message.role {
            return Err(format!("messages.{index}: Conversation roles must alternate"));
        }
    }
    Ok(())
}

fn check_pairs(messages: &[Message]) -> Result<(), String> {
    let mut open = Vec::new();
    for (index, message) in messages.iter().enumerate() {
        if let Some(answers) = &message.answers {
            let call = open.iter().position(|(id, name)| answers == *id || answers == *name);
            open.remove(
                call.ok_or(format!("messages.{index}: the result for `{answers}` follows no such call"))?,
            );
        } else if open.is_empty() {
            open = message.tool_calls.iter().map(|call| (&call.id, &call.name)).collect();
        } else {
            break;
        }
    }
    open.first().map_or(Ok(()), |(id, name)| Err(format!("the call `{id}` of `{name}` has no result")))
}

fn check_signatures(
    protocol: Protocol,
    model: &Model,
    messages: &[Message],
    prefixes: &[u64],
) -> Result<(), String> {
    let turn_start = messages.iter().rposition(|message| message.role == Role::User).unwrap_or(0);
    for (index, message) in messages.iter().enumerate() {
        let valid = sign(prefixes[index], protocol.signed_part(&message.reasoning));
        match message.signature.as_deref() {
            Some(signature) if protocol != Protocol::Anthropic && UNSIGNED.contains(&signature) => {}
            // On the Chat route a call's signature is bound to the model alone.
            Some(signature) if protocol == Protocol::OpenaiChat && signature == sign(0, &model.id) => {}
            Some(signature) if signature != valid => {
                return Err(format!("messages.{index}: Invalid `signature`: what precedes it has changed"));
            }
            None if protocol == Protocol::Gemini
                && model.reasons
                && index > turn_start
                && !message.tool_calls.is_empty() =>
            {
                return Err("Function call is missing a thought_signature in functionCall parts.".into());
            }
            _ => {}
        }
    }
    Ok(())
}
