//! Recall's bounded look-ups in the search index.

use std::collections::HashSet;
use std::ops::Range;

use rusqlite::params;
use throughline_context::EntryId;
use throughline_context::recall::{Passage, Rows};

use crate::sought::{Sought, joined};
use crate::{Db, Result, SessionKey};

/// A shorter word starts too many that have nothing to do with it.
const SHORTEST_START: usize = 5;
/// After so many rows in a row that may not be looked at, seeking the next that may is quicker than reading on.
const MISSES_BEFORE_SEEKING: u32 = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct IndexedPassage {
    pub entry: EntryId,
    pub position: u32,
    pub passage: Passage,
    /// The length of the text or document that it is in.
    pub source_bytes: u32,
}

pub(crate) fn ids_of(session: SessionKey) -> Range<i64> {
    session.0 << 32..(session.0 + 1) << 32
}

impl Db<'_> {
    /// The rows of a stretch of the active branch. Rows of other branches may lie among them.
    pub fn index_rows_at(&self, session: SessionKey, positions: Range<u32>) -> Result<Range<i64>> {
        if !positions.is_empty()
            && let Some(first) = self.id_at(session, positions.start)?
            && let Some(last) = self.id_at(session, positions.end - 1)?
        {
            return Ok(self.first_row_from(session, first.0)?..self.first_row_from(session, last.0 + 1)?);
        }
        Ok(0..0)
    }

    /// Of those entries that have at least `least` rows.
    pub fn rows_of_long_entries(
        &self,
        session: SessionKey,
        entries: &HashSet<EntryId>,
        least: i64,
    ) -> Result<Vec<Range<i64>>> {
        let mut long = Vec::new();
        for EntryId(entry) in entries {
            // No passage has fewer tokens, and this spares the search for most entries.
            if self.exists("SELECT 1 FROM entries WHERE id = ?1 AND tokens >= ?2 * 10", [*entry, least])? {
                long.push(self.first_row_from(session, *entry)?..self.first_row_from(session, entry + 1)?);
            }
        }
        long.retain(|rows| rows.end - rows.start >= least);
        long.sort_by_key(|rows| rows.start - rows.end);
        Ok(long)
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
    pub fn passages_holding(&self, terms: &[&str], rows: &Rows, limit: u32) -> Result<Vec<i64>> {
        let sought: Option<Vec<Sought>> = terms.iter().map(|term| Sought::in_any_form(term)).collect();
        let Some(mut sought) = sought.filter(|sought| !sought.is_empty()) else { return Ok(Vec::new()) };
        let found = self.newest_rows(&sought, rows, limit)?;
        // Looking for a start reads the whole library's rows of it, which is too much to ask about one row.
        if let [only] = &mut sought[..]
            && found.is_empty()
            && only.letters() >= SHORTEST_START
            && rows.count() > 1
        {
            only.is_start = true;
            return self.newest_rows(&sought, rows, limit);
        }
        Ok(found)
    }

    /// The same for one term, only as it is written.
    pub fn passages_spelling(&self, term: &str, rows: &Rows, limit: u32) -> Result<Vec<i64>> {
        Sought::as_written(term).map_or(Ok(Vec::new()), |sought| self.newest_rows(&[sought], rows, limit))
    }

    fn newest_rows(&self, sought: &[Sought], rows: &Rows, limit: u32) -> Result<Vec<i64>> {
        let sql = "SELECT rowid FROM search WHERE search MATCH ?1 AND rowid >= ?2 AND rowid < ?3 ORDER BY rowid DESC";
        let mut statement = self.0.prepare_cached(sql)?;
        let query = format!("{{short part}}: {}", joined(sought, Sought::loosely, "AND"));
        let (mut found, mut below) = (Vec::new(), i64::MAX);
        while let Some(span) = rows.span_below(below) {
            let mut matching = statement.query(params![query, span.start, span.end])?;
            let mut misses = 0;
            // Each search for a start reads all of its rows anew.
            while misses < MISSES_BEFORE_SEEKING || sought.iter().any(|it| it.is_start) {
                if found.len() >= limit as usize {
                    return Ok(found);
                }
                let Some(row) = matching.next()? else { return Ok(found) };
                below = row.get(0)?;
                misses += 1;
                if rows.contains(below) {
                    found.push(below);
                    misses = 0;
                }
            }
        }
        Ok(found)
    }

    /// The newest rows in which a message of the person's begins.
    pub fn openings_by_the_person(&self, rows: &Rows, limit: u32) -> Result<Vec<i64>> {
        let mut found = Vec::new();
        for rows in rows.stretches().iter().rev() {
            if found.len() < limit as usize {
                found.append(&mut self.openings_within(rows, limit - found.len() as u32)?);
            }
        }
        Ok(found)
    }

    fn openings_within(&self, rows: &Range<i64>, limit: u32) -> Result<Vec<i64>> {
        self.all(
            "SELECT s.id FROM passages s CROSS JOIN entries e ON e.id = s.entry
             WHERE s.id >= ?1 AND s.id < ?2 AND s.source = 0 AND s.start = 0 AND e.role = 'user'
             ORDER BY s.id DESC LIMIT ?3",
            params![rows.start, rows.end, limit],
            |row| row.get(0),
        )
    }

    /// The length of the text or document with which a message opens. None for a tool's traffic.
    pub fn opening_bytes(&self, session: SessionKey, position: u32) -> Result<Option<u32>> {
        self.first(
            "SELECT coalesce(nullif(octet_length(e.text), 0), e.extra ->> '$.attachments[0].content.bytes', 0)
             FROM path p JOIN entries e ON e.id = p.entry WHERE p.session = ?1 AND p.depth = ?2 AND e.spoken",
            params![session.0, position],
            |row| row.get(0),
        )
    }

    /// The first passages that reach into a stretch of a message on the active branch.
    pub fn passages_within(
        &self,
        session: SessionKey,
        position: u32,
        stretch: Passage,
        limit: u32,
    ) -> Result<Vec<Passage>> {
        let (rows, Passage { source, start, end }) =
            (self.index_rows_at(session, position..position + 1)?, stretch);
        self.all(
            "SELECT start, end FROM passages WHERE id >= ?1 AND id < ?2 AND source = ?3 AND end > ?4 AND start < ?5
             ORDER BY id LIMIT ?6",
            params![rows.start, rows.end, source, start, end, limit],
            |row| Ok(Passage { source, start: row.get(0)?, end: row.get(1)? }),
        )
    }

    /// None for a row of another branch.
    pub fn passage_on_branch(&self, session: SessionKey, row: i64) -> Result<Option<IndexedPassage>> {
        self.first(
            "SELECT e.id, e.depth, s.source, s.start, s.end, iif(s.source = 0, octet_length(e.text),
                    ifnull(e.extra ->> format('$.attachments[%d].content.bytes', s.source - 1), 0))
             FROM passages s JOIN entries e ON e.id = s.entry
             JOIN path p ON p.session = ?1 AND p.depth = e.depth AND p.entry = e.id WHERE s.id = ?2",
            [session.0, row],
            |row| {
                let passage = Passage { source: row.get(2)?, start: row.get(3)?, end: row.get(4)? };
                let entry = EntryId(row.get(0)?);
                Ok(IndexedPassage { entry, position: row.get(1)?, passage, source_bytes: row.get(5)? })
            },
        )
    }
}
