//! Search, import, export and backups.

use serde::{Deserialize, Serialize};
use throughline_context::{EntryId, Role, SessionId, Timestamp};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SearchHit {
    pub session: SessionId,
    pub title: String,
    pub entry: EntryId,
    pub role: Role,
    pub created_at: Option<Timestamp>,
    pub snippet: Vec<SnippetPiece>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SnippetPiece {
    pub text: String,
    pub matched: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct ImportReport {
    /// Chats that were already here are listed too.
    pub sessions: Vec<ImportedSession>,
    pub skipped: Vec<SkippedItem>,
    pub cancelled: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ImportedSession {
    pub id: SessionId,
    pub title: String,
    pub messages: u32,
    /// How many entries this import added.
    pub added: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SkippedItem {
    pub what: String,
    pub why: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Json,
    Markdown,
    Html,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct EmptiedTrash {
    pub chats: u32,
    /// Backups that still hold one of those chats.
    pub backups: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Backup {
    pub name: String,
    pub created_at: Timestamp,
    pub bytes: u64,
}
