//! What a reply was reminded of, or a tool's result quotes.

use rusqlite::{Row, params};
use throughline_context::recall::{Citation, Passage};
use throughline_context::{CitationRecord, EntryId};

use crate::columns::Json;
use crate::{Db, Result, Session, SessionKey};

/// From the three columns that start at `first`.
pub(crate) fn read_passage(row: &Row, first: usize) -> rusqlite::Result<Option<Passage>> {
    let Some(source) = row.get(first)? else { return Ok(None) };
    Ok(Some(Passage { source, start: row.get(first + 1)?, end: row.get(first + 2)? }))
}

impl Db<'_> {
    /// One whose entry has been deleted meanwhile keeps its place.
    pub(crate) fn cite(&self, session: SessionKey, entry: EntryId, citation: Citation) -> Result<i64> {
        let part = |part: fn(Passage) -> u32| citation.passage.map(part);
        self.insert(
            "INSERT INTO citations (session, entry, cited_session, cited_entry, source, start, end)
             VALUES (?1, ?2, ifnull((SELECT session FROM entries WHERE id = ?3), 0), ?3, ?4, ?5, ?6)",
            params![
                session.0,
                entry.0,
                citation.entry.0,
                part(|it| it.source),
                part(|it| it.start),
                part(|it| it.end)
            ],
        )
    }

    /// A citation of another chat, which may be imported only later.
    pub(crate) fn cite_by_source(
        &self,
        session: SessionKey,
        entry: EntryId,
        cited: &CitationRecord,
    ) -> Result<()> {
        let id = self.cite(session, entry, Citation { entry: EntryId(0), passage: cited.passage })?;
        let sql = "UPDATE citations SET awaits = ?2 WHERE id = ?1";
        self.run(sql, params![id, Json((&cited.chat, &cited.entry))]).map(drop)
    }

    /// Leads the citations that await this chat to their entries.
    pub(crate) fn meet_citations(&self, cited: &Session) -> Result<()> {
        let sql =
            "SELECT id, awaits ->> 1 FROM citations WHERE awaits IS NOT NULL AND awaits -> 0 = json(?1)";
        let awaiting: Vec<(i64, String)> = self.all(sql, [Json(&cited.source)], |row| row.try_into())?;
        if awaiting.is_empty() {
            return Ok(());
        }
        let entries = self.entries_by_source(Some(cited.key))?;
        for (id, source_id) in awaiting {
            if let Some(entry) = entries.get(&source_id) {
                let sql =
                    "UPDATE citations SET cited_session = ?2, cited_entry = ?3, awaits = NULL WHERE id = ?1";
                self.run(sql, [id, cited.key.0, entry.0])?;
            }
        }
        Ok(())
    }

    /// Best first. Those that lead nowhere in this chat are left out. Those of another chat outlast it.
    pub fn citations(&self, session: SessionKey, entry: EntryId) -> Result<Vec<Citation>> {
        self.all(
            "SELECT c.cited_entry, c.source, c.start, c.end FROM citations c
             WHERE c.session = ?1 AND c.entry = ?2 AND (c.cited_session != c.session
                 OR EXISTS (SELECT 1 FROM entries WHERE id = c.cited_entry AND session = c.session))
             ORDER BY c.id",
            [session.0, entry.0],
            |row| Ok(Citation { entry: EntryId(row.get(0)?), passage: read_passage(row, 1)? }),
        )
    }

    /// How many other chats and project files an entry cites. All that have been deleted may count as one.
    pub fn chats_cited(&self, session: SessionKey, entry: EntryId) -> Result<u32> {
        let sql = "SELECT count(DISTINCT cited_session) FROM citations
                   WHERE session = ?1 AND entry = ?2 AND cited_session != ?1";
        Ok(self.first(sql, [session.0, entry.0], |row| row.get(0))?.unwrap_or(0))
    }

    /// On every branch.
    pub(crate) fn tool_results_quoting(&self, session: SessionKey, cited: EntryId) -> Result<Vec<EntryId>> {
        let sql = "SELECT DISTINCT e.id FROM citations c JOIN entries e ON e.id = c.entry
                   WHERE c.cited_entry = ?2 AND e.session = ?1 AND e.role = 'tool'";
        self.all(sql, [session.0, cited.0], |row| row.get(0).map(EntryId))
    }
}
