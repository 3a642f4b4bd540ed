use serde::{Deserialize, Serialize};
use throughline_context::{LeftOut, PageLabel, SessionId};
use ts_rs::TS;

/// A place in a document. Bytes are of its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Spot {
    From { byte: u32 },
    Page { number: u32 },
    Passage { start: u32, end: u32 },
}

/// One page of what the model is given for a document, or a stretch where that is long or there are no pages.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FileText {
    pub name: String,
    pub blob: Option<String>,
    pub left_out: Vec<LeftOut>,
    pub can_read_again: bool,
    pub page: Option<PageLabel>,
    pub page_count: u32,
    /// Of the table that the stretch begins within.
    pub headings: Option<String>,
    /// The text, parted where the passage that was asked for starts and ends.
    pub before: String,
    pub marked: String,
    pub after: String,
    pub previous: Option<Spot>,
    pub next: Option<Spot>,
}

/// A page that a reply was reminded of, or a passage of a file without pages.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CitedFile {
    /// For `read_file`. It may be another chat's.
    pub session: SessionId,
    pub id: String,
    pub name: String,
    pub page: Option<PageLabel>,
    pub spot: Spot,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct UnseenPages {
    /// The file's.
    pub name: String,
    pub pages: Vec<u32>,
}
