//! What a format's own step learns about a file, beside the copy that it prepares.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use throughline_context::LeftOut;

use super::grid::{Cells, Place};

#[derive(Default)]
pub struct Aside {
    pub headers: Vec<String>,
    pub footers: Vec<String>,
    /// The visible ones, in order.
    pub sheets: Vec<Sheet>,
    pub hidden_sheets: Vec<String>,
    /// Only those that hold something.
    pub hidden_rows: u32,
    pub hidden_columns: u32,
    pub unreadable_pages: Vec<u32>,
    pub pictures: u32,
    pub objects: u32,
    pub hidden_text: bool,
    pub scripts: bool,
}

/// `anydoc` is given each sheet with nothing hidden and with something in its first cell, so that it keeps
/// every cell in its place.
#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// The row at which each of the tables that it was given as starts.
    pub first_rows: Vec<u32>,
    pub hidden_rows: Vec<Range<u32>>,
    pub hidden_columns: Vec<Range<u32>>,
    pub struck: HashSet<Place>,
    /// What follows a cell's value: a comment, a link's address, or a formula that was saved with no value.
    pub additions: Vec<(Place, String)>,
}

impl Sheet {
    /// Drops what is hidden from `cells`, and returns how many rows and columns lost something.
    pub fn hide(&mut self, cells: &mut Cells) -> (u32, u32) {
        let holds = |ranges: &[Range<u32>], index: u32| {
            let after = ranges.partition_point(|range| range.start <= index);
            ranges[..after].last().is_some_and(|range| range.contains(&index))
        };
        self.hidden_rows.sort_by_key(|range| range.start);
        self.hidden_columns.sort_by_key(|range| range.start);
        let (mut rows, mut columns) = (BTreeSet::new(), BTreeSet::new());
        cells.retain(|&(row, column), _| {
            if holds(&self.hidden_rows, row) {
                rows.insert(row);
            } else if holds(&self.hidden_columns, column) {
                columns.insert(column);
            } else {
                return true;
            }
            false
        });
        (rows.len() as u32, columns.len() as u32)
    }
}

impl Aside {
    pub fn left_out(self) -> Vec<LeftOut> {
        let kinds = [
            (!self.unreadable_pages.is_empty(), LeftOut::UnreadablePages { pages: self.unreadable_pages }),
            (!self.hidden_sheets.is_empty(), LeftOut::HiddenSheets { names: self.hidden_sheets }),
            (self.hidden_rows > 0, LeftOut::HiddenRows { count: self.hidden_rows }),
            (self.hidden_columns > 0, LeftOut::HiddenColumns { count: self.hidden_columns }),
            (self.hidden_text, LeftOut::HiddenText),
            (self.pictures > 0, LeftOut::Pictures { count: self.pictures }),
            (self.objects > 0, LeftOut::Objects { count: self.objects }),
            (self.scripts, LeftOut::Scripts),
        ];
        kinds.into_iter().filter_map(|(happened, kind)| happened.then_some(kind)).collect()
    }
}
