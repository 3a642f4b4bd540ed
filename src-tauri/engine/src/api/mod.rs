//! The whole API. `ui/src/api/types.ts` is generated from it.

mod event;
mod failure;
mod library;
mod memory;
mod request;
mod session;
mod timeline;

pub use event::*;
pub use failure::*;
pub use library::*;
pub use memory::*;
pub use request::*;
pub use session::*;
pub use throughline_context::{
    ChatOptions, CheckpointId, CheckpointKind, EntryId, MessageState, PinId, Role, SessionId,
};
pub use throughline_models::SettingsProblem;
pub use throughline_store::Shelf;
pub use timeline::*;
