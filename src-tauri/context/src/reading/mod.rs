//! Reading everything to answer one question: the notes that its passes leave, and the request that answers from them.
//! The passes themselves are a fold's, in `fold::inquiry`.

pub(crate) mod answering;
pub(crate) mod lines;
pub(crate) mod marks;
pub(crate) mod notes;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use marks::with_real_marks;
pub use notes::Notes;

use crate::recall::Citation;

/// What was read for a reply, and what was not.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ReadingReport {
    /// Fewer than `of` by the messages that damage has cost, and those that hold only files that were not seen.
    pub read: u32,
    /// The messages that may be read: neither excluded nor above a fresh start.
    pub of: u32,
    pub excluded: u32,
    pub released: u32,
    /// The other chats and the project's files that were read too, and those that a wall kept out.
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<_>", optional)]
    pub other_chats: u32,
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<_>", optional)]
    pub project_files: u32,
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<_>", optional)]
    pub walled_off: u32,
    /// Pictures that the model could not be shown, and files that are known only by name.
    pub files_unseen: u32,
    /// Pages that are scanned and that it could not be shown, or that are damaged.
    pub pages_unseen: u32,
    /// Passes whose notes reached the output limit.
    pub steps_cut_off: u32,
    /// Notes that did not fit the answer's request as they were written.
    pub notes_condensed: u32,
    /// So many of the reply's first citations are what the notes rest on. `[#1]` in its text is the first.
    pub sources: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl ReadingReport {
    /// Whether all that may be read was, and every note reached the answer.
    pub fn is_whole(&self) -> bool {
        self.read == self.of
            && self.files_unseen + self.pages_unseen + self.steps_cut_off + self.notes_condensed == 0
            && self.walled_off == 0
    }
}

/// What a finished reading hands to the answer.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Findings {
    pub text: String,
    /// In the order of their marks.
    pub sources: Vec<Citation>,
    pub reading: ReadingReport,
}
