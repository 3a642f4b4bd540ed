//! The app's end of the pipe to the built-in model, and what both ends share. It links no llama.cpp.

mod call_format;
mod child;
pub mod computer;
mod embedder;
mod engine;
pub mod protocol;
mod runner;
mod seat;
pub mod shelf;
mod short_list;
mod templates;
mod views;

pub use call_format::CallFormat;
pub use embedder::Embedder;
pub use engine::{LocalEngine, LocalFacts};
pub use runner::LocalError;
pub use views::{DownloadProgress, DownloadStage, LocalModel, LocalModels};
