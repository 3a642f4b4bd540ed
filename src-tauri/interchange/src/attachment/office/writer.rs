//! From `anydoc`'s document to the text that the model reads.

use std::collections::{HashMap, HashSet};

use anydoc::model::{Block, CellSlot, Document, Inline, LinkTarget, List, Note, NoteKind, Table};
use anydoc::model::{ListItem, inlines_to_plain_text};
use throughline_context::PageKind;

use super::aside::Aside;
use super::grid::{self, Cells};
use super::marks::{self, Line};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};
use crate::attachment::reading::Reading;
use crate::limits::DOCUMENT_DEPTH;

enum Piece {
    Line(String),
    Table(Vec<Vec<String>>),
    Slide,
}

struct Writer<'a> {
    aside: Aside,
    unwritten_notes: HashMap<&'a str, &'a Note>,
    note_marks: HashMap<&'a str, String>,
    /// Footnotes, and then endnotes.
    notes: [Vec<String>; 2],
    note_depth: usize,
    in_slides: bool,
}

pub fn write(document: &Document, aside: Aside, mut reading: Reading) -> Result<Reading> {
    let mut writer = Writer {
        aside,
        unwritten_notes: document.notes.iter().map(|note| (note.id.as_str(), note)).collect(),
        note_marks: HashMap::new(),
        notes: Default::default(),
        note_depth: 0,
        in_slides: false,
    };
    if writer.aside.sheets.is_empty() {
        writer.write_prose(&document.blocks, &mut reading)?;
    } else {
        writer.write_sheets(&document.blocks, &mut reading)?;
    }
    reading.left_out = writer.aside.left_out();
    Ok(reading)
}

impl<'a> Writer<'a> {
    fn write_prose(&mut self, blocks: &'a [Block], reading: &mut Reading) -> Result<()> {
        let body = self.pieces(blocks)?;
        let notes = self.notes.concat().into_iter().map(Piece::Line);
        let pieces = margins("Header", &self.aside.headers).into_iter().chain(body).chain(notes);
        for piece in pieces.chain(margins("Footer", &self.aside.footers)) {
            match piece {
                Piece::Line(line) => reading.text.extend([&line, "\n"]),
                Piece::Table(rows) => push_table(reading, &rows),
                Piece::Slide => reading.start_page(PageKind::Slide, None),
            }
        }
        Ok(())
    }

