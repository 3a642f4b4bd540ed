//! The passages' vectors: which are missing, storing them, and how like a question each is.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rusqlite::params;
use serde::Serialize;
use sha2::{Digest, Sha256};
use throughline_context::EntryId;
use throughline_context::recall::Passage;
use ts_rs::TS;

use crate::database::STEP_ROWS;
use crate::index::ids_of;
use crate::signs::blocks_of;
use crate::{Db, Result, SessionKey, Store};

/// Enough that a long message is not read again for every few of its passages.
const LISTED_ROWS: u32 = 256;
/// Of `sessions s`.
pub(crate) const IS_KEPT: &str = "s.shelf NOT IN ('trash', 'hidden')";
/// Passages from ?1 to before ?2 that lack a vector of model ?3, and are the person's own words or not, by ?4.
const MISSING: &str = "passages p CROSS JOIN entries e ON e.id = p.entry
    WHERE p.id >= ?1 AND p.id < ?2 AND p.source IS NOT NULL AND (e.role = 'user' AND p.source = 0) = ?4
    AND NOT EXISTS (SELECT 1 FROM vectors v WHERE v.passage = p.id AND v.model = ?3)";

/// One way through a chat's passages, from the newest to the oldest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sweep {
    pub session: SessionKey,
    /// What the person wrote, or else replies and documents.
    pub own_words: bool,
    below: i64,
}

/// A text whose passages have no vector yet.
#[derive(Debug, Clone, PartialEq)]
pub struct Unembedded {
    /// Trimmed.
    pub text: String,
    /// There where no model need be asked: the chat has had this text before, or it is blank.
    pub known: Option<Vec<i8>>,
    hash: i64,
    places: Vec<Place>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Place {
    row: i64,
    entry: EntryId,
    passage: Passage,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct Embedded {
    /// Passages that have a vector.
    pub done: u32,
    pub total: u32,
}

fn hash_of(text: &str) -> i64 {
    let digest = Sha256::digest(text);
    i64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}

pub(crate) fn bytes_of(vector: &[i8]) -> Vec<u8> {
    vector.iter().map(|number| number.cast_unsigned()).collect()
}

pub(crate) fn vector_from(bytes: &[u8]) -> Vec<i8> {
    bytes.iter().map(|byte| byte.cast_signed()).collect()
}

/// The dot product, and the stored vector's with itself.
fn products(question: &[i8], stored: &[u8]) -> (i32, i32) {
    let (mut dot, mut square) = (0, 0);
    for (&asked, &byte) in question.iter().zip(stored) {
        let number = i32::from(byte.cast_signed());
        dot += i32::from(asked) * number;
        square += number * number;
    }
    (dot, square)
}

impl Db<'_> {
    /// The cosine of each passage in `rows` that has a vector of this model, in the order of the rows.
    pub fn likeness(&self, rows: Range<i64>, model: &str, question: &[i8]) -> Result<Vec<(i64, f32)>> {
        let length = question.iter().map(|&number| f32::from(number).powi(2)).sum::<f32>().sqrt();
        let sql = "SELECT passage, vector FROM vectors NOT INDEXED
                   WHERE passage >= ?1 AND passage < ?2 AND model = ?3 AND length(vector) = ?4";
        self.all(sql, params![rows.start, rows.end, model, question.len() as u32], |row| {
            let (dot, square) = products(question, row.get_ref(1)?.as_blob()?);
            Ok((row.get(0)?, dot as f32 / (length * (square as f32).sqrt()).max(1.0)))
        })
    }

    /// One chat, a project's chats and files, or all but the trash and temporary chats.
    pub(crate) fn chats_within(&self, within: Option<SessionKey>) -> Result<Vec<SessionKey>> {
        let of_all = format!("SELECT key FROM sessions s WHERE {IS_KEPT} AND kind IS NOT 'temporary'");
        let key = |row: &rusqlite::Row| row.get(0).map(SessionKey);
        let Some(session) = within else { return self.all(&of_all, [], key) };
        let sql = format!("{of_all} AND project = (SELECT id FROM sessions WHERE key = ?1)");
        Ok(std::iter::once(session).chain(self.all(&sql, [session.0], key)?).collect())
    }

    /// Of one chat, or of all but the trash. It reads no vector.
    pub fn embedded(&self, within: Option<SessionKey>, model: &str) -> Result<Embedded> {
        let sql = "SELECT (SELECT count(*) FROM vectors INDEXED BY vectors_by_text
                           WHERE session = ?1 AND model = ?2 AND passage > 0),
                          (SELECT count(source) FROM passages WHERE id >= ?3 AND id < ?4)";
        let mut all = Embedded::default();
        for session in self.chats_within(within)? {
            let ids = ids_of(session);
            let counts =
                self.first(sql, params![session.0, model, ids.start, ids.end], |row| row.try_into())?;
            let (done, total): (u32, u32) = counts.unwrap_or_default();
            all.done += done;
            all.total += total;
        }
        Ok(all)
    }

