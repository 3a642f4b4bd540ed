//! Other apps' chats, and our own exports, as `ChatRecord`s.
//!
//! `unpack` opens folders, zips and compressed files; `scanner` cuts each file into JSON values;
//! `dispatch` hands each value to its reader in `formats`; the reader fills a `Draft`, which `tree`
//! turns into a record.

mod barren;
mod dispatch;
mod draft;
mod files;
mod flatten;
mod formats;
mod gathered;
mod leaf;
mod markup;
mod origin;
mod report;
mod scanner;
mod tree;
mod unpack;
mod zstd;

pub use report::Found;
pub use unpack::{import, import_within};
