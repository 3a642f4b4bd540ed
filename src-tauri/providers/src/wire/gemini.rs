//! Gemini's `streamGenerateContent`.

use serde_json::{Map, Value, json};
use throughline_context::{Prompt, Role, Usage};

use super::history::{Outgoing, all_outgoing, base64, declaration, is_portable_id, push_merged};
use super::{Decoder, Reading, Stop, items, total};

/// Signatures by call id, with the text's under `TEXT_PART`.
const SIGNED: &str = "gemini_signatures";
const TEXT_PART: &str = "";
/// Gemini 3 refuses a call with no signature at all.
pub(crate) const UNSIGNED_IN_WORDS: &str = "skip_thought_signature_validator";
/// The same in base64.
const UNSIGNED: &str = "c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=";

pub(super) fn body(prompt: &Prompt) -> Value {
    let mut contents = Vec::new();
    for outgoing in all_outgoing(prompt, is_portable_id) {
        let role = if outgoing.message.role == Role::Assistant { "model" } else { "user" };
        push_merged(&mut contents, role, "parts", parts(&outgoing));
    }
    let mut body = json!({ "generationConfig": { "maxOutputTokens": prompt.max_output_tokens } });
    if !prompt.system.is_empty() {
        body["systemInstruction"] = json!({ "parts": [{ "text": prompt.system }] });
    }
    body["contents"] = contents.into();
    if !prompt.tools.is_empty() {
        let declarations: Value =
            prompt.tools.iter().map(|tool| declaration(tool, "parametersJsonSchema")).collect();
        body["tools"] = json!([{ "functionDeclarations": declarations }]);
    }
    body
}

fn parts(outgoing: &Outgoing) -> Vec<Value> {
    if outgoing.message.role == Role::Tool {
        let (id, name) = outgoing.answered();
        return vec![
            json!({ "functionResponse": { "id": id, "name": name, "response": { "output": outgoing.message.text } } }),
        ];
    }
    let signatures = outgoing.signed(SIGNED);
    let sign = |mut part: Value, name: &str| {
        if let Some(signature) = signatures.and_then(|signatures| signatures.get(name)) {
            part["thoughtSignature"] = signature.clone();
        }
        part
    };
    let images = outgoing.message.images.iter();
    let mut parts: Vec<Value> = images
        .map(|image| json!({ "inlineData": { "mimeType": image.media_type, "data": base64(image) } }))
        .collect();
    parts.extend(outgoing.text().map(|text| sign(json!({ "text": text }), TEXT_PART)));
    for (index, call) in outgoing.calls.iter().enumerate() {
        let mut part =
            json!({ "functionCall": { "id": call.id, "name": call.name, "args": call.arguments } });
        if index == 0 {
            part["thoughtSignature"] = UNSIGNED.into();
        }
        parts.push(sign(part, &call.id));
    }
    parts
}

#[derive(Default)]
pub(super) struct Candidates {
    signatures: Map<String, Value>,
    stop: Option<Stop>,
}

impl Decoder for Candidates {
    fn read(&mut self, chunk: &Value, reading: &mut Reading) -> Option<Stop> {
        let candidate = &chunk["candidates"][0];
        for part in items(&candidate["content"]["parts"]) {
            let mut name = TEXT_PART.to_owned();
            match part.get("functionCall") {
                Some(call) => name = reading.call(&call["id"], &call["name"], &call["args"]),
                None if part["thought"] == true => reading.reasoning(&part["text"]),
                None => reading.text(&part["text"]),
            }
            if part["thoughtSignature"].is_string() {
                self.signatures.insert(name, part["thoughtSignature"].clone());
            }
        }
        let usage = &chunk["usageMetadata"];
        reading.usage(Usage {
            input_tokens: total(usage, &["promptTokenCount"]),
            cache_read_tokens: total(usage, &["cachedContentTokenCount"]),
            output_tokens: total(usage, &["candidatesTokenCount", "thoughtsTokenCount"]),
            ..Usage::default()
        });
        Stop::note(&mut self.stop, &candidate["finishReason"]);
        if chunk["promptFeedback"]["blockReason"].is_string() { Some(Stop::Filtered) } else { None }
    }

    /// The stream has no last event of its own, and usage may follow the reason.
    fn stated_end(&self) -> Option<Stop> {
        self.stop.clone()
    }

    fn conclude(&mut self, _reading: &mut Reading) -> Option<Value> {
        if self.signatures.is_empty() { None } else { Some(json!({ SIGNED: self.signatures })) }
    }
}
