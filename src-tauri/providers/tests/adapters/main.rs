mod bodies;
mod canned;
mod framing;
mod listings;
mod protocols;
mod refusals;
mod streams;
mod transport;

use futures::StreamExt;
use serde_json::{Value, json};
use throughline_context::{
    Prompt, PromptMessage, ProviderError, ReplyEvent, Role, StopReason, ToolAnswer, ToolCall, ToolSpec, Usage,
};
use throughline_providers::{Endpoint, Protocol, Service, Target};

fn endpoint(protocol: Protocol, preset: Option<&str>, address: &str) -> Endpoint {
    Endpoint::new(protocol, preset.map(|id| Service::named(id).unwrap()), Some(address)).unwrap()
}

fn target() -> Target {
    Target { id: "strict".into(), loaded_window: 8192, ..Target::default() }
}

fn hello() -> Prompt {
    Prompt::single("Be brief.".into(), "Hello".into(), 200)
}

fn look_up() -> ToolSpec {
    let parameters = json!({ "type": "object", "properties": { "word": { "type": "string" } } });
    ToolSpec { name: "look_up".into(), description: "Looks a word up.".into(), parameters }
}

fn said(role: Role, text: &str) -> PromptMessage {
    PromptMessage { role, text: text.into(), ..PromptMessage::default() }
}

fn result_of(call: &ToolCall) -> PromptMessage {
    let answers = Some(ToolAnswer { call_id: call.id.clone(), name: call.name.clone() });
    PromptMessage { answers, ..said(Role::Tool, "A kind of heron.") }
}

/// A whole stream, gathered.
#[derive(Debug, Default)]
struct Heard {
    text: String,
    reasoning: String,
    calls: Vec<ToolCall>,
    signed: Option<Value>,
    usage: Usage,
    waits: Vec<u64>,
    progress: Vec<(u32, u32)>,
    finished: Option<StopReason>,
    error: Option<ProviderError>,
}

async fn hear(endpoint: &Endpoint, prompt: &Prompt) -> Heard {
    let mut heard = Heard::default();
    let mut events = endpoint.stream(&target(), prompt);
    while let Some(event) = events.next().await {
        assert!(heard.finished.is_none() && heard.error.is_none(), "{event:?} came after the end");
        match event {
            Ok(ReplyEvent::Text(text)) => heard.text += &text,
            Ok(ReplyEvent::Reasoning(text)) => heard.reasoning += &text,
            Ok(ReplyEvent::ToolCall(call)) => heard.calls.push(call),
            Ok(ReplyEvent::ProviderData(data)) => heard.signed = Some(data),
            Ok(ReplyEvent::Usage(usage)) => heard.usage = usage,
            Ok(ReplyEvent::Waiting { milliseconds, .. }) => heard.waits.push(milliseconds),
            Ok(ReplyEvent::Reading { done, total }) => heard.progress.push((done, total)),
            Ok(ReplyEvent::TextWasReasoning) => heard.reasoning += &std::mem::take(&mut heard.text),
            Ok(
                ReplyEvent::Conceded(_)
                | ReplyEvent::CappedByMinute { .. }
                | ReplyEvent::CappedByBalance { .. },
            ) => {}
            Ok(ReplyEvent::Finished(reason)) => heard.finished = Some(reason),
            Err(error) => heard.error = Some(error),
        }
    }
    assert!(heard.finished.is_some() || heard.error.is_some(), "the stream did not say how it ended");
    heard
}
