//! Running the tools that a model calls.

pub mod history;
mod stretch;
