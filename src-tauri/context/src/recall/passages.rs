//! What goes into the search index.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::render::break_before;
use crate::{EntryId, Message};

/// About 200 tokens: small enough that several fit in the smallest window.
const PASSAGE_BYTES: usize = 800;
/// The index parts words at it, and nobody types it.
const WORD_BREAK: char = '\u{2063}';

/// Bytes `start..end` of a message's text (source 0), or of its attachment `source - 1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Passage {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Passage {
    pub fn text<'a>(&self, message: &'a Message) -> &'a str {
        let source = sources(message).nth(self.source as usize).unwrap_or("");
        source.get(self.start as usize..self.end as usize).unwrap_or("")
    }
}

/// A passage with its text.
#[derive(Debug, Clone, PartialEq)]
pub struct Quote {
    pub passage: Passage,
    pub text: String,
    /// The length of the text that it is taken from.
    pub source_bytes: u32,
}

/// What a reply was reminded of, or a tool's result quotes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Citation {
    pub entry: EntryId,
    /// None for the whole of it.
    pub passage: Option<Passage>,
}

fn sources(message: &Message) -> impl Iterator<Item = &str> {
    let documents = message.attachments.iter().map(|attachment| attachment.text().unwrap_or(""));
    std::iter::once(message.text.as_str()).chain(documents)
}

pub fn passages(message: &Message) -> impl Iterator<Item = Passage> {
    sources(message).zip(0..).flat_map(|(text, source)| {
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = &text[start..];
            // A short remainder would be a passage with no context of its own.
            let length = if rest.len() <= PASSAGE_BYTES * 5 / 4 {
                rest.len()
            } else {
                break_before(rest, PASSAGE_BYTES)
            };
            start += length;
            (length > 0).then(|| Passage { source, start: (start - length) as u32, end: start as u32 })
        })
    })
}

/// Scripts that put no spaces between words, and Korean, whose particles join the word before.
pub(super) fn is_unspaced(character: char) -> bool {
    matches!(u32::from(character),
        0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3005..=0x3007 | 0x3040..=0x30FF | 0x3400..=0x9FFF
        | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x2_0000..=0x3_FFFF)
}

/// Makes each character of an unspaced script a word, in the index and in queries alike.
pub fn indexable(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_unspaced) {
        return Cow::Borrowed(text);
    }
    let mut parted = String::with_capacity(text.len() * 2);
    for character in text.chars() {
        if is_unspaced(character) {
            if !parted.ends_with(WORD_BREAK) {
                parted.push(WORD_BREAK);
            }
            parted.extend([character, WORD_BREAK]);
        } else {
            parted.push(character);
        }
    }
    Cow::Owned(parted)
}

pub fn without_index_marks(text: &str) -> String {
    text.replace(WORD_BREAK, "")
}