    /// What is left of one chat or of all, never of the trash: the person's words first, then the newest chat.
    /// It costs a look-up for each chat, however long they are.
    pub fn sweeps(&self, within: Option<SessionKey>, model: &str) -> Result<Vec<Sweep>> {
        let sql = format!(
            "SELECT s.key, ifnull(m.own_end, 0), ifnull(m.rest_end, 0),
                    (SELECT id FROM passages WHERE id >= s.key << 32 AND id < (s.key + 1) << 32 ORDER BY id DESC LIMIT 1)
             FROM sessions s LEFT JOIN embedded m ON m.session = s.key AND m.model = ?3
             WHERE s.key BETWEEN ?1 AND ?2 AND {IS_KEPT} ORDER BY s.updated_at DESC, s.key DESC"
        );
        let (first, last) = within.map_or((0, i64::MAX), |session| (session.0, session.0));
        let chats: Vec<(i64, i64, i64, Option<i64>)> =
            self.all(&sql, params![first, last, model], |row| row.try_into())?;
        let mut sweeps = Vec::new();
        for own_words in [true, false] {
            for &(key, own_end, rest_end, newest) in &chats {
                let end = if own_words { own_end } else { rest_end };
                if newest.is_some_and(|newest| newest >= end) {
                    sweeps.push(Sweep {
                        session: SessionKey(key),
                        own_words,
                        below: ids_of(SessionKey(key)).end,
                    });
                }
            }
        }
        Ok(sweeps)
    }

    /// The sweep's next texts, each once, and moves it past them. None are left once it is through.
    pub fn unembedded(&self, sweep: &mut Sweep, model: &str) -> Result<Vec<Unembedded>> {
        let Sweep { session, own_words, below } = *sweep;
        if !self.is_kept(session)? {
            return Ok(Vec::new());
        }
        let sql = format!(
            "SELECT p.id, p.entry, p.source, p.start, p.end FROM {MISSING} ORDER BY p.id DESC LIMIT ?5"
        );
        let from = self.embedded_end(session, own_words, model)?;
        let places = self.all(&sql, params![from, below, model, own_words, LISTED_ROWS], |row| {
            let passage = Passage { source: row.get(2)?, start: row.get(3)?, end: row.get(4)? };
            Ok(Place { row: row.get(0)?, entry: EntryId(row.get(1)?), passage })
        })?;
        let (mut texts, mut listed) = (Vec::<Unembedded>::new(), HashMap::<i64, usize>::new());
        for of_entry in places.chunk_by(|one, next| one.entry == next.entry) {
            let outline = self.outline(session, of_entry[0].entry)?;
            for &place in of_entry {
                sweep.below = place.row;
                let quote = self.quote(&outline, Some(place.passage))?;
                let text = quote.as_ref().map_or("", |quote| quote.text.trim());
                let hash = hash_of(text);
                match listed.entry(hash) {
                    Entry::Occupied(index) => texts[*index.get()].places.push(place),
                    Entry::Vacant(index) => {
                        index.insert(texts.len());
                        let known = if text.is_empty() {
                            Some(Vec::new())
                        } else {
                            self.vector_of(session, model, hash)?
                        };
                        texts.push(Unembedded { text: text.to_owned(), known, hash, places: vec![place] });
                    }
                }
            }
        }
        Ok(texts)
    }

    /// A passage that has gone since it was listed gets none, and neither does a deleted chat.
    pub fn store_vector(&self, text: &Unembedded, model: &str, vector: &[i8]) -> Result<()> {
        let sql = format!(
            "INSERT OR REPLACE INTO vectors SELECT p.id, s.key, ?6, ?7, ?8
             FROM passages p CROSS JOIN sessions s ON s.key = p.id >> 32
             WHERE p.id = ?1 AND p.entry = ?2 AND p.source = ?3 AND p.start = ?4 AND p.end = ?5 AND {IS_KEPT}"
        );
        let bytes = bytes_of(vector);
        for Place { row, entry, passage: Passage { source, start, end } } in &text.places {
            self.run(&sql, params![row, entry.0, source, start, end, model, text.hash, bytes])?;
        }
        Ok(())
    }

    fn is_kept(&self, session: SessionKey) -> Result<bool> {
        self.exists(&format!("SELECT 1 FROM sessions s WHERE s.key = ?1 AND {IS_KEPT}"), [session.0])
    }

