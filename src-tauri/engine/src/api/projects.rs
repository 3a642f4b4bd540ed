use serde::Serialize;
use throughline_context::{SessionId, Walls};
use ts_rs::TS;

use super::session::SessionSummary;
use super::timeline::AttachmentView;
use super::tools::Switches;

/// Its chats are those of the list that name it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProjectView {
    pub summary: SessionSummary,
    pub instructions: String,
    pub notes: String,
    /// Oldest first.
    pub files: Vec<ProjectFile>,
    pub walls: Walls,
    /// For its chats that have no choice of their own.
    pub switches: Switches,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProjectFile {
    /// For `read_file`, and for `shelve_session`, which takes it to the trash.
    pub session: SessionId,
    pub attachment: AttachmentView,
}
