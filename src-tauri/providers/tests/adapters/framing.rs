//! Liberal about framing, and strict about endings.

use serde_json::{Value, json};
use throughline_context::{ErrorClass, StopReason};
use throughline_providers::Protocol::{self, *};

use crate::canned::{Canned, ok};
use crate::streams::{delta, served, sse};
use crate::{endpoint, hear, hello};

fn says(text: &str) -> String {
    sse([delta(json!({ "content": text }))])
}

fn finish(reason: &str) -> String {
    sse([json!({ "choices": [{ "delta": {}, "finish_reason": reason }] })])
}

async fn assert_whole(protocol: Protocol, stream: String) {
    let heard = served(protocol, stream.clone()).await;
    let got = (heard.text.as_str(), heard.finished, heard.waits.len());
    assert_eq!(got, ("Hi 😀", Some(StopReason::Complete), 0), "{stream}");
}

#[tokio::test]
async fn harmless_extras_make_no_difference() {
    let with = |extra: &str| says("Hi") + extra + &says(" 😀") + &finish("stop") + extra;
    for extra in [
        "",
        "data: ping\n\n",
        "keep alive\n",
        "data: [PING]\n\n",
        "x-note: 1\n",
        "data: null\n\n",
        "data: {}\n\n",
    ] {
        assert_whole(Chat, with(extra)).await;
    }
    for fields in [
        json!({ "code": 0, "message": "success" }),
        json!({ "code": 200, "message": "OK" }),
        json!({ "error": {} }),
        json!({ "error": { "code": 0, "message": "" } }),
        json!({ "base_resp": { "status_code": 0, "status_msg": "" } }),
        json!({ "choices": [{ "delta": {}, "message": { "content": "Hi" } }] }),
    ] {
        assert_whole(Chat, with(&sse([fields]))).await;
    }
}

#[tokio::test]
async fn a_character_may_be_split_between_events() {
    let halves = says("Hi A").replace('A', r"\ud83d") + &says("B").replace('B', r"\uDE00") + &finish("stop");
    assert_whole(Chat, halves).await;
    let stray = says("A and B").replace('A', r"\ude00").replace('B', r"\\ud83d") + &finish("stop");
    assert_eq!(served(Chat, stray).await.text, "\u{fffd} and \\ud83d");

    let event = |bytes: &[u8]| [br#"data: {"choices":[{"delta":{"content":""#, bytes, b"\"}}]}\n\n"].concat();
    let bytes =
        ["Hi 😀".as_bytes().chunks(1).flat_map(event).collect(), finish("stop").into_bytes()].concat();
    let server = Canned::start(vec![("/chat/completions", [ok("").into_bytes(), bytes].concat())]).await;
    assert_eq!(hear(&endpoint(Chat, None, &server.address), &hello()).await.text, "Hi 😀");
}

#[tokio::test]
async fn an_answer_that_is_not_streamed_is_a_reply() {
    let text = "Hi 😀";
    let output = json!([{ "type": "message", "content": [{ "type": "output_text", "text": text }] }]);
    let candidate =
        json!({ "candidates": [{ "content": { "parts": [{ "text": text }] }, "finishReason": "STOP" }] });
    for (protocol, whole) in [
        (Chat, json!({ "choices": [{ "message": { "content": text }, "finish_reason": "stop" }] })),
        (Chat, json!({ "choices": [{ "message": { "content": text } }] })),
        (Responses, json!({ "status": "completed", "output": output, "error": null })),
        (Responses, json!({ "type": "response.completed", "response": { "output": output } })),
        (
            Anthropic,
            json!({ "type": "message", "content": [{ "type": "text", "text": text }], "stop_reason": "end_turn" }),
        ),
        (Gemini, json!([candidate])),
    ] {
        assert_whole(protocol, whole.to_string()).await;
        assert_whole(protocol, format!("\n\n{whole:#}")).await;
    }
    let call =
        |word: &str| json!({ "function": { "name": "f", "arguments": json!({ "word": word }).to_string() } });
    let calling = json!({ "choices": [{ "message": { "tool_calls": [call("a"), call("b")] }, "finish_reason": "tool_calls" }] });
    assert_eq!(served(Chat, calling.to_string()).await.calls.len(), 2);
}

#[tokio::test]
async fn only_a_known_good_ending_is_complete() {
    let anthropic = |reason: &str| -> Vec<Value> {
        vec![
            json!({ "type": "content_block_start", "content_block": { "type": "text", "text": "So" } }),
            json!({ "type": "message_delta", "delta": { "stop_reason": reason } }),
        ]
    };
    for (reason, finished) in [
        ("end_turn", Some(StopReason::Complete)),
        ("STOP", Some(StopReason::Complete)),
        ("model_context_window_exceeded", Some(StopReason::CutOff)),
        ("network_error", None),
        ("sensitive", None),
    ] {
        let chat = says("So") + &finish(reason) + &finish("stop") + "data: [DONE]\n\n";
        assert_eq!(served(Chat, chat).await.finished, finished, "{reason}");
        assert_eq!(served(Anthropic, sse(anthropic(reason))).await.finished, finished, "{reason}");
    }
    let failed = json!({ "type": "response.completed", "response": { "status": "cancelled" } });
    let begun = json!({ "type": "response.output_text.delta", "delta": "So" });
    assert_eq!(served(Responses, sse([begun, failed])).await.finished, None);
    for ending in ["", "data: Internal Server Error\n\ndata: [DONE]\n\n"] {
        assert_eq!(served(Chat, says("So") + ending).await.finished, None, "{ending}");
    }
    let status = sse([json!({ "base_resp": { "status_code": 1008, "status_msg": "insufficient balance" } })]);
    assert_eq!(served(Chat, status).await.error.unwrap().class, ErrorClass::Quota);
}
