//! Streams as real servers send them, tidy or not.

use serde_json::{Value, json};
use throughline_context::{ErrorClass, ProviderCause, StopReason, Usage};
use throughline_providers::Protocol;

use crate::canned::{Canned, ok};
use crate::{Heard, endpoint, hear, hello};

pub async fn served(protocol: Protocol, stream: String) -> Heard {
    let paths =
        ["/chat/completions", "/responses", "/v1/messages", "/v1beta/models/strict:streamGenerateContent"];
    let server = Canned::start(paths.map(|path| (path, ok(&stream))).into()).await;
    hear(&endpoint(protocol, None, &server.address), &hello()).await
}

pub fn sse(events: impl IntoIterator<Item = Value>) -> String {
    events.into_iter().map(|event| format!("data: {event}\n\n")).collect()
}

pub fn delta(delta: Value) -> Value {
    json!({ "choices": [{ "delta": delta }] })
}

async fn chat(chunks: impl IntoIterator<Item = Value>) -> Heard {
    served(Protocol::Chat, sse(chunks) + "data: [DONE]\n\n").await
}

#[tokio::test]
async fn comments_line_endings_and_split_events_make_no_difference() {
    let stream = "\u{feff}: processing\r\n\r\nevent: chunk\r\nid: 1\r\ndata:{\"choices\":[{\"delta\":\r\ndata: {\"content\":\"a: b\"}}]}\r\n\r\n\
        data: {\"novel\":true,\"error\":null}\n\ndata:\n\ndata: [DONE]";
    let heard = served(Protocol::Chat, stream.into()).await;
    assert_eq!((heard.text.as_str(), heard.finished), ("a: b", Some(StopReason::Complete)));
}

#[tokio::test]
async fn leading_think_tags_are_reasoning_however_they_are_split() {
    for (written, reasoning, text) in [
        ("\n<think>2 < 3, für wahr</think>\n\nYes <think>", "2 < 3, für wahr", "Yes <think>"),
        ("<think>never closed</th", "never closed</th", ""),
        ("<thin ice", "", "<thin ice"),
        (" <", "", " <"),
        ("Hm, `a` < b.\n</think>\n\nYes </think>", "Hm, `a` < b.\n", "Yes </think>"),
        ("Hm</think>Yes", "Hm", "Yes"),
        ("</think>Yes", "", "Yes"),
        ("It ends in </think>, like so.", "", "It ends in </think>, like so."),
        ("Write `</think>`.", "", "Write `</think>`."),
        ("So:\n```\n</think>\n```", "", "So:\n```\n</think>\n```"),
        ("So:\n<think>\nHm.\n</think>\nYes", "", "So:\n<think>\nHm.\n</think>\nYes"),
    ] {
        let letters: Vec<char> = written.chars().collect();
        for size in [1, 2, 5, 100] {
            let heard =
                chat(letters.chunks(size).map(|piece| delta(json!({ "content": String::from_iter(piece) }))))
                    .await;
            assert_eq!((heard.reasoning.as_str(), heard.text.as_str()), (reasoning, text));
        }
    }
}

/// Reading the opening again for each chunk would take hours.
#[tokio::test]
async fn a_long_blank_opening_is_read_once() {
    let piece = |text: &str| sse([delta(json!({ "content": text }))]);
    let spaces = " ".repeat(8_000_000);
    let stream = piece(&spaces) + &piece("\n").repeat(100_000) + &piece("Yes.") + "data: [DONE]\n\n";
    let heard = served(Protocol::Chat, stream).await;
    assert!(heard.text == spaces + &"\n".repeat(100_000) + "Yes.");
}

#[tokio::test]
async fn reasoning_is_read_under_each_of_its_names() {
    let parts =
        json!([{ "type": "thinking", "thinking": [{ "text": "c" }] }, { "type": "text", "text": "Done." }]);
    let deltas = [
        json!({ "reasoning_content": "a", "reasoning": "a" }),
        json!({ "reasoning": "b" }),
        json!({ "content": parts }),
    ];
    let heard = chat(deltas.map(delta)).await;
    assert_eq!((heard.reasoning.as_str(), heard.text.as_str()), ("abc", "Done."));
}

#[tokio::test]
async fn call_fragments_are_joined_whatever_their_indexes() {
    let calls = async |fragments: Value| {
        let chunks =
            fragments.as_array().unwrap().iter().map(|fragment| delta(json!({ "tool_calls": [fragment] })));
        let calls = chat(chunks).await.calls;
        assert!(calls.len() == 2 && calls[0].id != calls[1].id && !calls[0].id.is_empty(), "{calls:?}");
        calls.into_iter().map(|call| call.name + &call.arguments).collect::<Vec<_>>()
    };
    let interleaved = json!([
        { "index": 0, "function": { "name": "f", "arguments": "{\"a\"" } },
        { "index": 1, "function": { "name": "g" } },
        { "index": 0, "function": { "name": "f", "arguments": ":1}" } },
    ]);
    let unnumbered = json!([
        { "id": "x", "function": { "name": "f", "arguments": { "a": 1 } } },
        { "id": "y", "function": { "name": "g", "arguments": "" } },
    ]);
    let resumed = json!([
        { "index": 0, "id": "x", "function": { "name": "f", "arguments": "{\"a\"" } },
        { "index": 0, "id": "y", "function": { "name": "g" } },
        { "index": 0, "id": "x", "function": { "name": "f", "arguments": ":1}" } },
    ]);
    for fragments in [interleaved, unnumbered, resumed] {
        assert_eq!(calls(fragments).await, ["f{\"a\":1}", "g{}"]);
    }
}

