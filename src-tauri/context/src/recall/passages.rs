//! What goes into the search index.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::chapters::LineKind;
use crate::render::break_before;
use crate::{Attachment, AttachmentContent, EntryId, Message};

/// About 200 tokens: small enough that several fit in the smallest window.
const PASSAGE_BYTES: usize = 800;
/// A longer row of a table is parted like prose.
const LONGEST_ROW_BYTES: usize = 4_000;

/// Bytes `start..end` of a message's text (source 0), or of its attachment `source - 1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Passage {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Passage {
    pub fn bytes(&self) -> Range<u32> {
        self.start..self.end
    }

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

/// No message has so many attachments, so these sources stand for chapters. Their ranges are of positions.
const CHAPTER_SOURCES: [(LineKind, u32); 2] = [(LineKind::Note, u32::MAX), (LineKind::Heading, u32::MAX - 1)];

impl Citation {
    /// `entry` is the first that a note tells of, or the one that a heading is taken from.
    pub fn of_chapter(kind: LineKind, entry: EntryId, positions: &Range<u32>) -> Self {
        let (_, source) = CHAPTER_SOURCES[kind as usize];
        Self { entry, passage: Some(Passage { source, start: positions.start, end: positions.end }) }
    }

    pub fn chapter(&self) -> Option<(LineKind, Range<u32>)> {
        let Passage { source, start, end } = self.passage?;
        let (kind, _) = CHAPTER_SOURCES.into_iter().find(|(_, listed)| *listed == source)?;
        Some((kind, start..end))
    }
}

fn sources(message: &Message) -> impl Iterator<Item = &str> {
    let documents = message.attachments.iter().map(|attachment| attachment.text().unwrap_or(""));
    std::iter::once(message.text.as_str()).chain(documents)
}

/// Whether a text has several passages. A short remainder would be one with no context of its own.
pub fn is_long(bytes: u32) -> bool {
    bytes as usize > PASSAGE_BYTES * 5 / 4
}

pub fn passages(message: &Message) -> impl Iterator<Item = Passage> {
    sources(message).zip(0..).flat_map(|(text, source)| {
        let file = message.attachment(source);
        // A result's own text only repeats the start of the document that it keeps.
        let mut start = if source == 0 && message.kept_document().is_some() { text.len() } else { 0 };
        std::iter::from_fn(move || {
            let length = first_length(text, start, file);
            start += length;
            (length > 0).then(|| Passage { source, start: (start - length) as u32, end: start as u32 })
        })
    })
}

/// Of the passage that begins at `start`. It ends with its page, so that a citation names the right one, and with a
/// row, so that cells stand under their headings.
fn first_length(text: &str, start: usize, file: Option<&Attachment>) -> usize {
    let mut rest = &text[start..];
    // A file with no layout was indexed across its pages.
    if let Some(Attachment { content: AttachmentContent::Document { pages, .. }, layout: Some(_), .. }) = file
        && let Some(&next) = pages.get(pages.partition_point(|&page| page as usize <= start))
        && let Some(on_this_page) = text.get(start..next as usize)
        && !on_this_page.is_empty()
    {
        rest = on_this_page;
    }
    if !is_long(rest.len() as u32) {
        return rest.len();
    }
    let length = break_before(rest, PASSAGE_BYTES);
    if rest[..length].ends_with('\n')
        || file.and_then(|it| it.table_around((start + length) as u32)).is_none()
    {
        return length;
    }
    let ahead = &rest[length..rest.floor_char_boundary(LONGEST_ROW_BYTES)];
    let row_end = rest[..length].rfind('\n').or_else(|| ahead.find('\n').map(|at| length + at));
    row_end.map_or(length, |at| at + 1)
}
