//! A loopback model server for tests. It speaks five protocols, refuses what their real servers
//! refuse, and records each request, so that a test can judge what was sent.
//!
//! It shares no code with the product, and counts with another tokenizer.

mod config;
mod control;
mod exchange;
mod journal;
mod judge;
mod listing;
mod prompt;
mod protocol;
mod routes;
mod rules;
mod script;
mod server;
mod state;
mod stream;
mod tokens;

pub use config::{Config, Model, Rules};
pub use journal::{Progress, Record, Usage, Verdict};
pub use prompt::{Message, Prompt, Purpose, Role, ToolCall};
pub use protocol::Protocol;
pub use script::{Fault, Reply};
pub use server::StrictProvider;
pub use tokens::count_tokens;