#[tokio::test]
async fn a_cut_off_call_is_not_made() {
    let call = delta(
        json!({ "tool_calls": [{ "index": 0, "id": "x", "function": { "name": "f", "arguments": "{\"a" } }] }),
    );
    let heard = chat([call, json!({ "choices": [{ "finish_reason": "length" }] })]).await;
    assert_eq!((heard.calls.len(), heard.finished), (0, Some(StopReason::CutOff)));
}

#[tokio::test]
async fn a_response_that_fills_its_limit_is_cut_off_whatever_it_is_called() {
    let limit = hello().max_output_tokens;
    for (written, reason) in [(limit - 1, StopReason::Complete), (limit, StopReason::CutOff)] {
        let last =
            json!({ "type": "response.completed", "response": { "usage": { "output_tokens": written } } });
        assert_eq!(served(Protocol::Responses, sse([last])).await.finished, Some(reason));
    }
}

#[tokio::test]
async fn openrouters_reasoning_details_are_put_together() {
    let detail = |fields: Value| delta(json!({ "reasoning_details": [fields] }));
    let heard = chat([
        detail(json!({ "type": "reasoning.text", "index": 0, "text": "Let me " })),
        detail(json!({ "type": "reasoning.text", "index": 0, "text": "see.", "signature": "c2ln" })),
        delta(json!({ "tool_calls": [{ "index": 0, "id": "x", "function": { "name": "f" } }] })),
    ])
    .await;
    let whole = json!([{ "type": "reasoning.text", "index": 0, "text": "Let me see.", "signature": "c2ln" }]);
    assert_eq!(heard.signed.unwrap()["reasoning_details"], whole);
}

#[tokio::test]
async fn usage_always_holds_cached_and_reasoning_tokens() {
    let expected = Usage { input_tokens: 100, cache_read_tokens: 60, output_tokens: 9, ..Usage::default() };
    let details = json!({ "cached_tokens": 60 });
    for chunk in [
        json!({ "usage": { "prompt_tokens": 100, "completion_tokens": 9, "prompt_cache_hit_tokens": 60 } }),
        json!({ "usage": { "prompt_tokens": 100, "completion_tokens": 2, "total_tokens": 109, "prompt_tokens_details": details } }),
        json!({ "x_groq": { "usage": { "prompt_tokens": 100, "completion_tokens": 9, "prompt_tokens_details": details } } }),
        json!({ "timings": { "prompt_n": 40, "cache_n": 60, "predicted_n": 9 } }),
    ] {
        assert_eq!(chat([chunk]).await.usage, expected);
    }
    let first = json!({ "input_tokens": 10, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 30, "output_tokens": 1 });
    let anthropic = sse([
        json!({ "type": "message_start", "message": { "usage": first } }),
        json!({ "type": "message_delta", "usage": { "input_tokens": null, "output_tokens": 9 } }),
        json!({ "type": "message_stop" }),
    ]);
    assert_eq!(
        served(Protocol::Anthropic, anthropic).await.usage,
        Usage { cache_write_tokens: 30, ..expected }
    );
    let figures = json!({ "promptTokenCount": 100, "cachedContentTokenCount": 60, "candidatesTokenCount": 2, "thoughtsTokenCount": 7 });
    let gemini =
        sse([json!({ "candidates": [{ "finishReason": "STOP" }] }), json!({ "usageMetadata": figures })]);
    assert_eq!(served(Protocol::Gemini, gemini).await.usage, expected);
}

#[tokio::test]
async fn reading_progress_is_passed_on() {
    assert_eq!(
        chat([json!({ "prompt_progress": { "processed": 512, "total": 1800 } })]).await.progress,
        [(512, 1800)]
    );
}

#[tokio::test]
async fn an_error_under_a_success_status_is_classed() {
    let error = json!({ "error": { "message": "This model's maximum context length is 4096 tokens." } });
    let old_llama =
        json!({ "code": 400, "message": "the request exceeds the available context size", "n_ctx": 4096 });
    for stream in
        [sse([error.clone()]), error.to_string(), format!("{error:#}"), format!("error: {old_llama}\n\n")]
    {
        let error = served(Protocol::Chat, stream).await.error.unwrap();
        assert_eq!((error.class, error.context_limit), (ErrorClass::Overflow, Some(4096)));
    }
}

#[tokio::test]
async fn a_filtered_reply_is_not_passed_off_as_whole() {
    let heard = chat([
        delta(json!({ "content": "So" })),
        json!({ "choices": [{ "finish_reason": "content_filter" }] }),
    ])
    .await;
    assert_eq!((heard.text.as_str(), heard.error.unwrap().class), ("So", ErrorClass::Rejected));
    let blocked =
        served(Protocol::Gemini, sse([json!({ "promptFeedback": { "blockReason": "SAFETY" } })])).await;
    assert_eq!(blocked.error.unwrap().class, ErrorClass::Rejected);
}

#[tokio::test]
async fn a_garbled_or_endless_event_breaks_the_stream() {
    for rest in ["data: {\"choices\": [{\"del\n\ndata: [DONE]\n\n".to_owned(), "x".repeat(17 << 20)] {
        let is_endless = rest.len() > 100;
        let heard = served(Protocol::Chat, sse([delta(json!({ "content": "So" }))]) + &rest).await;
        let error = heard.error.unwrap();
        assert_eq!((heard.text.as_str(), error.class), ("So", ErrorClass::BrokenStream));
        assert_eq!(matches!(error.cause, ProviderCause::TooMuchData { .. }), is_endless);
    }
}

#[tokio::test]
async fn a_web_page_is_called_a_wrong_address() {
    let heard = served(Protocol::Chat, "<!doctype html>\n<p>Welcome".into()).await;
    assert!(heard.error.unwrap().to_string().contains("Check the address"));
}