    fn write_sheets(&mut self, blocks: &'a [Block], reading: &mut Reading) -> Result<()> {
        let mut tables = blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        });
        for mut sheet in std::mem::take(&mut self.aside.sheets) {
            let mut cells = Cells::new();
            for &first_row in &sheet.first_rows {
                self.gather(tables.next().ok_or(DAMAGED)?, first_row, &mut cells)?;
            }
            for place in &sheet.struck {
                if let Some(text) = cells.get_mut(place)
                    && !text.contains("~~")
                {
                    *text = format!("~~{text}~~");
                }
            }
            for (place, addition) in &sheet.additions {
                cells.entry(*place).or_default().push_str(addition);
            }
            let (rows, columns) = sheet.hide(&mut cells);
            self.aside.hidden_rows += rows;
            self.aside.hidden_columns += columns;

            reading.start_page(PageKind::Sheet, Some(&sheet.name));
            let rows = grid::rows(cells)?;
            let (titles, rows) = rows.split_at(grid::title_rows(&rows));
            for title in titles {
                reading.text.extend([&filled(title, " | "), "\n"]);
            }
            push_table(reading, rows);
        }
        Ok(())
    }

    fn pieces(&mut self, blocks: &'a [Block]) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for block in blocks {
            match block {
                Block::Paragraph(content) => match self.line(content)? {
                    line if line.starts_with(marks::SLIDE) => {
                        self.in_slides = true;
                        pieces.push(Piece::Slide);
                    }
                    line => pieces.push(Piece::Line(line)),
                },
                Block::Heading { level, content, .. } => {
                    let line = self.line(content)?.replace('\n', " ");
                    if !line.is_empty() {
                        pieces.push(Piece::Line(format!(
                            "{} {line}",
                            "#".repeat(usize::from(*level).clamp(1, 6))
                        )));
                    }
                }
                Block::List(list) => self.push_list(list, &mut pieces)?,
                Block::Table(table) => self.push_table(table, &mut pieces)?,
                // `anydoc` gives a slide's notes as a quotation.
                Block::BlockQuote(blocks) if self.in_slides => {
                    let notes = self.pieces(blocks)?;
                    if !notes.is_empty() {
                        pieces.push(Piece::Line("Speaker notes:".into()));
                        pieces.extend(notes);
                    }
                }
                Block::BlockQuote(blocks) => pieces.extend(prefixed(self.pieces(blocks)?, "> ", "> ")),
                Block::CodeBlock { text, .. } => {
                    let mut line = Line::default();
                    line.push_plain("```\n");
                    line.push_marked(text.trim_end(), false);
                    line.push_plain("\n```");
                    pieces.push(Piece::Line(line.finish()));
                }
                Block::Math(tex) => pieces.push(Piece::Line(format!("$${}$$", marks::flat(tex)))),
                Block::Rule => pieces.push(Piece::Line("---".into())),
            }
        }
        pieces.retain(|piece| !matches!(piece, Piece::Line(line) if line.is_empty()));
        Ok(pieces)
    }

    fn push_list(&mut self, list: &'a List, pieces: &mut Vec<Piece>) -> Result<()> {
        for (index, ListItem { blocks, marker_label }) in list.items.iter().enumerate() {
            let number = list.start.saturating_add(index as u64);
            let label = match marker_label {
                Some(label) if !label.contains(|sign| ('\u{F000}'..='\u{F0FF}').contains(&sign)) => {
                    marks::flat(label)
                }
                _ => list.marker.label(number),
            };
            let mut item = self.pieces(blocks)?;
            match (blocks.first(), item.first_mut()) {
                // It only holds a deeper list.
                (Some(Block::List(_)), _) => pieces.extend(prefixed(item, "  ", "  ")),
                (Some(Block::Heading { .. }), Some(Piece::Line(heading))) => {
                    *heading = heading.replacen(' ', &format!(" {label} "), 1);
                    pieces.extend(item);
                }
                _ if label.is_empty() => pieces.extend(prefixed(item, "", "  ")),
                _ => pieces.extend(prefixed(item, &format!("{label} "), "  ")),
            }
        }
        Ok(())
    }

    fn push_table(&mut self, table: &'a Table, pieces: &mut Vec<Piece>) -> Result<()> {
        // One column is a frame around ordinary text.
        if table.grid.iter().all(|row| row.len() <= 1) {
            for slot in table.grid.iter().flatten() {
                if let CellSlot::Origin(cell) = slot {
                    pieces.extend(self.pieces(&cell.blocks)?);
                }
            }
            return Ok(());
        }
        let mut cells = Cells::new();
        self.gather(table, 0, &mut cells)?;
        if !cells.is_empty() {
            pieces.push(Piece::Table(grid::rows(cells)?));
        }
        Ok(())
    }

    fn gather(&mut self, table: &'a Table, first_row: u32, cells: &mut Cells) -> Result<()> {
        let place = |row: usize, column: usize| (first_row.saturating_add(row as u32), column as u32);
        for (row, slots) in table.grid.iter().enumerate() {
            let mut merged = Vec::new();
            let before = cells.len();
            for (column, slot) in slots.iter().enumerate() {
                match *slot {
                    CellSlot::Origin(ref cell) => {
                        let text = self.flat(&cell.blocks)?.replace(" | ", " \\| ");
                        if !text.is_empty() {
                            cells.insert(place(row, column), text);
                        }
                    }
                    CellSlot::Covered { origin_row, origin_col } if origin_col == column => {
                        let above = cells.get(&place(origin_row, column));
                        merged.extend(above.map(|text| (place(row, column), grid::continuation(text))));
                    }
                    CellSlot::Covered { .. } => {}
                }
            }
            // Otherwise the row only makes the merged cells taller.
            if cells.len() > before {
                cells.extend(merged);
            }
        }
        Ok(())
    }

    fn flat(&mut self, blocks: &'a [Block]) -> Result<String> {
        let mut text = String::new();
        for piece in self.pieces(blocks)? {
            let lines = match piece {
                Piece::Line(lines) => lines,
                Piece::Table(rows) => rows.iter().map(|row| filled(row, ", ")).collect::<Vec<_>>().join("; "),
                Piece::Slide => continue,
            };
            for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
                // 10 above 200 must not read as 10 200.
                if text.ends_with(char::is_numeric) && line.starts_with(char::is_numeric) {
                    text.push(';');
                }
                text.extend([if text.is_empty() { "" } else { " " }, line]);
            }
        }
        Ok(text)
    }

    fn line(&mut self, content: &'a [Inline]) -> Result<String> {
        let mut line = Line::default();
        self.push_inlines(content, &mut line)?;
        Ok(line.finish())
    }

    fn push_inlines(&mut self, content: &'a [Inline], line: &mut Line) -> Result<()> {
        let mut label = String::new();
        for (index, inline) in content.iter().enumerate() {
            match inline {
                Inline::Text { text, style } => line.push_marked(text, style.strike),
                Inline::Link { content: words, target } => {
                    self.push_inlines(words, line)?;
                    label += &inlines_to_plain_text(words);
                    // One link is often saved as several.
                    if matches!(content.get(index + 1), Some(Inline::Link { target: next, .. }) if next == target)
                    {
                        continue;
                    }
                    if let LinkTarget::External(address) = target {
                        line.push_plain(&address_after(&marks::flat(&label), address));
                    }
                    label.clear();
                }
                Inline::Image { alt, .. } if !alt.trim().is_empty() => {
                    line.push_plain(&format!("[Picture: {}]", marks::flat(alt)));
                }
                Inline::NoteRef(id) => line.push_plain(&self.note(id)?),
                Inline::LineBreak => line.push_plain("\n"),
                Inline::Math(tex) => line.push_plain(&format!("${}$", marks::flat(tex))),
                Inline::Checkbox(ticked) => line.push_plain(marks::tick(*ticked)),
                Inline::Image { .. } | Inline::Anchor(_) => {}
            }
        }
        Ok(())
    }

    /// Files the note where it belongs, and returns what stands in the text for it.
    fn note(&mut self, id: &'a str) -> Result<String> {
        let Some(note) = self.unwritten_notes.remove(id) else {
            return Ok(self.note_marks.get(id).cloned().unwrap_or_default());
        };
        // Notes can refer to each other without end, and each may nest as deeply as a document.
        self.note_depth += 1;
        if self.note_depth > DOCUMENT_DEPTH / 64 {
            return Err(AttachmentError::TooIntricate);
        }
        let text = self.flat(&note.blocks)?;
        self.note_depth -= 1;

        if let Some(header) = text.strip_prefix(marks::HEADER) {
            self.aside.headers.push(marks::flat(header));
        } else if let Some(footer) = text.strip_prefix(marks::FOOTER) {
            self.aside.footers.push(marks::flat(footer));
        } else if let Some((author, words)) =
            text.strip_prefix(marks::COMMENT).and_then(|rest| rest.split_once(marks::COMMENT))
        {
            return Ok(marks::comment(author, words));
        } else {
            let is_endnote = note.kind == NoteKind::Endnote;
            let notes = &mut self.notes[usize::from(is_endnote)];
            let mark = marks::note(notes.len() + 1, is_endnote);
            notes.push(format!("{mark}: {text}"));
            self.note_marks.insert(id, mark.clone());
            return Ok(mark);
        }
        Ok(String::new())
    }
}

