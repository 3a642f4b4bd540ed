//! What happened, and when. Only notes are stored. The division into chapters and their headings are worked out from
//! the messages, so every chat has them, whoever summarized it and whether or not anyone did.

mod contents;
mod overview;
mod written;

pub use contents::{Chapter, Note, Said, chapters, grid, heading_among, notes_that_hold, step_for};
pub use overview::{Line, LineKind, Overview, best_matching, evenly};
pub use written::{Reading, Written};
