//! Writing the search index. It is derived from the entries, so any chat's part can be built again.

use std::ops::Range;

use rusqlite::params;
use throughline_context::recall::{Passage, Vocabulary, passages};
use throughline_context::{EntryId, Message};

use crate::database::{STEP_BYTES, STEP_ROWS};
use crate::index::ids_of;
use crate::values::LibraryValue;
use crate::{Db, Result, SessionKey, Store};

/// Raise it with any change to what is indexed. Each chat keeps its old rows until its own turn comes.
const VERSION: u32 = 2;
/// `Vocabulary` parts, folds and stems the words, so the table only splits at spaces. The migrations leave the table
/// of format 1, by which a library on a read-only disk is still searched.
const TABLE: &str = "CREATE VIRTUAL TABLE search USING fts5 (short, part, whole, content = '', contentless_delete = 1, tokenize = 'ascii')";

/// Indexes a chat's new entries within one transaction.
pub(crate) struct Indexer {
    pub session: SessionKey,
    /// None while the chat is in the backlog.
    next_id: Option<i64>,
    vocabulary: Vocabulary,
}

enum Row {
    Short(Passage),
    Part(Passage),
    /// The parts that follow it, as one text, so that a search finds words that are far apart.
    Whole(Vec<Passage>),
}

/// The next row to be written, by its entry and its number within that entry.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Cursor {
    entry: i64,
    row: u32,
}

const OUTDATED: Cursor = Cursor { entry: 0, row: 0 };

impl Row {
    fn passages(&self) -> &[Passage] {
        match self {
            Self::Short(passage) | Self::Part(passage) => std::slice::from_ref(passage),
            Self::Whole(passages) => passages,
        }
    }

    fn bytes(&self) -> usize {
        self.passages().iter().map(|passage| (passage.end - passage.start) as usize).sum()
    }
}

fn rows_of(message: &Message) -> Vec<Row> {
    if !message.is_spoken() && !message.is_material() {
        return Vec::new();
    }
    let mut all: Vec<Passage> = passages(message).collect();
    // A file with no text has an empty passage, by which its name is found.
    let textless = (1..).zip(&message.attachments).filter(|(_, file)| file.text().is_none_or(str::is_empty));
    all.extend(textless.map(|(source, _)| Passage { source, start: 0, end: 0 }));
    if let [only] = all[..] {
        return vec![Row::Short(only)];
    }
    let mut rows = Vec::new();
    // One row cannot be written in steps, so the longest texts go in stretches of about a long book.
    for stretch in all.chunks(STEP_ROWS) {
        rows.push(Row::Whole(stretch.to_vec()));
        rows.extend(stretch.iter().copied().map(Row::Part));
    }
    rows
}

/// The names that are indexed with a source's first passage: a file's own, and with the message's text those of its
/// pictures, since the text is all that is known of them.
pub(crate) fn file_names(message: &Message, source: u32) -> impl Iterator<Item = &str> {
    let files = (1..).zip(&message.attachments);
    let named =
        files.filter(move |(number, file)| *number == source || (source == 0 && file.text().is_none()));
    named.map(|(_, file)| file.name.as_str())
}

