//! The person's own searches.

use std::cmp::Reverse;

use rusqlite::params;
use throughline_context::recall::Passage;
use throughline_context::{Entry, EntryId, SessionId};

use crate::citations::read_passage;
use crate::index::ids_of;
use crate::indexing::file_names;
use crate::snippet::snippet;
use crate::sought::{Sought, joined};
use crate::{Db, Result, SessionKey, StoreError};

const PAGE_ROWS: usize = 50;
const MOST_TERMS: usize = 32;
/// Of a word that is not the last, and so is no longer being typed.
const SHORTEST_START: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub session: SessionId,
    /// The project, where it is one of its files.
    pub file_of: Option<SessionId>,
    pub title: String,
    /// Without the text of its documents.
    pub entry: Entry,
    /// Pieces of text, each with whether it matched.
    pub snippet: Vec<(String, bool)>,
    /// The stretch of text that the snippet is taken from.
    pub passage: String,
    /// The name of the attached document that holds it.
    pub document: Option<String>,
    /// Where it lies in that.
    pub in_document: Option<Passage>,
    pub on_other_branch: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hits {
    /// The words as they were typed come first. One of the longest messages may come again on a later page.
    pub found: Vec<Found>,
    pub more_follow: bool,
}

/// Words, and what stands between double quotes. Nothing else in a query has a meaning.
fn parse(query: &str) -> Vec<Sought> {
    let mut sought = Vec::new();
    let mut is_typing = false;
    for (index, part) in query.split(['"', '“', '”']).enumerate() {
        let before = sought.len();
        if index % 2 == 1 {
            sought.extend(Sought::as_written(part));
        } else {
            for mut word in part.split_whitespace().filter_map(Sought::in_any_form).take(MOST_TERMS) {
                word.is_start = word.letters() >= SHORTEST_START;
                sought.push(word);
            }
        }
        is_typing = sought.len() > before;
        if sought.len() >= MOST_TERMS {
            break;
        }
    }
    sought.truncate(MOST_TERMS);
    if is_typing && let Some(last) = sought.last_mut() {
        last.is_start = true;
    }
    sought
}

/// Narrows a search to the chats that are not in the trash, to a project's, or to one chat, whatever its shelf.
fn scope(db: &Db, within: Option<SessionKey>) -> Result<String> {
    if within.is_none() {
        return Ok("(rowid >> 32) NOT IN (SELECT key FROM sessions WHERE shelf IN ('trash', 'hidden')
                   UNION ALL SELECT key FROM sessions WHERE kind = 'temporary')"
            .to_owned());
    }
    Ok(match &db.chats_within(within)?[..] {
        &[chat] => format!("rowid >= {} AND rowid < {}", ids_of(chat).start, ids_of(chat).end),
        chats => {
            let keys: Vec<String> = chats.iter().map(|key| key.0.to_string()).collect();
            format!("(rowid >> 32) IN ({})", keys.join(", "))
        }
    })
}

