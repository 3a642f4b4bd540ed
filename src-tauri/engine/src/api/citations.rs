use serde::Serialize;
use throughline_context::chapters::LineKind;
use throughline_context::recall::Citation;
use throughline_context::{Action, EntryId, PageLabel, Role, SessionId, Timestamp};
use ts_rs::TS;

use super::ties::ChatLink;

/// A citation, as a list shows it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Recalled {
    /// The chat that it is in.
    pub session: SessionId,
    /// Present where that is another than the one that cites it.
    pub elsewhere: Option<ChatLink>,
    /// It has been deleted for good, or was not imported. No other field then says anything.
    pub gone: bool,
    #[serde(flatten)]
    pub citation: Citation,
    /// Null where the message is not on the active branch.
    pub position: Option<u32>,
    pub role: Role,
    /// What brought it, where it is a result.
    pub action: Option<Action>,
    pub created_at: Option<Timestamp>,
    /// The document that the passage is in, or the first that a whole message brings along.
    pub file: Option<String>,
    /// For `read_file`, where a passage of that document is cited.
    pub file_id: Option<String>,
    /// The page on which the passage starts.
    pub page: Option<PageLabel>,
    /// It holds some of a table's rows, and not all.
    pub some_rows: bool,
    /// The first words of what is cited.
    pub opening: String,
    /// It is all of the message, of its text or of the document.
    pub whole: bool,
    /// The whole message has pictures, and recall brings only their names.
    pub pictures_unseen: bool,
    /// Present where a chapter is cited. The opening of a note is as it now stands.
    pub chapter: Option<LineKind>,
}

/// Where cited words are in a message's text, in UTF-16 units as the app counts them.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Located {
    pub start: u32,
    pub end: u32,
}

/// How much of a wanted message a request holds, or why it holds none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Whole,
    Part,
    NoRoom,
    /// The person has also left out all or part of it.
    LeftOut,
    Excluded,
    /// It is above a fresh start.
    Released,
    OtherBranch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Wanted {
    pub entry: EntryId,
    pub fate: Fate,
}