impl Db<'_> {
    pub(crate) fn is_index_of_this_version(&self) -> Result<bool> {
        Ok(self.value(LibraryValue::IndexVersion)? == Some(VERSION) && self.has_present_table()?)
    }

    fn has_present_table(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM sqlite_schema WHERE name = 'search' AND sql = ?1", [TABLE])
    }

    pub(crate) fn outdate_index(&self) -> Result<()> {
        if !self.has_present_table()? {
            self.0.execute_batch(&format!("DROP TABLE search; {TABLE}"))?;
        }
        self.run("INSERT OR REPLACE INTO index_backlog SELECT key, 0, 0 FROM sessions", [])?;
        self.set_value(LibraryValue::IndexVersion, &VERSION)
    }

    pub(crate) fn outdate_index_of(&self, session: SessionKey) -> Result<()> {
        self.set_cursor(session, OUTDATED)
    }

    /// The chats whose index is behind, the most recently spoken in first.
    fn index_backlog(&self) -> Result<Vec<SessionKey>> {
        let sql = "SELECT b.session FROM index_backlog b CROSS JOIN sessions s ON s.key = b.session
                   WHERE s.shelf != 'hidden' ORDER BY s.updated_at DESC";
        self.all(sql, [], |row| row.get(0).map(SessionKey))
    }

    fn cursor(&self, session: SessionKey) -> Result<Option<Cursor>> {
        let sql = "SELECT entry, row FROM index_backlog WHERE session = ?1";
        self.first(sql, [session.0], |row| Ok(Cursor { entry: row.get(0)?, row: row.get(1)? }))
    }

    fn set_cursor(&self, session: SessionKey, Cursor { entry, row }: Cursor) -> Result<()> {
        self.run("INSERT OR REPLACE INTO index_backlog VALUES (?1, ?2, ?3)", params![session.0, entry, row])
            .map(drop)
    }

    pub(crate) fn indexer(&self, session: SessionKey) -> Result<Indexer> {
        let next_id =
            if self.cursor(session)?.is_none() { Some(self.index_rows(session)?.end) } else { None };
        Ok(Indexer { session, next_id, vocabulary: Vocabulary::default() })
    }

    /// A large entry is left to `Store::catch_up_index`, and so is all that follows it.
    pub(crate) fn index_new_entry(
        &self,
        indexer: &mut Indexer,
        entry: EntryId,
        message: &Message,
    ) -> Result<()> {
        let Some(next_id) = &mut indexer.next_id else { return Ok(()) };
        if message.bytes() > STEP_BYTES {
            indexer.next_id = None;
            return self.set_cursor(indexer.session, Cursor { entry: entry.0, row: 0 });
        }
        for row in rows_of(message) {
            self.write_row(*next_id, entry, message, &row, &mut indexer.vocabulary)?;
            *next_id += 1;
        }
        Ok(())
    }

    fn write_row(
        &self,
        id: i64,
        entry: EntryId,
        message: &Message,
        row: &Row,
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        let (column, passage) = match row {
            Row::Short(passage) => ("short", Some(passage)),
            Row::Part(passage) => ("part", Some(passage)),
            Row::Whole(_) => ("whole", None),
        };
        let (source, start, end) = passage.map_or((None, 0, 0), |it| (Some(it.source), it.start, it.end));
        self.run(
            "INSERT INTO passages VALUES (?1, ?2, ?3, ?4, ?5)",
            params![id, entry.0, source, start, end],
        )?;
        let mut text = String::with_capacity(row.bytes() + 1);
        for passage in row.passages() {
            if passage.start == 0 {
                text.push('\n');
                text.extend(file_names(message, passage.source).flat_map(|name| [name, "\n"]));
            }
            text.push_str(passage.text(message));
        }
        let sql = format!("INSERT INTO search (rowid, {column}) VALUES (?1, ?2)");
        self.run(&sql, params![id, vocabulary.indexable(&text)]).map(drop)
    }

    /// Takes a step's worth of rows off the end. False once none is left.
    pub(crate) fn unindex_some(&self, session: SessionKey) -> Result<bool> {
        let Range { start, end } = self.index_rows(session)?;
        let from = start.max(end - STEP_ROWS as i64);
        self.run(
            "DELETE FROM search WHERE rowid IN (SELECT id FROM passages WHERE id >= ?1 AND id < ?2)",
            [from, end],
        )?;
        self.run("DELETE FROM passages WHERE id >= ?1 AND id < ?2", [from, end])?;
        self.delete_signs(from..end)?;
        Ok(from > start)
    }

    /// A chat's rows have no gaps.
    pub(crate) fn index_rows(&self, session: SessionKey) -> Result<Range<i64>> {
        let ids = ids_of(session);
        let sql = "SELECT id + 1 FROM passages WHERE id >= ?1 AND id < ?2 ORDER BY id DESC LIMIT 1";
        Ok(ids.start..self.first(sql, [ids.start, ids.end], |row| row.get(0))?.unwrap_or(ids.start))
    }

    /// From the cursor on, as many as make a step.
    fn unindexed(&self, session: SessionKey, from: Cursor) -> Result<Vec<(EntryId, Message)>> {
        let sql = "SELECT id FROM entries WHERE session = ?1 AND +id >= ?2 ORDER BY +id LIMIT ?3";
        let ids =
            self.all(sql, params![session.0, from.entry, STEP_ROWS as u32], |row| row.get(0).map(EntryId))?;
        let (mut messages, mut bytes) = (Vec::new(), 0);
        for id in ids {
            let message = self.entry(session, id)?.message;
            bytes += message.bytes();
            messages.push((id, message));
            if bytes >= STEP_BYTES {
                break;
            }
        }
        Ok(messages)
    }
}

