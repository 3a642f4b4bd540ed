//! Gemini's generateContent.

use serde_json::{Value, json};

use super::{Answer, Frame, Refusal, filled, list, number, object, openai_errors, string};
use crate::{Fault, Message, Prompt, Role, ToolCall};

pub fn parse(body: &Value) -> Result<Prompt, String> {
    // A count request wraps the real one.
    let body = body.get("generateContentRequest").unwrap_or(body);
    let max_output_tokens = number(&body["generationConfig"]["maxOutputTokens"]);
    let mut prompt = Prompt { max_output_tokens, ..Prompt::default() };
    for part in list(&body["systemInstruction"], "parts")? {
        prompt.system += filled(part, "text")?;
    }
    for group in list(body, "tools")? {
        for tool in list(group, "functionDeclarations")? {
            check_schema(&tool["parameters"])?;
            prompt.offer_tool(
                tool,
                if tool["parameters"].is_null() { "parametersJsonSchema" } else { "parameters" },
            )?;
        }
    }
    for item in list(body, "contents")? {
        read_content(item, &mut prompt.messages)?;
    }
    Ok(prompt)
}

/// `parameters` takes less than JSON Schema allows.
fn check_schema(schema: &Value) -> Result<(), String> {
    if schema.get("additionalProperties").is_some() {
        return Err("Unknown name \"additionalProperties\": Cannot find field.".into());
    }
    if schema["properties"] == json!({}) {
        return Err("parameters.properties: should be non-empty for OBJECT type".into());
    }
    Ok(())
}

fn read_content(item: &Value, messages: &mut Vec<Message>) -> Result<(), String> {
    let role = match string(item, "role")? {
        "user" => Role::User,
        "model" => Role::Assistant,
        _ => return Err("Please use a valid role: user, model.".into()),
    };
    let mut message = Message::new(role);
    let before = messages.len();
    for part in list(item, "parts")? {
        if let Some(signature) = part["thoughtSignature"].as_str() {
            message.signature.get_or_insert(signature.into());
        }
        if let Some(call) = part.get("functionCall") {
            let arguments = call.get("args").map_or(Ok(json!({})), |_| object(call, "args").cloned())?;
            let id = call["id"].as_str().unwrap_or_default().into();
            message.tool_calls.push(ToolCall { id, name: filled(call, "name")?.into(), arguments });
        } else if let Some(result) = part.get("functionResponse") {
            let name = filled(result, "name")?;
            let fields =
                object(result, "response")?.as_object().into_iter().flat_map(|fields| fields.values());
            let text = fields.map(|field| field.as_str().map_or_else(|| field.to_string(), str::to_owned));
            messages.push(Message::tool_result(result["id"].as_str().unwrap_or(name), text.collect()));
        } else if let Some(image) = part.get("inlineData") {
            message.images += filled(image, "mimeType").and(filled(image, "data")).map(|_| 1)?;
        } else if part["thought"] == true {
            message.reasoning += string(part, "text")?;
        } else if part.get("thoughtSignature").is_some() {
            message.text += part["text"].as_str().unwrap_or_default();
        } else {
            message.push_text(
                filled(part, "text")
                    .map_err(|_| "Unable to submit request because it must have a text parameter.")?,
            );
        }
    }
    if messages.len() > before && before > 0 && messages[before - 1].role != Role::Assistant {
        return Err(
            "Please ensure that function response turn comes immediately after a function call turn.".into(),
        );
    }
    if messages.len() == before || message != Message::new(role) {
        messages.push(message);
    }
    Ok(())
}

pub fn frames(answer: &Answer) -> Vec<Frame> {
    let candidate = |parts: Value| json!({"candidates": [{"content": {"role": "model", "parts": parts}, "index": 0}], "modelVersion": answer.model});
    let thoughts = answer.reasoning.iter().map(|word| json!([{"text": word, "thought": true}]));
    let words = answer.text.iter().map(|word| json!([{"text": word}]));
    let mut frames: Vec<Frame> =
        thoughts.chain(words).map(|parts| Frame::data(&candidate(parts)).chunk()).collect();

    let call =
        |call: &ToolCall| json!({"functionCall": {"id": call.id, "name": call.name, "args": call.arguments}});
    let mut parts: Vec<Value> = answer.tool_calls.iter().map(call).collect();
    if parts.is_empty() {
        parts.push(json!({"text": ""}));
    }
    if let Some(signature) = &answer.signature {
        parts[0]["thoughtSignature"] = json!(signature);
    }
    let usage = answer.usage;
    let mut last = candidate(parts.into());
    last["candidates"][0]["finishReason"] =
        json!(if answer.cut_off { "MAX_TOKENS" } else { answer.finish_reason.as_deref().unwrap_or("STOP") });
    last["usageMetadata"] = json!({
        "promptTokenCount": usage.input,
        "cachedContentTokenCount": usage.cache_read,
        "candidatesTokenCount": usage.output - usage.reasoning,
        "thoughtsTokenCount": usage.reasoning,
        "totalTokenCount": usage.input + usage.output,
    });
    frames.push(Frame::data(&last));
    frames
}

pub fn error(refusal: &Refusal) -> (u16, Value) {
    let Refusal { model, input, output, .. } = *refusal;
    let invalid = |message| (400, "INVALID_ARGUMENT", message, json!([]));
    let exhausted = |quota: &str, seconds: u32| {
        let details = json!([
            {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]},
            {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": format!("{seconds}s")},
        ]);
        let message = "You exceeded your current quota, please check your plan and billing details.";
        (429, "RESOURCE_EXHAUSTED", message.to_owned(), details)
    };
    let (code, status, message, details) = match &refusal.fault {
        Fault::Overflow { limit } => invalid(format!(
            "The input token count ({input}) exceeds the maximum number of tokens allowed ({limit})."
        )),
        Fault::OverflowWithoutLimit => {
            invalid("The input token count exceeds the maximum number of tokens allowed.".into())
        }
        Fault::OutputLimit { limit } => invalid(format!(
            "Unable to submit request because it has a maxOutputTokens value of {output} but the supported range \
             is from 1 (inclusive) to {} (exclusive).",
            limit + 1
        )),
        Fault::PerMinuteCap { limit } => {
            (429, "RESOURCE_EXHAUSTED", openai_errors::per_minute_cap(refusal, *limit), json!([]))
        }
        Fault::RateLimit { retry_after_seconds } => {
            exhausted("GenerateRequestsPerMinutePerProjectPerModel", *retry_after_seconds)
        }
        Fault::Quota => exhausted("GenerateRequestsPerDayPerProjectPerModel", 30),
        Fault::Key => {
            let details =
                json!([{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]);
            (400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.".into(), details)
        }
        Fault::UnknownModel => {
            (404, "NOT_FOUND", format!("models/{model} is not found for API version v1beta"), json!([]))
        }
        Fault::ServerDown | Fault::NotInPlan | Fault::Raw { .. } => {
            (503, "UNAVAILABLE", "The model is overloaded. Please try again later.".into(), json!([]))
        }
        Fault::Invalid(reason) => invalid(reason.clone()),
    };
    (code, json!({"error": {"code": code, "message": message, "status": status, "details": details}}))
}
