//! Refusals in the words of OpenAI, and of llama-server.

use serde_json::{Value, json};

use super::Refusal;
use crate::Fault;

pub fn llama_overflow(input: u32, limit: u32) -> Value {
    let message = format!(
        "request ({input} tokens) exceeds the available context size ({limit} tokens), try increasing it"
    );
    let kind = "exceed_context_size_error";
    json!({"error": {"code": 400, "message": message, "type": kind, "n_prompt_tokens": input, "n_ctx": limit}})
}

pub fn per_minute_cap(refusal: &Refusal, limit: u32) -> String {
    format!(
        "Request too large for {} on tokens per min (TPM): Limit {limit}, Requested {}. \
         The input or output tokens must be reduced in order to run successfully.",
        refusal.model,
        refusal.input + refusal.output
    )
}

pub fn error(refusal: &Refusal) -> (u16, Value) {
    const INVALID: &str = "invalid_request_error";
    let Refusal { model, input, output, .. } = *refusal;
    let overflow = |message| (400, INVALID, Some("context_length_exceeded"), message);
    let (status, kind, code, message) = match &refusal.fault {
        Fault::Overflow { limit } if refusal.llama_server => return (400, llama_overflow(input, *limit)),
        Fault::Overflow { limit } if input <= *limit && input + output > *limit => overflow(format!(
            "This model's maximum context length is {limit} tokens. However, you requested {} tokens ({input} in \
             the messages, {output} in the completion). Please reduce the length of the messages or completion.",
            input + output
        )),
        Fault::Overflow { limit } => overflow(format!(
            "This model's maximum context length is {limit} tokens. However, your messages resulted in {input} \
             tokens. Please reduce the length of the messages."
        )),
        Fault::OverflowWithoutLimit => {
            overflow("Please reduce the length of the messages or completion.".into())
        }
        Fault::OutputLimit { limit } => {
            let message = format!(
                "max_tokens is too large: {output}. This model supports at most {limit} completion tokens, \
                 whereas you provided {output}."
            );
            (400, INVALID, None, message)
        }
        Fault::PerMinuteCap { limit } => {
            (429, "tokens", Some("rate_limit_exceeded"), per_minute_cap(refusal, *limit))
        }
        Fault::RateLimit { retry_after_seconds } => {
            let message = format!(
                "Rate limit reached for {model} on tokens per min (TPM): Limit 30000, Used 29000, Requested 2000. \
                 Please try again in {retry_after_seconds}s."
            );
            (429, "tokens", Some("rate_limit_exceeded"), message)
        }
        Fault::Quota => {
            let message = "You exceeded your current quota, please check your plan and billing details.";
            (429, "insufficient_quota", Some("insufficient_quota"), message.into())
        }
        Fault::Key => (401, INVALID, Some("invalid_api_key"), "Incorrect API key provided.".into()),
        Fault::UnknownModel => {
            let message = format!("The model `{model}` does not exist or you do not have access to it.");
            (404, INVALID, Some("model_not_found"), message)
        }
        Fault::ServerDown | Fault::NotInPlan | Fault::Raw { .. } => {
            (503, "server_error", None, "The server is overloaded or not ready yet.".into())
        }
        Fault::Invalid(reason) => (400, INVALID, None, reason.clone()),
    };
    (status, json!({"error": {"message": message, "type": kind, "param": null, "code": code}}))
}
