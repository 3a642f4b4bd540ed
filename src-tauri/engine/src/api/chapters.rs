use serde::Serialize;
use throughline_context::{EntryId, Timestamp};
use ts_rs::TS;

/// Positions `start..end` of the active branch.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ChapterView {
    pub start: u32,
    pub end: u32,
    /// Its last entry, for `edit_chapter`.
    pub last: EntryId,
    /// Where a jump to it lands.
    pub position: u32,
    pub began_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    /// The person's own words. Empty where they said nothing in it.
    pub heading: String,
    /// Empty for none.
    pub note: String,
    pub edited: bool,
    /// The note was written from a message that is now excluded, so no request holds it.
    pub withheld: bool,
    /// It is above a fresh start.
    pub released: bool,
}
