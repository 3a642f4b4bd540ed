//! What must hold for any input to each parser that we wrote.

mod conversion;
mod document;
mod error_body;
mod import;
mod search;
mod stream;

/// Included by path, since its own crate would bring llama.cpp along.
#[path = "../../src-tauri/local-model/src/convert/mod.rs"]
#[allow(dead_code)]
mod convert;

/// Panics at a broken promise, and otherwise says whether the parser made something of the input.
pub type Check = fn(&[u8]) -> bool;

/// Each name is a folder in `seeds`.
pub const CHECKS: [(&str, Check); 6] = [
    ("conversion", conversion::check),
    ("document", document::check),
    ("error_body", error_body::check),
    ("import", import::check),
    ("search", search::check),
    ("stream", stream::check),
];
