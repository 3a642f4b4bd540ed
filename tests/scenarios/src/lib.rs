//! Drives the real engine and the real command line against a server that records what it is sent.
//!
//! Every call blocks, so a scenario reads from top to bottom.

mod app;
mod chat;
mod chat_models;
mod cli;
mod embedding_hub;
mod folder;
mod host;
mod hub;
mod real_server;
mod setup;
mod tap;
pub mod text;
mod tools;
mod web;

use std::time::{Duration, Instant};

pub use app::{App, Pending};
pub use chat::{Chat, Divider, Entry};
pub use cli::Process;
pub use embedding_hub::EmbeddingHub;
pub use folder::Folder;
pub use host::Host;
pub use real_server::RealServer;
pub use setup::Setup;
pub use tools::Connector;
pub use web::Web;

/// Long, because tests share a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// Asks until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    const LONGEST_WAIT: Duration = Duration::from_secs(90);
    let start = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(start.elapsed() < LONGEST_WAIT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2) + start.elapsed() / 50);
    }
}

#[track_caller]
pub fn number(value: &serde_json::Value) -> u32 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is not a count")) as u32
}

#[track_caller]
pub fn string(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

#[track_caller]
pub fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}
