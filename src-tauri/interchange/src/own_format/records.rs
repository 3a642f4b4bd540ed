//! The shapes in the file. Programs read them, so they only grow.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use throughline_context::{ChatOptions, CitationRecord, Ending, Epoch, NoteRecord, Source, Ties, Timestamp};

pub const NAME: &str = "throughline";
pub const VERSION: u64 = 1;

/// Files are records of their own, just before their chat, so that no record grows with their number.
#[derive(Serialize, Deserialize)]
pub struct File<'a> {
    pub sha256: Cow<'a, str>,
    pub base64: String,
}

/// What a chat's first record holds beside its lists.
#[derive(Serialize, Deserialize)]
pub struct Head<'a> {
    pub source: Cow<'a, Source>,
    pub title: Cow<'a, str>,
    pub created_at: Option<Timestamp>,
    pub updated_at: Option<Timestamp>,
    pub model: Option<String>,
    pub options: Cow<'a, ChatOptions>,
    #[serde(default)]
    pub pinned: bool,
    #[serde(default)]
    pub archived: bool,
    #[serde(default, skip_serializing_if = "Ties::is_empty")]
    pub ties: Ties,
}

/// What each further record of a large chat holds beside its lists.
#[derive(Serialize, Deserialize)]
pub struct Continuation<'a> {
    pub continues: Cow<'a, Source>,
    /// The chat's first record is part 1.
    pub part: u64,
}

/// A stretch of the text of a record that one message, summary or note makes too large.
#[derive(Serialize, Deserialize)]
pub struct Piece<'a> {
    pub piece_of: Cow<'a, Source>,
    pub offset: usize,
    pub total: usize,
    pub json: Cow<'a, str>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry<'a, Message> {
    pub id: Cow<'a, str>,
    pub parent: Option<usize>,
    pub message: Message,
    pub created_at: Option<Timestamp>,
    pub model: Option<String>,
    pub ending: Ending,
    pub excluded: bool,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub citations: Cow<'a, [CitationRecord]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub chapters: Cow<'a, [NoteRecord]>,
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint<'a> {
    pub anchor: usize,
    pub created_at: Option<Timestamp>,
    pub epoch: Cow<'a, Epoch>,
    #[serde(default)]
    pub edited: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pin {
    Entry(usize),
    Note(String),
}
