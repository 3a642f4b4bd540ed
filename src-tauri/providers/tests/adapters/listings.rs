//! Finding the real window, counting, and the catalog.

use serde_json::{Value, json};
use throughline_context::ErrorClass;
use throughline_providers::{Endpoint, Facts, LongRates, Protocol, Rates, Service, Vendor};

use crate::canned::{Canned, answer, ok};
use crate::{endpoint, hello, target};

async fn server(protocol: Protocol, preset: Option<&str>, routes: &[(&'static str, Value)]) -> Endpoint {
    let server = Canned::start(routes.iter().map(|(path, body)| (*path, ok(body))).collect()).await;
    endpoint(
        protocol,
        preset,
        &format!("{}{}", server.address, if protocol == Protocol::Chat { "/v1" } else { "" }),
    )
}

async fn described(routes: &[(&'static str, Value)]) -> (Vendor, Option<u32>) {
    let (service, facts) = server(Protocol::Chat, None, routes).await.describe("m").await.unwrap();
    (service.vendor, facts.window)
}

async fn ids(endpoint: &Endpoint) -> Vec<String> {
    endpoint.list().await.unwrap().models.into_iter().map(|model| model.id).collect()
}

fn models(entry: Value) -> (&'static str, Value) {
    ("/v1/models", json!({ "data": [entry] }))
}

#[tokio::test]
async fn the_loaded_window_is_taken_and_never_the_trained_one() {
    let llama = [
        models(json!({ "id": "other.gguf", "meta": { "n_ctx_train": 131_072 } })),
        ("/props", json!({ "default_generation_settings": { "n_ctx": 2048 } })),
    ];
    assert_eq!(described(&llama).await, (Vendor::LlamaServer, Some(2048)));

    let studio = |loaded| {
        let model =
            json!({ "type": "llm", "key": "m", "max_context_length": 131_072, "loaded_instances": loaded });
        [("/api/v1/models", json!({ "models": [model] }))]
    };
    assert_eq!(
        described(&studio(json!([{ "config": { "context_length": 6000 } }]))).await,
        (Vendor::LmStudio, Some(6000))
    );
    assert_eq!(described(&studio(json!([]))).await, (Vendor::LmStudio, None));

    let vllm = [models(json!({ "id": "m", "owned_by": "vllm", "max_model_len": 16_384 }))];
    assert_eq!(described(&vllm).await, (Vendor::Vllm, Some(16_384)));

    let ollama = [
        models(json!({ "id": "m:latest", "owned_by": "library" })),
        ("/api/ps", json!({ "models": [{ "name": "m:latest", "context_length": 4096 }] })),
    ];
    assert_eq!(described(&ollama).await, (Vendor::Ollama, Some(4096)));
    assert_eq!(described(&[models(json!({ "id": "m", "context_length": 0 }))]).await, (Vendor::Other, None));
}

#[tokio::test]
async fn openrouter_gives_the_smaller_window_with_abilities_and_prices() {
    let entry = json!({
        "id": "m",
        "context_length": 200_000,
        "top_provider": { "context_length": 64_000, "max_completion_tokens": 8000 },
        "supported_parameters": ["tools"],
        "architecture": { "input_modalities": ["text"] },
        "pricing": {
            "prompt": "0.000002",
            "completion": "0.000008",
            "overrides": [{ "prompt": "0.000001" }, { "min_prompt_tokens": 32_000, "prompt": "0.000004" }],
        },
    });
    let facts =
        server(Protocol::Chat, Some("openrouter"), &[models(entry)]).await.describe("m").await.unwrap().1;
    let rates = Rates { input: 2.0, output: 8.0, cache_read: None, cache_write: None };
    let expected = Facts {
        window: Some(64_000),
        output_limit: Some(8000),
        tools: Some(true),
        vision: Some(false),
        reasons: Some(false),
        rates: Some(rates),
        long_rates: Some(LongRates { above_tokens: 32_000, rates: Rates { input: 4.0, ..rates } }),
        ..Facts::default()
    };
    assert_eq!(facts, expected);
}

#[tokio::test]
async fn openrouters_public_list_does_not_vouch_for_a_key() {
    let server =
        Canned::start(vec![("/models", ok(json!({ "data": [] }))), ("/key", answer("401 No", ""))]).await;
    let tested = endpoint(Protocol::Chat, Some("openrouter"), &server.address).test().await;
    assert_eq!(tested.unwrap_err().class, ErrorClass::Key);
}

#[tokio::test]
async fn only_chat_models_are_listed_and_the_everyday_one_comes_first() {
    let names = ["x-small", "x-medium-embed", "mistral-medium-latest", "x-large", "x-large-preview", "x-ocr"];
    let entries = names
        .iter()
        .zip(0..)
        .map(|(id, created)| json!({ "id": id, "created": created, "max_context_length": 9000 }));
    let endpoint = server(
        Protocol::Chat,
        Some("mistral"),
        &[("/v1/models", json!({ "data": Value::from_iter(entries) }))],
    )
    .await;
    assert_eq!(ids(&endpoint).await, ["mistral-medium-latest", "x-large", "x-small", "x-large-preview"]);
}

#[tokio::test]
async fn geminis_list_is_read_to_its_last_page() {
    let model = |name, method| json!({ "name": name, "supportedGenerationMethods": [method] });
    let pages = [
        (
            "/v1beta/models?pageSize=1000",
            json!({ "models": [model("models/a", "generateContent")], "nextPageToken": "p&2" }),
        ),
        (
            "/v1beta/models?pageSize=1000&pageToken=p%262",
            json!({ "models": [model("models/b", "generateContent"), model("models/c", "predict")] }),
        ),
    ];
    assert_eq!(ids(&server(Protocol::Gemini, None, &pages).await).await, ["a", "b"]);
}

#[tokio::test]
async fn each_way_of_counting_works_and_a_missing_one_is_no_error() {
    let count = async |protocol, preset, routes: &[_]| {
        server(protocol, preset, routes).await.count(&target(), &hello()).await
    };
    let two_steps =
        [("/apply-template", json!({ "prompt": "Hello" })), ("/tokenize", json!({ "tokens": [1, 2, 3] }))];
    assert_eq!(count(Protocol::Chat, Some("llama-server"), &two_steps).await, Ok(Some(3)));
    let one_step = [("/v1/chat/completions/input_tokens", json!({ "input_tokens": 4 }))];
    assert_eq!(count(Protocol::Chat, Some("llama-server"), &one_step).await, Ok(Some(4)));
    assert_eq!(
        count(Protocol::Chat, Some("vllm"), &[("/tokenize", json!({ "count": 5 }))]).await,
        Ok(Some(5))
    );
    assert_eq!(count(Protocol::Anthropic, None, &[]).await, Ok(None));
}

#[test]
fn the_catalog_knows_hosted_models_and_no_local_ones() {
    let catalog: Value = serde_json::from_str(include_str!("../../catalog/models.json")).unwrap();
    let openai_model = catalog["openai"].as_object().unwrap().keys().next().unwrap();
    for service in Service::presets() {
        if service.is_hosted() {
            let ids = catalog[service.id].as_object().unwrap().keys();
            assert!(ids.len() > 0 && ids.into_iter().all(|id| service.catalog(id).unwrap().window > Some(0)));
        } else {
            assert_eq!(service.catalog(openai_model), None);
        }
    }
}
