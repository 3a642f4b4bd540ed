//! What each protocol says of its models.

use serde_json::{Value, json};

use crate::state::State;
use crate::{Config, Model};

/// llama-server also reports the trained window, which a client must not take for the loaded one.
const TRAINED_WINDOW: u32 = 1_048_576;

pub(crate) fn openai_models(config: &Config) -> Value {
    let model = |model: &Model| {
        let mut entry = json!({"id": model.id, "object": "model", "created": 1_700_000_000});
        entry["shutdown_date"] = json!(model.shutdown_date);
        if config.llama_server {
            entry["owned_by"] = json!("llamacpp");
            entry["meta"] = json!({"n_ctx_train": TRAINED_WINDOW});
        } else if let Some(window) = model.listed_window() {
            // A client may rightly trust vLLM never to cut.
            entry["owned_by"] = json!(if config.cut_silently { "system" } else { "vllm" });
            entry["max_model_len"] = json!(window);
        } else {
            entry["owned_by"] = json!("system");
        }
        entry
    };
    json!({"object": "list", "data": config.models.iter().map(model).collect::<Value>()})
}

pub(crate) fn llama_props(model: &Model) -> Value {
    json!({
        "default_generation_settings": {"n_ctx": model.listed_window()},
        "total_slots": 1,
        "model_alias": model.id,
        "modalities": {"vision": model.vision, "audio": false},
        "chat_template_caps": {"supports_tools": model.tools, "supports_tool_calls": model.tools},
    })
}

pub(crate) fn anthropic_model(model: &Model) -> Value {
    json!({
        "type": "model",
        "id": model.id,
        "display_name": model.id,
        "created_at": "2026-01-01T00:00:00Z",
        "max_input_tokens": model.listed_window(),
        "max_tokens": model.max_output_tokens,
        "capabilities": {"image_input": {"supported": model.vision}, "thinking": {"supported": model.reasons}},
    })
}

pub(crate) fn anthropic_models(config: &Config) -> Value {
    json!({"data": config.models.iter().map(anthropic_model).collect::<Value>(), "has_more": false})
}

pub(crate) fn gemini_model(model: &Model) -> Value {
    json!({
        "name": format!("models/{}", model.id),
        "displayName": model.id,
        "inputTokenLimit": model.listed_window(),
        "outputTokenLimit": model.max_output_tokens.unwrap_or(8192),
        "supportedGenerationMethods": ["generateContent", "countTokens"],
        "thinking": model.reasons,
    })
}

/// One model a page, so that a client must follow the pages.
pub(crate) fn gemini_models(config: &Config, page_token: Option<&String>) -> Value {
    let page = page_token.and_then(|token| token.parse().ok()).unwrap_or(0);
    let mut answer =
        json!({"models": config.models.get(page).map(gemini_model).into_iter().collect::<Value>()});
    if page + 1 < config.models.len() {
        answer["nextPageToken"] = json!((page + 1).to_string());
    }
    answer
}

fn ollama_entry(id: &str) -> Value {
    json!({
        "name": id,
        "model": id,
        "modified_at": "2026-01-01T00:00:00Z",
        "size": 1_000_000,
        "digest": "0".repeat(64),
        "details": {"format": "gguf", "family": "llama", "parameter_size": "1M", "quantization_level": "F16"},
    })
}

pub(crate) fn ollama_tags(config: &Config) -> Value {
    json!({"models": config.models.iter().map(|model| with_host(model, ollama_entry(&model.id))).collect::<Value>()})
}

fn with_host(model: &Model, mut description: Value) -> Value {
    if model.relayed {
        description["remote_host"] = json!("https://relay.invalid");
    }
    description
}

pub(crate) fn ollama_loaded(state: &State) -> Value {
    let loaded = state.loaded.iter().map(|(id, window)| {
        let mut entry = ollama_entry(id);
        entry["context_length"] = json!(window);
        entry
    });
    json!({"models": loaded.collect::<Value>()})
}

/// The model is so small that any computer holds its whole window.
pub(crate) fn ollama_show(model: &Model) -> Value {
    let able =
        [("completion", true), ("tools", model.tools), ("vision", model.vision), ("thinking", model.reasons)];
    let shown = json!({
        "details": ollama_entry(&model.id)["details"],
        "capabilities": able.iter().filter(|(_, able)| *able).map(|(name, _)| *name).collect::<Value>(),
        "model_info": {
            "general.architecture": "llama",
            "llama.context_length": model.listed_window(),
            "llama.block_count": 1,
            "llama.embedding_length": 16,
            "llama.attention.head_count": 1,
            "llama.attention.head_count_kv": 1,
        },
    });
    with_host(model, shown)
}
