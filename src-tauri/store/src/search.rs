//! The person's own searches.

use rusqlite::params;
use throughline_context::recall::{indexable, without_index_marks};
use throughline_context::{Entry, EntryId, SessionId};

use crate::citations::read_passage;
use crate::index::{ids_of, phrase};
use crate::{Db, Result, SessionKey, StoreError};

const PAGE_ROWS: usize = 50;
const MOST_TERMS: usize = 32;
/// A noncharacter, which marks both ends of a match in a snippet.
const MATCH_MARK: char = '\u{FDD0}';

#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub session: SessionId,
    pub title: String,
    /// Without the text of its documents.
    pub entry: Entry,
    /// Pieces of text, each with whether it matched.
    pub snippet: Vec<(String, bool)>,
    /// The stretch of text that the snippet is taken from.
    pub passage: String,
    /// The name of the attached document that holds it.
    pub document: Option<String>,
    pub on_other_branch: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hits {
    /// Best first. One of the longest messages may come again on a later page.
    pub found: Vec<Found>,
    pub more_follow: bool,
}

/// Words, and what stands between double quotes. Nothing else in a query has a meaning.
fn phrases(query: &str) -> Vec<String> {
    let parts = query.split(['"', '“', '”']).enumerate();
    let terms = parts.flat_map(
        |(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
    );
    terms.filter(|term| term.contains(char::is_alphanumeric)).take(MOST_TERMS).map(phrase).collect()
}

impl Db<'_> {
    /// Every branch of one chat, or of every chat but the trash. Pages count from zero.
    pub fn search(&self, query: &str, within: Option<SessionKey>, page: u32) -> Result<Hits> {
        let mut phrases = phrases(query);
        let Some(last) = phrases.len().checked_sub(1) else { return Ok(Hits::default()) };
        let mut rows = self.best_rows(&phrases, within, page)?;
        if rows.is_empty() && (page == 0 || self.best_rows(&phrases, within, 0)?.is_empty()) {
            // The last word may still be being typed.
            phrases[last].push('*');
            rows = self.best_rows(&phrases, within, page)?;
        }
        let more_follow = rows.len() > PAGE_ROWS;
        rows.truncate(PAGE_ROWS);
        self.0.execute_batch(
            "CREATE VIRTUAL TABLE IF NOT EXISTS temp.snippets USING fts5 (text, tokenize = 'porter unicode61 remove_diacritics 2')",
        )?;
        let any = phrases.join(" OR ");
        let mut found: Vec<Found> = Vec::with_capacity(rows.len());
        for row in rows {
            let hit = self.hit(row, &phrases)?;
            // The longest messages have several rows.
            if found.iter().all(|earlier| earlier.entry.id != hit.entry.id) {
                let sql = "INSERT INTO temp.snippets (rowid, text) VALUES (?1, ?2)";
                self.run(sql, params![found.len() as u32, indexable(&hit.passage)])?;
                found.push(hit);
            }
        }
        let sql =
            "SELECT rowid, snippet(snippets, 0, ?2, ?2, '…', 24) FROM temp.snippets WHERE snippets MATCH ?1";
        let snippets = self.all(sql, params![any, MATCH_MARK.to_string()], |row| {
            Ok((row.get::<_, u32>(0)?, row.get::<_, String>(1)?))
        })?;
        self.run("DELETE FROM temp.snippets", [])?;
        for (number, snippet) in snippets {
            let snippet = without_index_marks(&snippet);
            let pieces = snippet.split(MATCH_MARK).enumerate().filter(|(_, piece)| !piece.is_empty());
            found[number as usize].snippet =
                pieces.map(|(index, piece)| (piece.to_owned(), index % 2 == 1)).collect();
        }
        Ok(Hits { found, more_follow })
    }

    /// A page, and the first row of the next. Both queries narrow before they limit.
    fn best_rows(&self, phrases: &[String], within: Option<SessionKey>, page: u32) -> Result<Vec<i64>> {
        let query = format!("{{short whole}}: ({})", phrases.join(" "));
        let (limit, offset) = (PAGE_ROWS as i64 + 1, PAGE_ROWS as i64 * i64::from(page));
        let Some(session) = within else {
            let sql = "SELECT rowid FROM search WHERE search MATCH ?1
                       AND (rowid >> 32) NOT IN (SELECT key FROM sessions WHERE shelf IN ('trash', 'hidden'))
                       ORDER BY bm25(search), rowid DESC LIMIT ?2 OFFSET ?3";
            return self.all(sql, params![query, limit, offset], |row| row.get(0));
        };
        let ids = ids_of(session);
        let sql = "SELECT rowid FROM search WHERE search MATCH ?1 AND rowid >= ?2 AND rowid < ?3
                   ORDER BY bm25(search), rowid DESC LIMIT ?4 OFFSET ?5";
        self.all(sql, params![query, ids.start, ids.end, limit, offset], |row| row.get(0))
    }

    pub(crate) fn hit(&self, row: i64, phrases: &[String]) -> Result<Found> {
        let sql = "SELECT e.id, e.session, c.id, c.title, s.source IS NULL FROM passages s
                   JOIN entries e ON e.id = s.entry JOIN sessions c ON c.key = e.session WHERE s.id = ?1";
        let (id, key, session, title, has_parts): (i64, i64, String, String, bool) =
            self.first(sql, [row], |row| row.try_into())?.ok_or(StoreError::Damaged)?;
        let shown = if has_parts { self.part_to_show(row, id, phrases)? } else { row };
        let sql = "SELECT source, start, end FROM passages WHERE id = ?1";
        let passage = self.first(sql, [shown], |row| read_passage(row, 0))?.flatten();
        let outline = self.outline(SessionKey(key), EntryId(id))?;
        let text = self.quote(&outline, passage)?.map(|quote| quote.text).unwrap_or_default();
        let entry = outline.entry;
        let attached = passage.and_then(|passage| passage.source.checked_sub(1));
        let document = attached.and_then(|index| entry.message.attachments.get(index as usize));
        Ok(Found {
            session: SessionId(session),
            title,
            snippet: vec![(throughline_context::opening_words(&text, 120), false)],
            passage: text,
            document: document.map(|document| document.name.clone()),
            on_other_branch: self.id_at(SessionKey(key), entry.position)? != Some(entry.id),
            entry,
        })
    }

    /// The first part of a long message's row that holds all the phrases, or else any.
    fn part_to_show(&self, whole: i64, entry: i64, phrases: &[String]) -> Result<i64> {
        let sql =
            "SELECT id FROM passages WHERE id > ?1 AND (source IS NULL OR entry != ?2) ORDER BY id LIMIT 1";
        let end = self.first(sql, [whole, entry], |row| row.get(0))?.unwrap_or(i64::MAX);
        for query in [phrases.join(" "), phrases.join(" OR ")] {
            let sql = "SELECT rowid FROM search WHERE search MATCH ?1 AND rowid > ?2 AND rowid < ?3 LIMIT 1";
            if let Some(part) = self.first(sql, params![query, whole, end], |row| row.get(0))? {
                return Ok(part);
            }
        }
        Ok(whole + 1)
    }
}
