//! Search, import, export and the trash.

use serde::{Deserialize, Serialize};
use throughline_context::{EntryId, Role, SessionId, Timestamp};
use throughline_interchange::{SkipReason, Skipped};
use ts_rs::TS;

use super::files::Spot;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SearchHit {
    pub session: SessionId,
    /// `session` is then no chat, but a file of this project.
    pub file_of: Option<SessionId>,
    pub title: String,
    pub entry: EntryId,
    pub role: Role,
    pub created_at: Option<Timestamp>,
    pub snippet: Vec<SnippetPiece>,
    /// The stretch of text that the snippet is taken from.
    pub passage: String,
    /// The name of the attached document that holds it.
    pub document: Option<String>,
    /// Where it lies in that.
    pub spot: Option<Spot>,
    /// Revealing it changes the chat's branch.
    pub on_other_branch: bool,
    /// There is a page after this hit's.
    pub more_follow: bool,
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
    /// Those that the export describes, or that its chats belong to.
    pub projects: Vec<ImportedProject>,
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
    /// An earlier import had read it wrongly, or without its files.
    pub mended: bool,
    /// It would have been mended, but a reply or a compaction holds it.
    pub in_use: bool,
    /// The person deleted it, and it stays there.
    pub in_trash: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ImportedProject {
    pub id: SessionId,
    pub name: String,
    /// The export has no name for it, so it has that of one of its chats.
    pub unnamed: bool,
    pub files: u32,
    pub in_trash: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SkippedItem {
    pub thing: Skipped,
    pub reason: SkipReason,
    /// The same two in English, for the command line.
    #[ts(skip)]
    pub what: String,
    #[ts(skip)]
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
    /// Other work was in the way, so their words may linger in the file. The app removes them once it is free.
    pub traces_remain: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Exported {
    pub chats: u32,
    /// Those that could not be read, and are not in the file.
    pub unreadable: Vec<UnreadableChat>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct UnreadableChat {
    pub id: SessionId,
    pub title: String,
}
