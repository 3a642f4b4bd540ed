//! A document as the model is given it, a page at a time.

use std::ops::Range;

use throughline_context::{Attachment, AttachmentContent, SessionId, headings_in};

use crate::api::{Cause, FileText, Result, Spot};
use crate::ground::storage::Storage;
use crate::next::drafts::{attachment, can_read_again};

/// Several screens.
const STRETCH_BYTES: usize = 24_000;
/// What is shown above a passage that lies deep in a long page.
const LEAD_BYTES: usize = 4_000;
/// A stretch grows to hold its passage, as far as it can still be laid out at once.
const LONGEST_BYTES: usize = 200_000;

pub struct Files {
    pub storage: Storage,
}

impl Files {
    pub async fn read_file(&self, session: SessionId, id: String, spot: Spot) -> Result<FileText> {
        let file = attachment(&self.storage, &self.storage.session(&session)?, &id)?;
        let AttachmentContent::Document { text, pages } = &file.content else {
            return Err(Cause::AttachmentGone.into());
        };
        let document = Document { file: &file, text, pages };
        let (shown, marked) = document.shown_at(spot);
        let headings =
            file.table_around(shown.start as u32).and_then(|table| text.get(table.start as usize..));
        let from = |byte: usize| Spot::From { byte: byte as u32 };
        Ok(FileText {
            name: file.name.clone(),
            blob: file.blob.clone(),
            left_out: file.all_left_out(),
            can_read_again: can_read_again(&file),
            page: file.page_at(marked.start as u32, pages, text.len() as u32).map(|it| it.label),
            page_count: pages.len() as u32,
            headings: headings.map(|table| headings_in(table).to_owned()),
            before: text[shown.start..marked.start].to_owned(),
            marked: text[marked.clone()].to_owned(),
            after: text[marked.end..shown.end].to_owned(),
            previous: (shown.start > 0).then(|| from(document.start_above(shown.start, STRETCH_BYTES))),
            next: (shown.end < text.len()).then(|| from(shown.end)),
        })
    }
}

struct Document<'a> {
    file: &'a Attachment,
    text: &'a str,
    pages: &'a [u32],
}

impl Document<'_> {
    /// What to show, and what to mark within that.
    fn shown_at(&self, spot: Spot) -> (Range<usize>, Range<usize>) {
        let within = |byte: u32| self.text.floor_char_boundary(byte as usize);
        let start = match spot {
            Spot::From { byte } => within(byte),
            Spot::Page { number } => {
                let page = self.pages.get(number.saturating_sub(1) as usize).or(self.pages.last());
                within(page.copied().unwrap_or(0))
            }
            Spot::Passage { start, end } => {
                let cited = self.text.get(within(start)..within(end)).unwrap_or("");
                let first = within(start) + cited.len() - cited.trim_start().len();
                let last = self.text.floor_char_boundary(first + cited.trim().len().min(LONGEST_BYTES));
                let mut start = self.page_around(first).start;
                if first - start > STRETCH_BYTES / 2 {
                    start = self.start_above(first, LEAD_BYTES);
                }
                return (start..self.end_from(start).max(last), first..last);
            }
        };
        (start..self.end_from(start), start..start)
    }

    /// All of the text, where there are no pages.
    fn page_around(&self, byte: usize) -> Range<usize> {
        let Some(page) = self.file.page_at(byte as u32, self.pages, self.text.len() as u32) else {
            return 0..self.text.len();
        };
        let within = |byte: u32| self.text.floor_char_boundary(byte as usize);
        // What comes before the first page goes with it.
        let start = if page.label.number == 1 { 0 } else { within(page.bytes.start) };
        start..within(page.bytes.end)
    }

    fn end_from(&self, start: usize) -> usize {
        let page_end = self.page_around(start).end;
        let most = self.text.floor_char_boundary(start + STRETCH_BYTES);
        if page_end <= most {
            return page_end;
        }
        self.text[start..most].rfind('\n').map_or(most, |at| start + at + 1)
    }

    /// The start of a line at most `bytes` above `end`, on the page that leads up to it.
    fn start_above(&self, end: usize, bytes: usize) -> usize {
        let page_start = self.page_around(end - 1).start;
        let least = self.text.ceil_char_boundary(end.saturating_sub(bytes));
        if least <= page_start {
            return page_start;
        }
        let line = self.text[least..end].trim_end().find('\n');
        line.map_or(least, |at| least + at + 1)
    }
}
