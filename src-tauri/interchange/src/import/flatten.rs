//! LibreChat puts each message inside the one before, so its file is as deep as the chat is long.

use memchr::memmem;

use crate::failures::SkipReason;
use crate::json::after_string;
use crate::limits::JSON_DEPTH;

/// How far into the file LibreChat's own mark is looked for. Only a title comes before it.
const HEAD_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Messages,
    Message,
    Other,
}

/// Whether `json`, the start of an object, has just opened LibreChat's list of messages.
pub fn opens_nested_messages(json: &[u8]) -> bool {
    opens_list_under(json, &[b"\"messagesTree\"", b"\"messages\""])
        && memmem::find(&json[..json.len().min(HEAD_BYTES)], b"\"exportAt\"").is_some()
}

pub fn opens_list_under(json: &[u8], keys: &[&[u8]]) -> bool {
    let key = json.strip_suffix(b"[").and_then(|rest| rest.trim_ascii_end().strip_suffix(b":"));
    key.is_some_and(|key| keys.iter().any(|known| key.trim_ascii_end().ends_with(known)))
}

/// Moves every message up into the list whose items begin at `start`, parents first. All else is held to the
/// usual depth.
pub fn flattened(json: &[u8], start: usize) -> Result<Vec<u8>, SkipReason> {
    let mut messages: Vec<Vec<u8>> = Vec::new();
    // Each with the message that it is part of, and its depth there.
    let mut open = vec![(Open::Messages, None, 2)];
    let mut rest = &json[start..];
    while let Some(&(inside, owner, depth)) = open.last() {
        let token = next_token(&mut rest).ok_or(SkipReason::NotJson)?;
        if inside == Open::Messages && token == b"{" {
            open.push((Open::Message, Some(messages.len()), 3));
            messages.push(token.to_vec());
            continue;
        }
        if inside == Open::Messages && token != b"]" {
            // Damage must not go with the commas.
            if token != b"," && !token.trim_ascii().is_empty() {
                return Err(SkipReason::NotJson);
            }
            continue;
        }
        let Some(owner) = owner else { break };
        let message: &mut Vec<u8> = &mut messages[owner];
        message.extend_from_slice(token);
        match token {
            b"[" if inside == Open::Message && opens_list_under(message, &[b"\"children\""]) => {
                open.push((Open::Messages, Some(owner), depth));
            }
            b"[" | b"{" if depth == JSON_DEPTH => return Err(SkipReason::TooDeep { most: JSON_DEPTH }),
            b"[" | b"{" => open.push((Open::Other, Some(owner), depth + 1)),
            b"]" | b"}" => open.truncate(open.len() - 1),
            _ => {}
        }
    }
    let flat = [&json[..start], &messages.join(&b','), b"]", rest].concat();
    let mut depth = 1_u64;
    while let Some(token) = next_token(&mut rest) {
        match token {
            b"[" | b"{" if depth == JSON_DEPTH => return Err(SkipReason::TooDeep { most: JSON_DEPTH }),
            b"[" | b"{" => depth += 1,
            b"]" | b"}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(flat)
}

/// A whole string, or one byte.
fn next_token<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (first, after) = rest.split_first()?;
    let after = if *first == b'"' { after_string(after) } else { after };
    let token = &rest[..rest.len() - after.len()];
    *rest = after;
    Some(token)
}
