//! Chats, turns and compaction, behind one `Request` enum and one `Event` enum.
//!
//! Each folder uses only those below it: door, view, turn, tools, library, memory, next, ground, api.

pub mod api;
mod door;
mod ground;
mod library;
mod memory;
mod next;
mod tools;
mod turn;
mod view;

pub use door::engine::{Engine, EngineOptions};
pub use ground::logging::start_logging;
pub use throughline_interchange::serve_if_reader;