/// Nothing, where a link's text is its address already.
pub fn address_after(text: &str, address: &str) -> String {
    let bare = |address: &str| {
        let schemes = ["https://", "http://", "mailto:"];
        let rest = schemes.iter().find_map(|scheme| address.strip_prefix(scheme)).unwrap_or(address);
        rest.trim_end_matches('/').to_owned()
    };
    if bare(text.trim()) == bare(address) { String::new() } else { format!(" ({address})") }
}

/// Each section, and its first and even pages, may repeat one.
fn margins(label: &str, texts: &[String]) -> Vec<Piece> {
    let mut seen = HashSet::new();
    let texts = texts.iter().filter(|text| !text.is_empty() && seen.insert(*text));
    texts.map(|text| Piece::Line(format!("[{label}: {text}]"))).collect()
}

fn push_table(reading: &mut Reading, rows: &[Vec<String>]) {
    if !rows.is_empty() {
        reading.push_table(rows);
        reading.text.push('\n');
    }
}

fn filled(row: &[String], separator: &str) -> String {
    row.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(separator)
}

fn prefixed(mut pieces: Vec<Piece>, first: &str, others: &str) -> Vec<Piece> {
    for (index, piece) in pieces.iter_mut().enumerate() {
        if let Piece::Line(line) = piece {
            line.insert_str(0, if index == 0 { first } else { others });
        }
    }
    pieces
}
