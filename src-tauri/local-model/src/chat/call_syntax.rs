//! How each format writes a call of a tool.

use serde_json::{Map, Value};
use throughline_context::ToolCall;
use throughline_local_pipe::CallFormat;

const GEMMA_QUOTE: &str = "<|\"|>";
/// Stands for a name that could not be read. No tool has it, so the model is answered with an error.
const UNREADABLE: &str = "unreadable_call";

/// What opens a call, and what closes it.
pub fn marks(format: CallFormat) -> (&'static str, &'static str) {
    match format {
        CallFormat::Json => ("<tool_call>", "</tool_call>"),
        CallFormat::Gemma => ("<|tool_call>", "<tool_call|>"),
    }
}

pub fn is_mark(format: CallFormat, piece: &[u8]) -> bool {
    let (open, close) = marks(format);
    [open, close, GEMMA_QUOTE].iter().any(|mark| mark.as_bytes() == piece)
}

/// Where the first closing mark is that does not stand inside a string.
pub fn end_of_call(format: CallFormat, text: &str) -> Option<usize> {
    let quotes = |before: &str| match format {
        CallFormat::Json => {
            // No string of JSON's holds a line break, so a stray quote misleads for one line only.
            let line = before.rsplit('\n').next().unwrap_or(before);
            line.replace("\\\\", "").replace("\\\"", "").matches('"').count()
        }
        CallFormat::Gemma => before.matches(GEMMA_QUOTE).count(),
    };
    text.match_indices(marks(format).1).map(|(end, _)| end).find(|end| quotes(&text[..*end]) % 2 == 0)
}

/// Gives at least one call. Arguments that cannot be read stay as they were written.
pub fn read(format: CallFormat, inside: &str) -> Vec<ToolCall> {
    match format {
        CallFormat::Json => json_calls(inside.trim()),
        CallFormat::Gemma => vec![gemma_call(inside.trim())],
    }
}

fn json_calls(mut rest: &str) -> Vec<ToolCall> {
    let mut calls = Vec::new();
    loop {
        let mut objects = serde_json::Deserializer::from_str(rest).into_iter();
        let Some(call) = objects.next().and_then(Result::ok).and_then(json_call) else {
            calls.push(malformed_json_call(rest));
            return calls;
        };
        calls.push(call);
        rest = rest[objects.byte_offset()..].trim_start_matches(['}', ',', ' ', '\r', '\n']);
        if rest.is_empty() {
            return calls;
        }
    }
}

fn json_call(mut fields: Map<String, Value>) -> Option<ToolCall> {
    let name = fields.shift_remove("name")?;
    let arguments = match fields.shift_remove("arguments").or_else(|| fields.shift_remove("parameters")) {
        // Granite often writes the object inside a string.
        Some(Value::String(text)) => serde_json::from_str(&text).map_or(text, |it: Value| it.to_string()),
        Some(Value::Null) => "{}".into(),
        Some(arguments) => arguments.to_string(),
        None => Value::Object(fields).to_string(),
    };
    Some(call(name.as_str()?, arguments))
}

fn malformed_json_call(text: &str) -> ToolCall {
    let after = |key| text.split_once(key).map(|(_, value)| value.trim_start());
    let Some(name) = after("\"name\":").and_then(|value| value.split('"').nth(1)) else {
        return call(UNREADABLE, text.into());
    };
    call(name, after("\"arguments\":").unwrap_or(text).into())
}

fn gemma_call(text: &str) -> ToolCall {
    let (Some(start), true) = (text.find('{'), text.starts_with("call:")) else {
        return call(UNREADABLE, text.into());
    };
    let (name, written) = (&text["call:".len()..start], &text[start..]);
    let arguments = serde_json::from_str::<Value>(&gemma_as_json(written));
    call(name.trim(), arguments.map_or_else(|_| written.into(), |arguments| arguments.to_string()))
}

/// Gemma writes JSON with bare keys, and with unescaped strings between quotes of its own.
fn gemma_as_json(written: &str) -> String {
    let quoted = |text: &str| Value::from(text).to_string();
    let mut json = String::new();
    for (index, piece) in written.split(GEMMA_QUOTE).enumerate() {
        if index % 2 == 1 {
            json += &quoted(piece);
            continue;
        }
        for part in piece.split_inclusive(['{', '}', '[', ']', ',', ':']) {
            match part.strip_suffix(':').map(str::trim) {
                Some(key) if !key.is_empty() => json.extend([&quoted(key.trim_matches('"')), ":"]),
                // Its template shows it nulls as Python writes them.
                _ if part.trim_start().starts_with("None") => json += &part.replacen("None", "null", 1),
                _ => json += part,
            }
        }
    }
    json
}

fn call(name: &str, arguments: String) -> ToolCall {
    let name = if name.is_empty() { UNREADABLE } else { name };
    ToolCall { id: format!("call_{}", uuid::Uuid::new_v4().simple()), name: name.into(), arguments }
}