impl Store {
    /// One chat or all, in short transactions, until `should_stop` holds. Several may do it at once.
    pub fn catch_up_index(&self, session: Option<SessionKey>, should_stop: &dyn Fn() -> bool) -> Result<()> {
        let behind = match session {
            Some(session) => vec![session],
            None => self.read(|db| db.index_backlog())?,
        };
        behind.into_iter().try_for_each(|session| self.catch_up_chat(session, should_stop))
    }

    fn catch_up_chat(&self, session: SessionKey, should_stop: &dyn Fn() -> bool) -> Result<()> {
        while !should_stop()
            && let Some(cursor) = self.read(|db| db.cursor(session))?
        {
            if cursor == OUTDATED {
                self.index_step(session, cursor, |db| {
                    let any_left = db.unindex_some(session)?;
                    db.set_cursor(session, if any_left { OUTDATED } else { Cursor { entry: 1, row: 0 } })
                })?;
                continue;
            }
            let messages = self.read(|db| db.unindexed(session, cursor))?;
            self.index_messages(session, cursor, &messages, should_stop)?;
        }
        Ok(())
    }

    fn index_messages(
        &self,
        session: SessionKey,
        mut cursor: Cursor,
        messages: &[(EntryId, Message)],
        should_stop: &dyn Fn() -> bool,
    ) -> Result<()> {
        let mut rows = Vec::new();
        for (id, message) in messages {
            let done = if id.0 == cursor.entry { cursor.row as usize } else { 0 };
            let numbered = (0..).zip(rows_of(message)).skip(done);
            rows.extend(numbered.map(|(number, row)| (Cursor { entry: id.0, row: number }, message, row)));
        }
        let end = messages.last().map_or(cursor, |(last, _)| Cursor { entry: last.0 + 1, row: 0 });
        let mut left = &rows[..];
        loop {
            let mut bytes = 0;
            let within_step = left.iter().take_while(|(.., row)| {
                let has_room = bytes < STEP_BYTES;
                bytes += row.bytes();
                has_room
            });
            let (step, rest) = left.split_at(within_step.count());
            let next = rest.first().map_or(end, |(place, ..)| *place);
            let written = self.index_step(session, cursor, |db| {
                let mut vocabulary = Vocabulary::default();
                for (id, (place, message, row)) in (db.index_rows(session)?.end..).zip(step) {
                    db.write_row(id, EntryId(place.entry), message, row, &mut vocabulary)?;
                }
                if db.exists(
                    "SELECT 1 FROM entries WHERE session = ?1 AND +id >= ?2",
                    [session.0, next.entry],
                )? {
                    return db.set_cursor(session, next);
                }
                db.run("DELETE FROM index_backlog WHERE session = ?1", [session.0]).map(drop)
            })?;
            if !written || rest.is_empty() || should_stop() {
                return Ok(());
            }
            (cursor, left) = (next, rest);
        }
    }

    /// False, with nothing done, if someone else has moved the cursor meanwhile.
    fn index_step(
        &self,
        session: SessionKey,
        from: Cursor,
        step: impl FnOnce(&Db) -> Result<()>,
    ) -> Result<bool> {
        self.write(|db| if db.cursor(session)? == Some(from) { step(db).map(|()| true) } else { Ok(false) })
    }
}
