//! Brings back, word for word, what has left the context and bears on the new message.

mod excerpts;
mod passages;
mod query;
mod ranking;
mod when;

pub use excerpts::Excerpts;
pub use passages::{Citation, Passage, Quote, indexable, passages, without_index_marks};
pub use query::{Term, terms};
pub use ranking::{Hit, Matches, date_factor, is_telling, rank, score};
pub use when::When;
