//! What all five adapters must do, judged by the strict provider.

use std::time::Duration;

use futures::StreamExt;
use serde_json::json;
use strict_provider::{Config, Fault, Model, Progress, Protocol as Spoken, Reply, StrictProvider, Verdict};
use throughline_context::{ErrorClass, Image, PromptMessage, ReplyEvent, Role, StopReason, ToolCall};
use throughline_providers::{Endpoint, Key, Protocol};

use crate::{endpoint, hear, hello, look_up, result_of, said, target};

const KEY: &str = "test-key-4711";

async fn on_each(model: Model, check: impl AsyncFn(&StrictProvider, &Endpoint)) {
    for (ours, theirs) in [
        (Protocol::Chat, Spoken::OpenaiChat),
        (Protocol::Responses, Spoken::OpenaiResponses),
        (Protocol::Anthropic, Spoken::Anthropic),
        (Protocol::Gemini, Spoken::Gemini),
        (Protocol::Ollama, Spoken::Ollama),
    ] {
        println!("{ours:?}");
        let config = Config { models: vec![model.clone()], api_key: Some(KEY.into()), ..Config::default() };
        let server = StrictProvider::start(config);
        let mut endpoint = endpoint(ours, None, &server.base_url(theirs));
        endpoint.key = Some(Key::new(KEY).unwrap());
        check(&server, &endpoint).await;
    }
}

#[tokio::test]
async fn a_reply_streams_with_its_usage_and_the_previewed_body_is_the_one_sent() {
    on_each(Model::default(), async |server, endpoint| {
        server.script(Reply::text("Grüße, 世界 <b>!"));
        let mut prompt = hello();
        prompt.messages[0].images.push(Image {
            name: "b.png".into(),
            blob: "b".into(),
            media_type: "image/png".into(),
            bytes: vec![1, 2],
        });
        let heard = hear(endpoint, &prompt).await;
        let record = server.journal().remove(0);
        assert_eq!(
            (heard.text.as_str(), heard.finished),
            ("Grüße, 世界 <b>!", Some(StopReason::Complete)),
            "{heard:?}"
        );
        assert_eq!(
            (heard.usage.input_tokens, heard.usage.output_tokens),
            (record.usage.input, record.usage.output)
        );
        assert_eq!(record.body, endpoint.request_body(&target(), &prompt));
        assert!(record.body.to_string().contains("AQI="), "the picture was not sent");
    })
    .await;
}

#[tokio::test]
async fn signed_reasoning_goes_back_with_a_tool_result() {
    on_each(Model { reasons: true, ..Model::default() }, async |server, endpoint| {
        server.script(Reply {
            text: Some("Let me see.".into()),
            ..Reply::calling("look_up", json!({ "word": "bittern" }))
        });
        let mut prompt = hello();
        prompt.tools.push(look_up());
        let heard = hear(endpoint, &prompt).await;
        let [call] = &heard.calls[..] else { panic!("{heard:?}") };
        assert_eq!((call.name.as_str(), call.arguments.as_str()), ("look_up", r#"{"word":"bittern"}"#));
        assert_eq!(heard.signed.is_some(), !matches!(endpoint.protocol, Protocol::Chat | Protocol::Ollama));

        prompt.messages.push(PromptMessage {
            tool_calls: heard.calls.clone(),
            reasoning: heard.reasoning,
            provider_data: heard.signed,
            ..said(Role::Assistant, &heard.text)
        });
        prompt.messages.push(result_of(call));
        prompt.stable_messages = 2;
        let heard = hear(endpoint, &prompt).await;
        assert_eq!(heard.error, None);
        assert_eq!(heard.signed, None, "a plain reply needs no signature");
    })
    .await;
}

#[tokio::test]
async fn another_vendors_tool_traffic_is_accepted() {
    on_each(Model::default(), async |server, endpoint| {
        let mut prompt = hello();
        prompt.tools.push(look_up());
        for (id, arguments) in [("functions.web:0", "not json"), ("call_0", ""), ("call_0", "[1]")] {
            let call = ToolCall { id: id.into(), name: "web.run".into(), arguments: arguments.into() };
            let provider_data = None;
            prompt.messages.push(PromptMessage {
                tool_calls: vec![call.clone()],
                provider_data,
                ..said(Role::Assistant, "")
            });
            prompt.messages.push(result_of(&call));
        }
        prompt.messages.push(said(Role::User, "Never mind."));
        assert_eq!(hear(endpoint, &prompt).await.error, None);
        assert_eq!(server.journal()[0].verdict, Verdict::Accepted);
    })
    .await;
}

#[tokio::test]
async fn a_cut_off_reply_says_so() {
    on_each(Model::default(), async |server, endpoint| {
        server.script(Reply { cut_off: true, ..Reply::text("Half a") });
        assert_eq!(hear(endpoint, &hello()).await.finished, Some(StopReason::CutOff));
    })
    .await;
}

#[tokio::test]
async fn a_failure_after_output_keeps_the_text_and_is_not_retried() {
    on_each(Model::default(), async |server, endpoint| {
        server.script(Reply { break_after: Some(2), ..Reply::text("one two three") });
        server.script(Reply { error_after: Some(2), ..Reply::text("one two three") });
        for class in [ErrorClass::BrokenStream, ErrorClass::ServerDown] {
            let heard = hear(endpoint, &hello()).await;
            assert_eq!((heard.text.trim(), heard.error.map(|error| error.class)), ("one two", Some(class)));
        }
        assert_eq!(server.journal().len(), 2);
    })
    .await;
}

#[tokio::test]
async fn a_failure_before_output_is_retried() {
    on_each(Model::default(), async |server, endpoint| {
        server.script(Reply::failing(Fault::RateLimit { retry_after_seconds: 0 }));
        server.script(Reply::text("At last."));
        let heard = hear(endpoint, &hello()).await;
        assert_eq!((heard.text.as_str(), heard.waits), ("At last.", vec![0]));
    })
    .await;
}

#[tokio::test]
async fn too_long_a_request_is_refused_and_never_cut() {
    on_each(Model::default(), async |server, endpoint| {
        let mut prompt = hello();
        prompt.messages[0].text = "word ".repeat(9000);
        prompt.messages.extend([said(Role::Assistant, "Yes."), said(Role::User, "And?")]);
        assert_eq!(hear(endpoint, &prompt).await.error.unwrap().class, ErrorClass::Overflow);
        assert_eq!(server.journal().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn dropping_the_stream_hangs_up() {
    on_each(Model::default(), async |server, endpoint| {
        server.script(Reply::text("one two three").held_after(1));
        let mut events = endpoint.stream(&target(), &hello());
        while !matches!(events.next().await.unwrap().unwrap(), ReplyEvent::Text(_)) {}
        drop(events);
        let hung_up = async {
            while server.journal()[0].progress != Progress::Abandoned {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(60), hung_up).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn the_window_is_found_and_a_count_equals_the_usage() {
    on_each(Model::new("strict", 4096), async |_, endpoint| {
        assert_eq!(endpoint.list().await.unwrap().models.len(), 1);
        let (service, facts) = endpoint.describe("strict").await.unwrap();
        assert_eq!(facts.window, Some(4096));
        let mut endpoint = endpoint.clone();
        endpoint.service = service;
        if endpoint.protocol == Protocol::Chat || !endpoint.may_count() {
            return;
        }
        let used = hear(&endpoint, &hello()).await.usage.input_tokens;
        assert_eq!(endpoint.count(&target(), &hello()).await, Ok(Some(used)));
    })
    .await;
}
