//! Any response, read as any protocol, ends as a finished reply or as an error.

use std::sync::{LazyLock, Mutex};

use futures::StreamExt;
use throughline_context::{Prompt, ReplyEvent};
use throughline_providers::{Endpoint, Protocol, Target};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

static RESPONSE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// The address is that of a loopback server which answers everything with `RESPONSE`.
static SERVER: LazyLock<(Runtime, String)> = LazyLock::new(|| {
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let answer = async |_request: String| RESPONSE.lock().unwrap().clone();
    runtime.spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
    (runtime, address)
});

pub fn check(bytes: &[u8]) -> bool {
    *RESPONSE.lock().unwrap() = bytes.to_vec();
    let (runtime, address) = &*SERVER;
    [Protocol::Chat, Protocol::Responses, Protocol::Anthropic, Protocol::Gemini, Protocol::Ollama]
        .map(|protocol| runtime.block_on(finishes(protocol, address)))
        .contains(&true)
}

async fn finishes(protocol: Protocol, address: &str) -> bool {
    let endpoint = Endpoint::new(protocol, None, Some(address)).unwrap();
    let target = Target { id: "model".into(), loaded_window: 4096, ..Target::default() };
    let mut events = endpoint.stream(&target, &Prompt::single(String::new(), "Hello".into(), 100));
    loop {
        match events.next().await.expect("the stream ended without saying how") {
            Ok(ReplyEvent::Finished(_)) => return true,
            Ok(ReplyEvent::Waiting { .. }) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}
