//! How a document's text is divided into pages and tables.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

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

impl PageLabel {
    /// The line with which it starts: `[Page 12]`, `[Slide 3]`, `[Sheet 2: Budget]`.
    pub fn mark(&self) -> String {
        let kind = match self.kind {
            PageKind::Page => "Page",
            PageKind::Slide => "Slide",
            PageKind::Sheet => "Sheet",
        };
        match &self.name {
            Some(name) => format!("[{kind} {}: {name}]", self.number),
            None => format!("[{kind} {}]", self.number),
        }
    }
}
