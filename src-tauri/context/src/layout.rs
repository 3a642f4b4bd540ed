//! How a document's text is divided into pages and tables.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Attachment;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PageKind {
    #[default]
    Page,
    Slide,
    Sheet,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub page_kind: PageKind,
    /// None, in a file that has no pages.
    pub page_count: u32,
    /// One for each page where they have names, as sheets do. Otherwise empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub page_names: Vec<String>,
    /// In order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<Table>,
}

/// Bytes `start..end` of the text: a line of headings, and then the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub start: u32,
    pub end: u32,
    /// Without the headings.
    pub rows: u32,
}

/// One page, slide or sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PageLabel {
    pub kind: PageKind,
    /// Counted from 1.
    pub number: u32,
    pub name: Option<String>,
}

/// A page, and where it lies in its document's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Page {
    pub label: PageLabel,
    pub bytes: Range<u32>,
}

impl Table {
    /// Longer headings are cut, since they come with every excerpt.
    pub const HEADINGS_BYTES: u32 = 2_000;

    /// Whether `bytes` hold some of it, and not all.
    pub fn is_cut_by(&self, bytes: &Range<u32>) -> bool {
        let overlaps = bytes.start < self.end && self.start < bytes.end;
        overlaps && (self.start < bytes.start || bytes.end < self.end)
    }
}

impl Attachment {
    pub fn tables(&self) -> &[Table] {
        self.layout.as_ref().map_or(&[], |layout| &layout.tables)
    }

    /// The table that a text which starts at `byte` begins within, and so lacks the headings of.
    pub fn table_around(&self, byte: u32) -> Option<&Table> {
        let before = self.tables().partition_point(|table| table.start < byte);
        self.tables()[..before].last().filter(|table| byte < table.end)
    }

    pub fn page_kind(&self) -> PageKind {
        self.layout.as_ref().map_or(PageKind::Page, |layout| layout.page_kind)
    }

    /// `starts` and `length` are those of its text, which need not be at hand.
    pub fn page(&self, number: u32, starts: &[u32], length: u32) -> Option<Page> {
        let index = number.checked_sub(1)? as usize;
        let bytes = *starts.get(index)?..starts.get(index + 1).copied().unwrap_or(length);
        let name = self.layout.as_ref().and_then(|layout| layout.page_names.get(index)).cloned();
        Some(Page { label: PageLabel { kind: self.page_kind(), number, name }, bytes })
    }

    pub fn page_at(&self, byte: u32, starts: &[u32], length: u32) -> Option<Page> {
        self.page(starts.partition_point(|&start| start <= byte).max(1) as u32, starts, length)
    }
}

impl PageLabel {
    /// The line with which it starts: `[Page 12]`, `[Slide 3]`, `[Sheet 2: Budget]`.
    pub fn mark(&self) -> String {
        format!("[{self}]")
    }
}

impl fmt::Display for PageLabel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            PageKind::Page => "Page",
            PageKind::Slide => "Slide",
            PageKind::Sheet => "Sheet",
        };
        match &self.name {
            Some(name) => write!(formatter, "{kind} {}: {name}", self.number),
            None => write!(formatter, "{kind} {}", self.number),
        }
    }
}

/// The first line of a text that starts with a table.
pub fn headings_in(table: &str) -> &str {
    table[..table.floor_char_boundary(Table::HEADINGS_BYTES as usize)].lines().next().unwrap_or("")
}
