//! Each service's departures from its protocol.

use serde_json::{Value, json};
use throughline_context::{Prompt, PromptMessage, Role, Thinking, ToolCall};
use throughline_providers::{Endpoint, Facts, Level, Protocol, Service, Target};

use crate::{hello, result_of, said, target};

fn body(preset: &str, protocol: Protocol, model: &str, prompt: &Prompt) -> Value {
    let endpoint = Endpoint::new(protocol, Service::named(preset), None).unwrap();
    endpoint.request_body(&Target { id: model.into(), ..target() }, prompt)
}

/// A tool round that the person stopped, and their next message.
fn stopped_round() -> Prompt {
    let call =
        ToolCall { id: "toolu_01LongForeignId".into(), name: "look_up".into(), arguments: "{}".into() };
    let reply = PromptMessage {
        tool_calls: vec![call.clone()],
        reasoning: "Hm.".into(),
        ..said(Role::Assistant, "")
    };
    let mut prompt = Prompt { stable_messages: 3, ..hello() };
    prompt.messages.extend([reply, result_of(&call), said(Role::User, "Go on.")]);
    prompt
}

#[test]
fn each_chat_service_gets_the_limit_field_that_it_takes() {
    for (presets, field, other) in [
        (["openai", "openrouter", "groq", "xai"], "max_completion_tokens", "max_tokens"),
        (["mistral", "deepseek", "lm-studio", "llama-server"], "max_tokens", "max_completion_tokens"),
    ] {
        for preset in presets {
            let body = body(preset, Protocol::Chat, "m", &hello());
            assert_eq!(
                (&body[field], body.get(other), body.get("tools")),
                (&json!(200), None, None),
                "{preset}"
            );
        }
    }
}

#[test]
fn nothing_may_be_cut_or_stored_in_silence() {
    let ollama = body("ollama", Protocol::Ollama, "m", &hello());
    assert_eq!(
        [&ollama["truncate"], &ollama["shift"], &ollama["options"]["num_ctx"]],
        [&json!(false), &json!(false), &json!(8192)]
    );
    let router = body("openrouter", Protocol::Chat, "m", &hello());
    assert_eq!(router["plugins"], json!([{ "id": "context-compression", "enabled": false }]));
    let responses = body("openai", Protocol::Responses, "m", &hello());
    assert_eq!([&responses["store"], &responses["truncation"]], [&json!(false), &json!("disabled")]);
}

#[test]
fn mistral_gets_its_own_ids_and_order_and_no_extra_fields() {
    let body = body("mistral", Protocol::Chat, "m", &stopped_round());
    let messages = body["messages"].as_array().unwrap();
    let roles: Vec<_> = messages.iter().map(|message| &message["role"]).collect();
    assert_eq!(roles, ["system", "user", "assistant", "tool", "assistant", "user"]);
    assert_eq!([&messages[2]["tool_calls"][0]["id"], &messages[3]["tool_call_id"]], ["call00000"; 2]);
    assert_eq!((body.get("stream_options"), messages[2].get("reasoning_content")), (None, None));
}

#[test]
fn deepseek_gets_its_reasoning_back() {
    assert_eq!(
        body("deepseek", Protocol::Chat, "m", &stopped_round())["messages"][2]["reasoning_content"],
        "Hm."
    );
}

#[test]
fn the_cache_marker_ends_the_stable_part() {
    let markers = |body: &Value| body.to_string().matches("cache_control").count();
    let anthropic = body("anthropic", Protocol::Anthropic, "m", &stopped_round());
    let marked = &anthropic["messages"][2]["content"][0];
    assert_eq!(
        (&marked["type"], &marked["cache_control"]["type"]),
        (&json!("tool_result"), &json!("ephemeral"))
    );
    assert_eq!(markers(&anthropic), 1);
    assert_eq!(markers(&body("anthropic", Protocol::Anthropic, "m", &hello())), 0);
    assert_eq!(markers(&body("openrouter", Protocol::Chat, "anthropic/claude", &stopped_round())), 1);
    assert_eq!(markers(&body("openrouter", Protocol::Chat, "qwen/qwen3", &stopped_round())), 0);
}

#[test]
fn signed_data_goes_back_only_in_its_own_protocol() {
    let mut prompt = stopped_round();
    prompt.messages[1].provider_data =
        Some(json!({ "gemini_signatures": { "toolu_01LongForeignId": "c2lnbmVk" } }));
    assert_eq!(
        body("gemini", Protocol::Gemini, "m", &prompt)["contents"][1]["parts"][0]["thoughtSignature"],
        "c2lnbmVk"
    );
    for protocol in [Protocol::Chat, Protocol::Responses, Protocol::Anthropic, Protocol::Ollama] {
        assert!(!body("openai", protocol, "m", &prompt).to_string().contains("c2lnbmVk"));
    }
}

#[test]
fn each_service_is_told_how_hard_to_think_in_its_own_words() {
    let usual = Facts { reasons: Some(true), ..Facts::default() };
    let levels = Facts { levels: Some((Level::Low, Level::High)), ..usual };
    let budgeted = Facts { thinks_adaptively: Some(false), ..usual };
    for (preset, facts, place, expected) in [
        ("openai", usual, "/reasoning/effort", json!(["low", null, "high"])),
        ("anthropic", usual, "/output_config/effort", json!(["low", null, "max"])),
        ("anthropic", budgeted, "/thinking/budget_tokens", json!([null, null, 4000])),
        ("openrouter", usual, "/reasoning/effort", json!(["low", null, "high"])),
        ("groq", usual, "/reasoning_effort", json!(["low", null, "high"])),
        ("groq", Facts::default(), "/reasoning_effort", json!([null, null, null])),
        ("mistral", usual, "/reasoning_effort", json!(["none", null, "high"])),
        ("deepseek", usual, "/thinking/type", json!(["disabled", null, null])),
        ("llama-server", usual, "/chat_template_kwargs/enable_thinking", json!([false, null, true])),
        ("ollama", usual, "/think", json!([false, true, true])),
        ("ollama", levels, "/think", json!(["low", true, "high"])),
    ] {
        let service = Service::named(preset).unwrap();
        let endpoint = Endpoint::new(service.protocol, Some(service), None).unwrap();
        let asked = [Thinking::Least, Thinking::Usual, Thinking::Most].map(|thinking| {
            let prompt = Prompt { thinking, max_output_tokens: 8000, ..hello() };
            endpoint.request_body(&Target { facts, ..target() }, &prompt).pointer(place).cloned()
        });
        assert_eq!(json!(asked), expected, "{preset}");
    }
}

#[test]
fn only_gpt_5_6_and_later_get_breakpoints() {
    for (model, marks) in [
        ("gpt-5.6-sol", 1),
        ("gpt-5.10", 1),
        ("gpt-6", 1),
        ("gpt-5.5", 0),
        ("gpt-4o", 0),
        ("gpt-35-turbo", 0),
    ] {
        for protocol in [Protocol::Responses, Protocol::Chat] {
            let body = body("openai", protocol, model, &stopped_round()).to_string();
            assert_eq!(body.matches("prompt_cache_breakpoint").count(), marks, "{model}");
        }
    }
}
