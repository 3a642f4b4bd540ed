use serde::Serialize;
use throughline_context::facts::{FactKind, Placement};
use throughline_context::recall::Citation;
use throughline_context::{FactId, Timestamp};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FactList {
    /// Oldest first, and then those that the person added.
    pub facts: Vec<FactView>,
    /// The embedding model is here. Without it, no new fact is found.
    pub can_find: bool,
    /// The newest messages, which have yet to be read for facts.
    pub unread_messages: u32,
    /// The chat has more than a list holds. Recall finds the others.
    pub has_more: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FactView {
    pub id: FactId,
    pub kind: FactKind,
    pub text: String,
    pub said_at: Option<Timestamp>,
    pub citation: Option<Citation>,
    pub origin: FactOrigin,
    /// What the model is told that it replaced.
    pub was: Option<String>,
    /// Newest first.
    pub history: Vec<FormerFact>,
    /// Null where no model is connected.
    pub placement: Option<Placement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FactOrigin {
    Said,
    Edited,
    Added,
    /// From the chat that this one continues.
    Carried,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FormerFact {
    pub text: String,
    pub said_at: Option<Timestamp>,
    pub citation: Option<Citation>,
}
