//! What the app is told of a chat. Nothing here writes.

pub mod citations;
mod cited_files;
pub mod contents;
pub mod describe;
pub mod files;
pub mod meter;
mod steps;
pub mod ties;
pub mod timeline;
