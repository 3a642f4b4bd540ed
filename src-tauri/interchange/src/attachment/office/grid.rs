//! Tables as rows of equal length, without the rows and columns that hold nothing.

use std::collections::{BTreeMap, BTreeSet};

use crate::attachment::error::{AttachmentError, Result};
use crate::limits::TABLE_CELLS;

/// A row and a column, counted from 0.
pub type Place = (u32, u32);
/// No cell is empty.
pub type Cells = BTreeMap<Place, String>;

/// A longer text is not worth repeating in each row that its cell spans.
const LABEL_BYTES: usize = 100;
/// Headings are looked for this far down a sheet.
const TITLE_ROWS: usize = 10;

pub fn rows(cells: Cells) -> Result<Vec<Vec<String>>> {
    let columns: BTreeSet<u32> = cells.keys().map(|&(_, column)| column).collect();
    let columns = Vec::from_iter(columns);
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut last_row = None;
    for ((row, column), text) in cells {
        if last_row.replace(row) != Some(row) {
            if (rows.len() + 1) * columns.len() > TABLE_CELLS {
                return Err(AttachmentError::TooIntricate);
            }
            rows.push(vec![String::new(); columns.len()]);
        }
        let last = rows.len() - 1;
        rows[last][columns.partition_point(|&other| other < column)] = text;
    }
    Ok(rows)
}

/// What the lower rows of a merged cell show. A label is repeated, so that a row makes sense alone.
/// A number says that it is merged, or it would be counted twice.
pub fn continuation(text: &str) -> String {
    match text {
        _ if text.len() > LABEL_BYTES => "(merged with the cell above)".to_owned(),
        _ if text.starts_with(char::is_alphabetic) => text.to_owned(),
        _ => format!("{text} (merged with the cell above)"),
    }
}

/// How many rows of a sheet, such as a title and a date, stand above its headings.
pub fn title_rows(rows: &[Vec<String>]) -> usize {
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
    let top = &rows[..rows.len().min(TITLE_ROWS)];
    let fullest = top.iter().map(filled).max().unwrap_or(0);
    let is_headings = |row: &Vec<String>| match filled(row) {
        1 => fullest == 1 || (fullest == 2 && row[0].is_empty()),
        count => count * 2 >= fullest,
    };
    top.iter().position(is_headings).unwrap_or(0)
}