    fn vector_of(&self, session: SessionKey, model: &str, hash: i64) -> Result<Option<Vec<i8>>> {
        let sql = "SELECT vector FROM vectors WHERE session = ?1 AND model = ?2 AND hash = ?3 LIMIT 1";
        self.first(sql, params![session.0, model, hash], |row| Ok(vector_from(row.get_ref(0)?.as_blob()?)))
    }

    fn embedded_end(&self, session: SessionKey, own_words: bool, model: &str) -> Result<i64> {
        let sql = "SELECT iif(?3, own_end, rest_end) FROM embedded WHERE session = ?1 AND model = ?2";
        let end = self.first(sql, params![session.0, model, own_words], |row| row.get(0))?;
        Ok(end.unwrap_or(ids_of(session).start))
    }

    /// It looks for itself, since passages may have come or been rebuilt during the sweep.
    fn note_how_far(&self, Sweep { session, own_words, .. }: Sweep, model: &str) -> Result<()> {
        if !self.is_kept(session)? {
            return Ok(());
        }
        let mut own_end = self.embedded_end(session, true, model)?;
        let mut rest_end = self.embedded_end(session, false, model)?;
        let end = if own_words { &mut own_end } else { &mut rest_end };
        let last = self.index_rows(session)?.end;
        let sql = format!("SELECT p.id FROM {MISSING} ORDER BY p.id LIMIT 1");
        *end = self.first(&sql, params![*end, last, model, own_words], |row| row.get(0))?.unwrap_or(last);
        let sql = "INSERT OR REPLACE INTO embedded VALUES (?1, ?2, ?3, ?4)";
        self.run(sql, params![session.0, model, own_end, rest_end]).map(drop)
    }

    /// Whether vectors are left from an earlier index, though every passage that could take one has its own.
    fn has_spare_vectors(&self, session: SessionKey, model: &str) -> Result<bool> {
        let ids = ids_of(session);
        Ok(self
            .exists("SELECT 1 FROM vectors WHERE passage > ?1 AND passage <= ?2", [-ids.end, -ids.start])?
            && !self.exists("SELECT 1 FROM index_backlog WHERE session = ?1", [session.0])?
            && self.sweeps(Some(session), model)?.is_empty()
            && self.is_kept(session)?)
    }

    /// A step's worth. False once the chat has none.
    pub(crate) fn delete_some_vectors(&self, session: SessionKey) -> Result<bool> {
        let sql =
            "DELETE FROM vectors WHERE passage IN (SELECT passage FROM vectors WHERE session = ?1 LIMIT ?2)";
        Ok(self.run(sql, [session.0, STEP_ROWS as i64])? > 0)
    }
}

impl Store {
    /// Records that the sweep is through, so that the next one reads only what has come since.
    pub fn finish_sweep(&self, sweep: Sweep, model: &str) -> Result<()> {
        let swept = self.read(|db| {
            Ok(db.embedded_end(sweep.session, sweep.own_words, model)?..db.index_rows(sweep.session)?.end)
        })?;
        let mut blocks = blocks_of(swept);
        // One transaction a block, and none more for the note.
        while self.write(|db| {
            if let Some(block) = blocks.next() {
                db.write_signs(block, model)?;
            }
            if blocks.is_empty() {
                db.note_how_far(sweep, model)?;
            }
            Ok(!blocks.is_empty())
        })? {}
        let ids = ids_of(sweep.session);
        let sql = "DELETE FROM vectors WHERE passage IN
                   (SELECT passage FROM vectors WHERE passage > ?1 AND passage <= ?2 LIMIT ?3)";
        while self.read(|db| db.has_spare_vectors(sweep.session, model))? {
            self.write(|db| db.run(sql, [-ids.end, -ids.start, STEP_ROWS as i64]))?;
        }
        Ok(())
    }

    /// Gives every passage of a chat the vector that `vector_of` has for its text, with no model. For benchmarks.
    pub fn fill_vectors(
        &self,
        session: SessionKey,
        model: &str,
        mut vector_of: impl FnMut(&str) -> Vec<i8>,
    ) -> Result<()> {
        for mut sweep in self.read(|db| db.sweeps(Some(session), model))? {
            loop {
                let texts = self.read(|db| db.unembedded(&mut sweep, model))?;
                if texts.is_empty() {
                    break;
                }
                let vectors: Vec<Vec<i8>> = texts
                    .iter()
                    .map(|text| text.known.clone().unwrap_or_else(|| vector_of(&text.text)))
                    .collect();
                self.write(|db| {
                    texts
                        .iter()
                        .zip(&vectors)
                        .try_for_each(|(text, vector)| db.store_vector(text, model, vector))
                })?;
            }
            self.finish_sweep(sweep, model)?;
        }
        Ok(())
    }
}
