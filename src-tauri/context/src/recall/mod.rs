//! Brings back, word for word, what has left the context and bears on the new message.

mod excerpts;
mod forms;
mod passages;
mod query;
mod ranking;
mod vocabulary;
mod words;

pub use excerpts::Excerpts;
pub use forms::{Languages, forms};
pub use passages::{Citation, Passage, Quote, passages};
pub use query::{Term, terms};
pub use ranking::{Hit, Matches, date_factor, is_telling, rank, score};
pub use vocabulary::Vocabulary;
pub use words::{folded, words};
