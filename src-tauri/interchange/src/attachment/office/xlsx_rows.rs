//! A sheet's rows, read as a stream and cut into pieces, since `anydoc` holds a whole part's XML in memory.

use std::collections::HashSet;
use std::fmt::Write;

use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::aside::Sheet;
use super::grid::Place;
use super::marks;
use crate::attachment::error::{DAMAGED, Result};

pub const NAMESPACE: &str = r#"xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main""#;
const PIECE_BYTES: usize = 1 << 20;

pub struct Rows {
    /// The sheet's own tags, which declare its namespaces.
    tags: (String, String),
    /// The first row of each, and its rows' XML.
    pieces: Vec<(u32, String)>,
}

/// The rows, and the rest of the sheet's XML.
pub fn split(text: &str, struck_styles: &HashSet<u32>, sheet: &mut Sheet) -> Result<(Rows, String)> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut rows = Rows { tags: Default::default(), pieces: Vec::new() };
    let (mut data, mut row_start) = (0..0, 0);
    let (mut row, mut next_row, mut next_column) = (0_u32, 0_u32, 0_u32);
    let mut formula = None;
    loop {
        let before = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|_| DAMAGED)?;
        let after = reader.buffer_position() as usize;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().into_inner() {
                "worksheet" => {
                    rows.tags = (text[before..after].to_owned(), format!("</{}>", tag.name().into_inner()))
                }
                "sheetData" => data = before..after,
                "row" => {
                    row = attribute(tag, "r")
                        .and_then(|it| it.parse::<u32>().ok()?.checked_sub(1))
                        .unwrap_or(next_row);
                    (next_row, next_column, row_start) = (row.saturating_add(1), 0, after);
                    if matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true")) {
                        sheet.hidden_rows.push(row..next_row);
                    }
                }
                "c" => {
                    let column = attribute(tag, "r").and_then(|it| place(&it)).map_or(next_column, |it| it.1);
                    next_column = column.saturating_add(1);
                    if !struck_styles.is_empty()
                        && attribute(tag, "s")
                            .and_then(|it| it.parse().ok())
                            .is_some_and(|it| struck_styles.contains(&it))
                    {
                        sheet.struck.insert((row, column));
                    }
                    // A formula whose result is a text may have an empty one.
                    formula = (attribute(tag, "t").as_deref() != Some("str")).then_some(None);
                }
                name @ ("f" | "v") => {
                    let mut content = "";
                    if matches!(event, Event::Start(_)) {
                        let span = reader.read_to_end(tag.name()).map_err(|_| DAMAGED)?;
                        content = text.get(span.start as usize..span.end as usize).ok_or(DAMAGED)?;
                    }
                    if name == "f" {
                        formula = formula.map(|_| Some(content));
                    } else if !content.is_empty() {
                        formula = None;
                    }
                }
                _ => {}
            },
            Event::End(tag) => match tag.local_name().into_inner() {
                "sheetData" => data.end = after,
                "row" => rows.push(row, text.get(row_start..before).ok_or(DAMAGED)?)?,
                "c" => {
                    if let Some(Some(formula)) = formula.take() {
                        let formula = unescape(formula).map_err(|_| DAMAGED)?;
                        let place = (row, next_column.saturating_sub(1));
                        sheet.additions.push((place, format!("={formula} [no value saved]")));
                    }
                }
                _ => {}
            },
            Event::Eof => return Ok((rows, [&text[..data.start], &text[data.end..]].concat())),
            _ => {}
        }
    }
}

impl Rows {
    fn push(&mut self, row: u32, cells: &str) -> Result<()> {
        let number = u64::from(row) + 1;
        if self.pieces.last().is_none_or(|(first, xml)| xml.len() > PIECE_BYTES || row < *first) {
            // A real cell in the same place takes over from this one.
            let corner = format!(r#"<c t="str"><v>{}</v></c>"#, marks::PLAIN);
            self.pieces.push((row, format!(r#"<row r="{number}">{corner}</row>"#)));
        }
        let (_, xml) = self.pieces.last_mut().ok_or(DAMAGED)?;
        write!(xml, r#"<row r="{number}">{cells}</row>"#).map_err(|_| DAMAGED)
    }

    /// `merges` are ranges such as `A1:C2`.
    pub fn into_sheets<'a>(self, merges: impl Iterator<Item = &'a str>, sheet: &mut Sheet) -> Vec<String> {
        let mut merged = vec![String::new(); self.pieces.len()];
        for range in merges {
            let Some((top, _)) = place(range) else { continue };
            let after = self.pieces.partition_point(|(first, _)| *first <= top);
            if after > 0 && self.pieces[after - 1].0 <= top {
                merged[after - 1] += &format!(r#"<mergeCell ref="{}"/>"#, escape(range));
            }
        }
        let (start, end) = self.tags;
        sheet.first_rows = self.pieces.iter().map(|(first, _)| *first).collect();
        let whole = |((_, rows), merged)| {
            format!(
                "{start}<sheetData {NAMESPACE}>{rows}</sheetData><mergeCells {NAMESPACE}>{merged}</mergeCells>{end}"
            )
        };
        self.pieces.into_iter().zip(merged).map(whole).collect()
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}

/// Of `B12`, or of the first cell of `B12:C14`.
pub fn place(reference: &str) -> Option<Place> {
    let cell = reference.split(':').next()?;
    let (letters, digits) = cell.split_at(cell.find(|it: char| !it.is_ascii_alphabetic())?);
    if letters.len() > 3 {
        return None;
    }
    let column = letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter & 0x1F));
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}
