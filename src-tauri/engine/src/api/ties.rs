//! What a chat draws on, and lines for "About me".

use serde::Serialize;
use throughline_context::recall::Citation;
use throughline_context::{ChatKind, FactId, SessionId, Timestamp, Walls};
use throughline_store::Shelf;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ChatLink {
    pub id: SessionId,
    pub title: String,
    pub kind: ChatKind,
    pub shelf: Shelf,
    pub walls: Walls,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct TiesView {
    pub walls: Walls,
    pub project: Option<ChatLink>,
    /// The chat that it continues.
    pub parent: Option<ChatLink>,
    /// That was deleted for good, or was not imported with it.
    pub parent_is_gone: bool,
    pub continuations: Vec<ChatLink>,
    /// By its own choice, or else by the settings.
    pub across_chats: bool,
    /// It has other chats to draw on, and no wall of its own against that.
    pub may_draw: bool,
    /// It then draws on nothing without `walls.past_fresh_start`.
    pub had_fresh_start: bool,
    /// All its turns went to models on this computer, so it is recalled to no other without `walls.may_leave`.
    pub only_here: bool,
}

/// How many others a chat would draw on with its own model, and how many a wall keeps from it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReachView {
    pub parents: u32,
    pub project_chats: u32,
    pub project_files: u32,
    pub other_chats: u32,
    pub private: u32,
    pub only_here: u32,
    /// The nearest and newest of those last.
    pub kept_here: Vec<ChatLink>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Suggestions {
    /// Best first. None is from a private chat.
    pub lines: Vec<Suggestion>,
    /// The embedding model is here. Without it, no new fact is found.
    pub can_find: bool,
    /// These have yet to be read for facts.
    pub unread_chats: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Suggestion {
    pub session: SessionId,
    pub title: String,
    pub fact: FactId,
    pub text: String,
    pub said_at: Option<Timestamp>,
    pub citation: Citation,
}
