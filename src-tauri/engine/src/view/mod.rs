//! What the app is told of a chat. Nothing here writes.

pub mod citations;
pub mod contents;
pub mod describe;
pub mod meter;
pub mod timeline;
