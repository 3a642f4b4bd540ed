//! The paths of the five protocols, all at one address.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::exchange::{check_key, count, generate, refuse};
use crate::state::{self, Shared};
use crate::{Fault, Model, Protocol, Purpose, Record, listing};

const GEMINI_MODEL: &str = "/v1beta/models/";

fn protocol_of(path: &str, headers: &HeaderMap, spoken: &[Protocol]) -> Protocol {
    let listing = path.starts_with("/v1/models");
    if path.starts_with("/api/") {
        Protocol::Ollama
    } else if path.starts_with("/v1beta/") {
        Protocol::Gemini
    } else if path.starts_with("/v1/messages") || (listing && headers.contains_key("anthropic-version")) {
        Protocol::Anthropic
    } else if path.starts_with("/v1/responses") || (listing && !spoken.contains(&Protocol::OpenaiChat)) {
        Protocol::OpenaiResponses
    } else {
        Protocol::OpenaiChat
    }
}

fn key_of(protocol: Protocol, headers: &HeaderMap) -> Option<String> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let bearer = header("authorization").and_then(|value| value.strip_prefix("Bearer "));
    let key = match protocol {
        Protocol::Anthropic => header("x-api-key").or(bearer),
        Protocol::Gemini => header("x-goog-api-key"),
        _ => bearer,
    };
    key.map(str::to_owned)
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "404 page not found").into_response()
}

pub(crate) async fn serve(
    State(shared): State<Arc<Shared>>,
    Query(query): Query<HashMap<String, String>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let config = shared.lock().config.clone();
    let path = uri.path();
    let protocol = protocol_of(path, &headers, &config.protocols);
    let body: Value = serde_json::from_slice(&body).unwrap_or_default();
    let (model, action) = match path.strip_prefix(GEMINI_MODEL) {
        Some(rest) => rest.rsplit_once(':').unwrap_or((rest, "")),
        None => (path.strip_prefix("/v1/models/").or(body["model"].as_str()).unwrap_or(""), ""),
    };
    let (model, key) = (model.to_owned(), key_of(protocol, &headers));
    let record = Record { protocol, path: path.into(), model, key, body, ..Record::default() };
    let counted = |field: &'static str| {
        move |record: &Record| Json(json!({field: record.input_tokens})).into_response()
    };
    let refused = |record, reason: &str| {
        shared.record(record, |_, record| refuse(&config, record, Fault::Invalid(reason.into())))
    };

    let posted = method == Method::POST && config.protocols.contains(&protocol);
    let counts = posted && config.count_endpoints;
    match (path, action) {
        ("/v1/messages", _) if posted && !headers.contains_key("anthropic-version") => {
            refused(record, "anthropic-version: header is required")
        }
        (_, "streamGenerateContent") if posted && query.get("alt").is_none_or(|alt| alt != "sse") => {
            refused(record, "this server streams only with alt=sse")
        }
        ("/v1/chat/completions" | "/v1/responses" | "/v1/messages" | "/api/chat", _)
        | (_, "streamGenerateContent")
            if posted =>
        {
            generate(&shared, record)
        }
        ("/v1/responses/input_tokens" | "/v1/messages/count_tokens", _) if counts => {
            count(&shared, record, counted("input_tokens"))
        }
        ("/v1/chat/completions/input_tokens", _) if counts && config.llama_server => {
            count(&shared, record, counted("input_tokens"))
        }
        (_, "countTokens") if counts => count(&shared, record, counted("totalTokens")),
        _ => shared.record(Record { purpose: Purpose::Listing, ..record }, |state, record| {
            if !config.protocols.contains(&protocol) {
                return not_found();
            }
            match check_key(&config, record).and_then(|()| describe(state, record, query.get("pageToken"))) {
                Ok(answer) => answer.map_or_else(not_found, |answer| Json(answer).into_response()),
                Err(fault) => refuse(&config, record, fault),
            }
        }),
    }
}

fn describe(state: &state::State, record: &Record, page: Option<&String>) -> Result<Option<Value>, Fault> {
    let config = &state.config;
    let model = || -> Result<&Model, Fault> { config.model(&record.model).ok_or(Fault::UnknownModel) };
    Ok(Some(match (record.protocol, record.path.as_str()) {
        _ if !config.lists_models => return Ok(None),
        (Protocol::Anthropic, "/v1/models") => listing::anthropic_models(config),
        (Protocol::Anthropic, path) if path.starts_with("/v1/models/") => listing::anthropic_model(model()?),
        (_, "/v1/models") => listing::openai_models(config),
        (_, "/props") if config.llama_server => {
            listing::llama_props(config.models.first().ok_or(Fault::UnknownModel)?)
        }
        (_, "/health") if config.llama_server => json!({"status": "ok"}),
        (_, "/v1beta/models") => listing::gemini_models(config, page),
        (_, path) if path.starts_with(GEMINI_MODEL) && !path.contains(':') => listing::gemini_model(model()?),
        (_, "/api/version") => json!({"version": "0.24.0"}),
        (_, "/api/tags") => listing::ollama_tags(config),
        (_, "/api/ps") => listing::ollama_loaded(state),
        (_, "/api/show") => listing::ollama_show(model()?),
        _ => return Ok(None),
    }))
}
