//! Pages as text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::annotations::Annotations;
use super::columns::blocks;
use super::glyphs::{Direction, Glyph, settled};
use super::lines::{Piece, lines, pieces};
use super::spelling::is_mostly_leftwards;
use super::tables::{Column, Row, WIDE_GAP, extent, grid};
use crate::attachment::reading::Reading;

const PARAGRAPH_DISTANCE: f64 = 1.7;

pub struct Writer {
    pub reading: Reading,
    /// Those of the last table, which may carry on over the page.
    columns: Vec<Column>,
    /// Where the text of this page starts.
    page_start: usize,
    /// Whether this page is read from the right.
    leftwards: bool,
}

impl Writer {
    pub fn new(reading: Reading) -> Self {
        Self { reading, columns: Vec::new(), page_start: 0, leftwards: false }
    }

    /// Text that runs another way than most of the page, such as a watermark, comes after it.
    pub fn write_page(&mut self, glyphs: Vec<Glyph>, annotations: &Annotations) {
        self.page_start = self.reading.text.len();
        let mut layers: BTreeMap<Direction, Vec<Glyph>> = BTreeMap::from([Default::default()]);
        for glyph in settled(glyphs) {
            layers.entry(glyph.direction).or_default().push(glyph);
        }
        let mut layers: Vec<(Direction, Vec<Glyph>)> = layers.into_iter().collect();
        layers.sort_by_key(|(_, glyphs)| Reverse(glyphs.len()));

        let mut fields = annotations.fields.iter();
        for (direction, glyphs) in &layers {
            let values: Vec<Glyph> = fields.by_ref().map(|field| field.as_glyph(*direction)).collect();
            let mut pieces = pieces(glyphs);
            pieces.extend(values.chunks(1).map(Piece::new));
            self.leftwards = is_mostly_leftwards(pieces.iter().flat_map(Piece::letters));
            for block in blocks(lines(pieces), self.leftwards) {
                self.write_block(&block.iter().map(Row::new).collect::<Vec<_>>());
            }
        }
        for comment in &annotations.comments {
            self.start_paragraph();
            self.reading.text.push_str(comment);
            self.reading.text.push('\n');
        }
    }

    fn write_block(&mut self, mut rows: &[Row]) {
        let mut above: Option<&Row> = None;
        while !rows.is_empty() {
            let extent = extent(rows);
            let (these, rest) = rows.split_at(extent.max(1));
            rows = rest;
            if let Some(mut grid) = grid(&these[..extent], &mut self.columns) {
                if self.leftwards {
                    grid.iter_mut().for_each(|row| row.reverse());
                }
                self.start_paragraph();
                self.reading.push_table(grid);
                above = None;
                continue;
            }
            for row in these {
                let text = self.line_of(row);
                match above {
                    Some(above) if row.distance_below(above) <= PARAGRAPH_DISTANCE => self.mend_word(&text),
                    _ => self.start_paragraph(),
                }
                self.reading.text.push_str(&text);
                self.reading.text.push('\n');
                above = Some(row);
            }
        }
    }

    fn line_of(&self, row: &Row) -> String {
        let mut parts = vec![row.cells[0].text.as_str()];
        for pair in row.cells.windows(2) {
            let is_wide = pair[1].left - pair[0].right > 2.0 * WIDE_GAP * row.size;
            parts.extend([if is_wide { " | " } else { " " }, pair[1].text.as_str()]);
        }
        if self.leftwards {
            parts.reverse();
        }
        parts.concat()
    }

    fn start_paragraph(&mut self) {
        if self.reading.text.len() > self.page_start {
            self.reading.text.push('\n');
        }
    }

    /// Joins a word that is broken over two lines, so that search finds it. Its hyphen stays where the word
    /// has another, or was written with this one earlier on the page.
    fn mend_word(&mut self, next_line: &str) {
        let page = &self.reading.text[self.page_start..];
        let Some(before) = page.strip_suffix("-\n") else { return };
        if !before.ends_with(char::is_alphabetic) || !next_line.starts_with(char::is_lowercase) {
            return;
        }
        let start = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let end = next_line.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let is_compound = start.contains('-') || before.contains(&format!("{start}-{end}"));
        self.reading.text.truncate(self.reading.text.len() - if is_compound { 1 } else { 2 });
    }
}