impl Db<'_> {
    /// Every branch of one chat, of a project's, or of every chat but the trash. Pages count from zero.
    pub fn search(&self, query: &str, within: Option<SessionKey>, page: u32) -> Result<Hits> {
        let sought = parse(query);
        if sought.is_empty() {
            return Ok(Hits::default());
        }
        let mut rows = self.page_of_rows(&sought, within, page)?;
        let more_follow = rows.len() > PAGE_ROWS;
        rows.truncate(PAGE_ROWS);
        let mut found: Vec<Found> = Vec::with_capacity(rows.len());
        for row in rows {
            let hit = self.hit(row, &sought)?;
            // The longest messages have several rows.
            if found.iter().all(|earlier| earlier.entry.id != hit.entry.id) {
                found.push(hit);
            }
        }
        Ok(Hits { found, more_follow })
    }

    /// A page, and the first row of the next. Other forms and longer words follow the last exact hit.
    fn page_of_rows(&self, sought: &[Sought], within: Option<SessionKey>, page: u32) -> Result<Vec<i64>> {
        let matching = format!("FROM search WHERE search MATCH ?1 AND {}", scope(self, within)?);
        let best = format!("SELECT rowid {matching} ORDER BY bm25(search), rowid DESC LIMIT ?2 OFFSET ?3");
        let exact = format!("{{short whole}}: {}", joined(sought, Sought::exactly, "AND"));
        let (limit, offset) = (PAGE_ROWS as i64 + 1, PAGE_ROWS as i64 * i64::from(page));
        let mut rows = self.all(&best, params![exact, limit, offset], |row| row.get(0))?;
        if rows.len() > PAGE_ROWS {
            return Ok(rows);
        }
        let mut passed = 0;
        if rows.is_empty() && page > 0 {
            let count = self.first(&format!("SELECT count(*) {matching}"), [&exact], |row| row.get(0))?;
            passed = offset - count.unwrap_or(0_i64);
        }
        let others = format!("({{short whole}}: {}) NOT ({exact})", joined(sought, Sought::loosely, "AND"));
        let left = limit - rows.len() as i64;
        rows.extend(self.all(&best, params![others, left, passed], |row| row.get::<_, i64>(0))?);
        Ok(rows)
    }

    pub(crate) fn hit(&self, row: i64, sought: &[Sought]) -> Result<Found> {
        let sql = "SELECT e.id, e.session, c.id, c.title, s.source IS NULL, iif(c.kind = 'file', c.project, NULL) FROM passages s
                   JOIN entries e ON e.id = s.entry JOIN sessions c ON c.key = e.session WHERE s.id = ?1";
        let (id, key, session, title, has_parts, file_of): (i64, i64, String, String, bool, Option<String>) =
            self.first(sql, [row], |row| row.try_into())?.ok_or(StoreError::Damaged)?;
        let shown = if has_parts { self.part_to_show(row, id, sought)? } else { row };
        let sql = "SELECT source, start, end FROM passages WHERE id = ?1";
        let passage = self.first(sql, [shown], |row| read_passage(row, 0))?.flatten();
        let outline = self.outline(SessionKey(key), EntryId(id))?;
        let source = passage.map_or(0, |passage| passage.source);
        let has_text = outline.source_bytes(source) > 0;
        let quote = if has_text { self.quote(&outline, passage)? } else { None };
        let text = quote.map(|quote| quote.text).unwrap_or_default();
        let entry = outline.entry;
        let attached = if has_text { source.checked_sub(1) } else { None };
        let document = attached.and_then(|index| entry.message.attachments.get(index as usize));
        let texts = std::iter::once(text.as_str()).chain(file_names(&entry.message, source));
        let best = texts.filter_map(|text| snippet(text, sought)).min_by_key(|(_, parts)| Reverse(*parts));
        let opening = || vec![(throughline_context::opening_words(&text, 120), false)];
        Ok(Found {
            session: SessionId(session),
            file_of: file_of.map(SessionId),
            title,
            snippet: best.map_or_else(opening, |(pieces, _)| pieces),
            passage: text,
            document: document.map(|document| document.name.clone()),
            in_document: document.and(passage),
            on_other_branch: self.id_at(SessionKey(key), entry.position)? != Some(entry.id),
            entry,
        })
    }

    /// The first part of a long message's row that holds all that is sought, or else any of it.
    fn part_to_show(&self, whole: i64, entry: i64, sought: &[Sought]) -> Result<i64> {
        let sql =
            "SELECT id FROM passages WHERE id > ?1 AND (source IS NULL OR entry != ?2) ORDER BY id LIMIT 1";
        let end = self.first(sql, [whole, entry], |row| row.get(0))?.unwrap_or(i64::MAX);
        let (exactly, loosely) = (Sought::exactly, Sought::loosely);
        for query in [
            joined(sought, exactly, "AND"),
            joined(sought, loosely, "AND"),
            joined(sought, exactly, "OR"),
            joined(sought, loosely, "OR"),
        ] {
            let sql = "SELECT rowid FROM search WHERE search MATCH ?1 AND rowid > ?2 AND rowid < ?3 LIMIT 1";
            if let Some(part) = self.first(sql, params![query, whole, end], |row| row.get(0))? {
                return Ok(part);
            }
        }
        Ok(whole + 1)
    }
}
