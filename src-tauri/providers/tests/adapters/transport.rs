//! Addresses, keys, redirects and retries.

use std::time::{Duration, SystemTime};

use serde_json::json;
use throughline_context::{ErrorClass, ProviderCause, ServiceName};
use throughline_providers::{Endpoint, Key, Protocol, Vendor};

use crate::canned::{Canned, answer, ok};
use crate::{Heard, endpoint, hear, hello};

const KEY: &str = "sk-very-secret-4711";
const PATH: &str = "/chat/completions";

async fn ask(routes: Vec<(&'static str, String)>) -> (Heard, Vec<String>) {
    let server = Canned::start(routes).await;
    let mut endpoint = endpoint(Protocol::Chat, None, &server.address);
    endpoint.key = Some(Key::new(&format!(" {KEY}\n")).unwrap());
    (hear(&endpoint, &hello()).await, server.heads())
}

fn done() -> String {
    ok("data: [DONE]\n\n")
}

#[test]
fn an_address_is_taken_as_people_paste_it() {
    for (protocol, pasted, base) in [
        (Protocol::Chat, "http://box:8080/v1/chat/completions/", "http://box:8080/v1"),
        (Protocol::Anthropic, "https://box/v1/messages", "https://box"),
        (Protocol::Gemini, "https://box/v1beta/", "https://box"),
        (Protocol::Ollama, "http://box:11434/v1", "http://box:11434"),
    ] {
        assert_eq!(endpoint(protocol, None, pasted).base_url(), base);
    }
    for refused in ["box:8080", "file:///models", "https://me:secret@box/v1", ""] {
        assert!(Endpoint::new(Protocol::Chat, None, Some(refused)).is_err(), "{refused}");
    }
}

#[test]
fn a_service_is_told_by_its_whole_host() {
    let vendor = |address| endpoint(Protocol::Chat, None, address).service.vendor;
    assert_eq!(vendor("https://api.groq.com/openai/v1"), Vendor::Groq);
    assert_eq!(vendor("https://api.groq.com.example/openai/v1"), Vendor::Other);
    assert_eq!(vendor("http://127.0.0.1:1234/v1"), Vendor::Other);
}

#[test]
fn a_key_that_no_header_can_hold_is_refused() {
    for pasted in ["two words", "line\nbreak", "sk-…abcd", " "] {
        assert_eq!(Key::new(pasted).err().map(|error| error.class), Some(ErrorClass::Key));
    }
}

#[tokio::test]
async fn a_redirect_is_followed_only_within_the_origin() {
    let (heard, heads) =
        ask(vec![(PATH, answer("307 Moved\r\nlocation: /moved", "")), ("/moved", done())]).await;
    assert_eq!(heard.error, None);
    assert!(heads[1].contains(&format!("authorization: Bearer {KEY}\r\n")));

    let elsewhere = Canned::start(vec![(PATH, done())]).await;
    let (heard, _) =
        ask(vec![(PATH, answer(&format!("307 Moved\r\nlocation: {}{PATH}", elsewhere.address), ""))]).await;
    assert_eq!(heard.error.unwrap().cause, ProviderCause::Redirected { service: ServiceName(None) });
    assert_eq!(elsewhere.heads(), [""; 0]);
}

#[tokio::test]
async fn a_key_that_the_server_quotes_is_scrubbed() {
    let body = json!({ "error": { "message": format!("Incorrect API key provided: {KEY}.") } });
    let error = ask(vec![(PATH, answer("401 No", body))]).await.0.error.unwrap();
    assert_eq!((error.class, error.detail.as_str()), (ErrorClass::Key, "Incorrect API key provided: [key]."));
}

#[tokio::test]
async fn the_wait_is_the_one_that_the_server_asks_for() {
    let past = httpdate::fmt_http_date(SystemTime::now() - Duration::from_secs(5));
    let (heard, _) = ask(vec![
        (PATH, answer("429 Slow\r\nretry-after: 9\r\nretry-after-ms: 30", "")),
        (PATH, answer(&format!("429 Slow\r\nretry-after: {past}"), "")),
        (PATH, answer("429 Slow", "Rate limit reached. Please try again in 20ms.")),
        (PATH, done()),
    ])
    .await;
    assert_eq!((heard.waits, heard.error), (vec![30, 0, 20], None));
}

#[tokio::test]
async fn retries_are_few_and_only_where_waiting_can_help() {
    for (status, body, requests) in [
        ("429 Slow\r\nretry-after: 0", "", 4),
        ("503 Busy\r\nretry-after: 0", "", 3),
        ("429 Slow\r\nretry-after: 3600", "", 1),
        ("503 Busy\r\nx-should-retry: false", "", 1),
        ("429 Slow\r\nretry-after: 0", r#"{"error":{"code":"insufficient_quota"}}"#, 1),
        ("500 Oops", "Context size has been exceeded.", 1),
    ] {
        let (heard, heads) = ask(vec![(PATH, answer(status, body))]).await;
        assert_eq!((heads.len(), heard.waits.len()), (requests, requests - 1), "{status} {body}");
    }
}

#[tokio::test]
async fn a_server_that_is_not_running_is_named() {
    // Bound but not listening, so that nothing else can take the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = format!("http://{}", socket.local_addr().unwrap());
    let heard = hear(&endpoint(Protocol::Ollama, None, &address), &hello()).await;
    assert_eq!(heard.waits, [500, 1000]);
    let error = heard.error.unwrap();
    assert!(error.to_string().starts_with(&format!("Ollama could not be reached at {address}.")));
    let cause =
        json!({ "type": "connection_refused", "service": "Ollama", "origin": address, "hosted": false });
    assert_eq!((json!(error.cause), error.detail.as_str()), (cause, ""));
}

#[tokio::test]
async fn a_connection_that_fails_otherwise_keeps_the_systems_words() {
    let server = Canned::start(vec![(PATH, "This is not HTTP.\r\n\r\n")]).await;
    let error = hear(&endpoint(Protocol::Chat, None, &server.address), &hello()).await.error.unwrap();
    assert!(
        matches!(error.cause, ProviderCause::Unreachable { .. }) && !error.detail.is_empty(),
        "{error:?}"
    );
    assert!(error.to_string().starts_with("The server could not be reached"), "{error}");
}
