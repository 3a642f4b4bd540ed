//! Refusals that only some services make, in their own words.

use serde_json::json;

use crate::{Fault, Model, Record, Role, Rules};

fn refuse(status: u16, message: String) -> Result<(), Fault> {
    Err(Fault::Raw { status, body: json!({"error": {"message": message}}).to_string() })
}

pub(crate) fn check(rules: &Rules, model: &Model, Record { body, prompt, .. }: &Record) -> Result<(), Fault> {
    let images: u32 = prompt.messages.iter().map(|message| message.images).sum();
    let output = prompt.max_output_tokens.unwrap_or(0);
    let mut replies = prompt.messages.iter().filter(|message| message.role == Role::Assistant);
    if rules.most_body_bytes.is_some_and(|most| body.to_string().len() > most) {
        refuse(413, "Request exceeds the maximum allowed number of bytes.".into())
    } else if rules.key_spans_workspaces {
        refuse(
            400,
            "anthropic-workspace-id is required when authenticating with an identity-linked API key".into(),
        )
    } else if !model.in_plan {
        Err(Fault::NotInPlan)
    } else if model.id.ends_with(":batch") {
        refuse(404, "This model is only available through the Batch API.".into())
    } else if model.id.contains("multi-agent") {
        refuse(400, "Multi Agent requests are not allowed on chat completions".into())
    } else if let Some(field) = rules.unknown_fields.iter().find(|field| body.pointer(field).is_some()) {
        refuse(400, format!("Unrecognized request argument supplied: {}", field[1..].replace('/', ".")))
    } else if rules.no_system_role && !prompt.system.is_empty() {
        refuse(400, "System role not supported".into())
    } else if rules.unverified_organization && body["reasoning"]["summary"].is_string() {
        refuse(400, "Your organization must be verified to generate reasoning summaries.".into())
    } else if let Some(most) = rules.most_images.filter(|&most| images > most) {
        refuse(400, format!("Too many images provided. This model supports up to {most} images"))
    } else if let Some(most) = rules.affordable_output.filter(|&most| output > most) {
        refuse(402, format!("You requested up to {output} tokens, but can only afford {most}."))
    } else if rules.demands_reasoning
        && !prompt.tools.is_empty()
        && replies.clone().any(|it| it.reasoning.is_empty())
    {
        refuse(400, "The `reasoning_content` in the thinking mode must be passed back to the API.".into())
    } else if rules.signs_chat_calls && replies.any(|it| !it.tool_calls.is_empty() && it.signature.is_none())
    {
        refuse(400, "Function call is missing a thought_signature in functionCall parts.".into())
    } else {
        Ok(())
    }
}
