//! What a reply was reminded of, or a tool's result quotes.

use rusqlite::{Row, params};
use throughline_context::EntryId;
use throughline_context::recall::{Citation, Passage};

use crate::{Db, Result, SessionKey};

/// From the three columns that start at `first`.
pub(crate) fn read_passage(row: &Row, first: usize) -> rusqlite::Result<Option<Passage>> {
    let Some(source) = row.get(first)? else { return Ok(None) };
    Ok(Some(Passage { source, start: row.get(first + 1)?, end: row.get(first + 2)? }))
}

impl Db<'_> {
    pub(crate) fn cite(&self, session: SessionKey, entry: EntryId, citation: Citation) -> Result<()> {
        let part = |part: fn(Passage) -> u32| citation.passage.map(part);
        self.run(
            "INSERT INTO citations (session, entry, cited_session, cited_entry, source, start, end)
             SELECT ?1, ?2, session, id, ?4, ?5, ?6 FROM entries WHERE id = ?3",
            params![
                session.0,
                entry.0,
                citation.entry.0,
                part(|it| it.source),
                part(|it| it.start),
                part(|it| it.end)
            ],
        )
        .map(drop)
    }

    /// Best first. Those that lead nowhere are left out.
    pub fn citations(&self, session: SessionKey, entry: EntryId) -> Result<Vec<Citation>> {
        self.all(
            "SELECT c.cited_entry, c.source, c.start, c.end FROM citations c
             JOIN entries e ON e.id = c.cited_entry AND e.session = c.cited_session
             WHERE c.session = ?1 AND c.entry = ?2 ORDER BY c.id",
            [session.0, entry.0],
            |row| Ok(Citation { entry: EntryId(row.get(0)?), passage: read_passage(row, 1)? }),
        )
    }

    /// On every branch.
    pub(crate) fn tool_results_quoting(&self, session: SessionKey, cited: EntryId) -> Result<Vec<EntryId>> {
        let sql = "SELECT DISTINCT e.id FROM citations c JOIN entries e ON e.id = c.entry
                   WHERE c.cited_entry = ?2 AND e.session = ?1 AND e.role = 'tool'";
        self.all(sql, [session.0, cited.0], |row| row.get(0).map(EntryId))
    }
}
