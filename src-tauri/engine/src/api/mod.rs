//! The whole API, as types. `ui/src/api/types.ts` is generated from it.

mod activity;
mod cause;
mod chapters;
mod citations;
mod event;
mod facts;
mod failure;
mod files;
mod library;
mod meaning;
mod memory;
mod projects;
mod request;
mod session;
mod ties;
mod timeline;
mod tools;

pub use activity::*;
pub use cause::*;
pub use chapters::*;
pub use citations::*;
pub use event::*;
pub use facts::*;
pub use failure::*;
pub use files::*;
pub use library::*;
pub use meaning::*;
pub use memory::*;
pub use projects::*;
pub(crate) use request::{Need, for_each_request};
pub use request::{Replies, Request};
pub use session::*;
pub use throughline_connectors::ConnectorError;
pub use throughline_context::recall::{Citation, Wishes};
pub use throughline_context::{
    Action, ChatKind, ChatOptions, CheckpointId, CheckpointKind, EntryId, FactId, LeftOut, MessageState,
    PinId, ReadingReport, Role, SessionId, StepEnd, Walls,
};
pub use throughline_models::SettingsProblem;
pub use throughline_store::{Backup, BackupReason, Hold, Loss, Lost, QueuedId, Repair, Shelf};
pub use ties::*;
pub use timeline::*;
pub use tools::*;
