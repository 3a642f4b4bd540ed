//! Any number of chats into one file, one chat at a time.

mod file;
mod html;
mod labels;
mod markdown;
mod maths;
mod rendered;
mod transcript;

pub use file::{Export, ExportFormat};
pub use labels::ExportLabels;
