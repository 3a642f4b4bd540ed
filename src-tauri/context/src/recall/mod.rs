//! Brings back, word for word, what has left the context and bears on the new message.

mod allowance;
mod breadth;
mod cues;
mod excerpt;
mod excerpts;
mod forms;
mod named_pages;
mod passages;
mod query;
mod question;
mod ranking;
mod repeats;
mod rows;
mod signs;
mod versions;
mod vocabulary;
mod when;
mod wishes;
mod words;

pub use allowance::{Allowance, Reader};
pub use breadth::Breadth;
pub use excerpt::{Elsewhere, Excerpt};
pub use excerpts::Excerpts;
pub use forms::{Languages, forms};
pub use named_pages::NamedPages;
pub use passages::{Citation, Passage, Quote, is_long, passages};
pub use query::{Term, best_matches, terms};
pub use question::{Question, evidence_of_meaning};
pub use ranking::{Address, Hit, Matches, Scores, neighbours, rank};
pub use rows::Rows;
pub use signs::{BLOCK_BITS, Shortlist, add_signs};
pub use versions::{MOST_COMPARED, Original, best_long_texts, newest_first};
pub use vocabulary::Vocabulary;
pub use when::When;
pub use wishes::Wishes;
pub use words::{folded, words};
