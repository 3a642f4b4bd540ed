//! Recall's bounded look-ups in the search index.

use std::ops::Range;

use rusqlite::params;
use throughline_context::Timestamp;
use throughline_context::recall::Passage;

use crate::sought::{Sought, joined};
use crate::{Db, Result, SessionKey};

/// A shorter word starts too many that have nothing to do with it.
const SHORTEST_START: usize = 5;

/// The index rows of a stretch of one branch. Rows of other branches may lie among them.
#[derive(Debug, Clone)]
pub struct IndexRange {
    session: SessionKey,
    pub rows: Range<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct IndexedPassage {
    pub position: u32,
    pub passage: Passage,
    pub created_at: Option<Timestamp>,
}

pub(crate) fn ids_of(session: SessionKey) -> Range<i64> {
    session.0 << 32..(session.0 + 1) << 32
}

impl Db<'_> {
    pub fn index_range(&self, session: SessionKey, positions: Range<u32>) -> Result<IndexRange> {
        let mut rows = 0..0;
        if !positions.is_empty()
            && let Some(first) = self.id_at(session, positions.start)?
            && let Some(last) = self.id_at(session, positions.end - 1)?
        {
            rows = self.first_row_from(session, first.0)?..self.first_row_from(session, last.0 + 1)?;
        }
        Ok(IndexRange { session, rows })
    }

    /// The first row of this entry or a later one. A chat's rows are in the order of their entries.
    fn first_row_from(&self, session: SessionKey, entry: i64) -> Result<i64> {
        let Range { mut start, mut end } = self.index_rows(session)?;
        while start < end {
            let middle = start.midpoint(end);
            if self.exists("SELECT 1 FROM passages WHERE id = ?1 AND entry < ?2", [middle, entry])? {
                start = middle + 1;
            } else {
                end = middle;
            }
        }
        Ok(start)
    }

    /// The newest passages in `rows` that hold all of `terms`, in any of their forms. A lone term that none of them
    /// holds is taken for the start of a word.
    pub fn passages_holding(&self, terms: &[&str], rows: Range<i64>, limit: u32) -> Result<Vec<i64>> {
        let sought: Option<Vec<Sought>> = terms.iter().map(|term| Sought::in_any_form(term)).collect();
        let Some(mut sought) = sought.filter(|sought| !sought.is_empty()) else { return Ok(Vec::new()) };
        let found = self.newest_rows(&sought, &rows, limit)?;
        // Looking for a start reads the whole library's rows of it, which is too much to ask about one row.
        if let [only] = &mut sought[..]
            && found.is_empty()
            && only.letters() >= SHORTEST_START
            && rows.end - rows.start > 1
        {
            only.is_start = true;
            return self.newest_rows(&sought, &rows, limit);
        }
        Ok(found)
    }

    fn newest_rows(&self, sought: &[Sought], rows: &Range<i64>, limit: u32) -> Result<Vec<i64>> {
        self.all(
            "SELECT rowid FROM search WHERE search MATCH ?1 AND rowid >= ?2 AND rowid < ?3 ORDER BY rowid DESC LIMIT ?4",
            params![format!("{{short part}}: {}", joined(sought, Sought::loosely, "AND")), rows.start, rows.end, limit],
            |row| row.get(0),
        )
    }

    /// None for a row of another branch.
    pub fn passage_on_branch(&self, range: &IndexRange, row: i64) -> Result<Option<IndexedPassage>> {
        self.first(
            "SELECT e.depth, s.source, s.start, s.end, e.created_at FROM passages s JOIN entries e ON e.id = s.entry
             JOIN path p ON p.session = ?1 AND p.depth = e.depth AND p.entry = e.id WHERE s.id = ?2",
            [range.session.0, row],
            |row| {
                let passage = Passage { source: row.get(1)?, start: row.get(2)?, end: row.get(3)? };
                Ok(IndexedPassage { position: row.get(0)?, passage, created_at: row.get(4)? })
            },
        )
    }
}
