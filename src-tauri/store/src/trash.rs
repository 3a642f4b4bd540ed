//! Deleting for good, in transactions so short that no reply waits for them.

use std::time::Duration;

use throughline_context::{ChatKind, SessionId};

use crate::backups::remove_if_there;
use crate::carrying::IS_CARRIED;
use crate::connections::{BUSY_TIMEOUT, stoppable};
use crate::database::STEP_ROWS;
use crate::locks::{Lock, LockName};
use crate::values::{LibraryValue, unique_word};
use crate::{Db, Result, Session, SessionKey, Slot, Store, StoreError};

/// Pages of the index that are rewritten in one transaction.
const MERGE_PAGES: i32 = 256;
/// Emptying the log waits for readers, and holds up writers while it does.
const LOG_PATIENCE: Duration = Duration::from_millis(200);

impl Db<'_> {
    /// No list, search or request finds it. Its source is its own id, so no import finds it either.
    pub(crate) fn create_hidden(&self, id: &SessionId) -> Result<SessionKey> {
        let sql = "INSERT INTO sessions (id, created_at, updated_at, shelf, source_format, source_id)
                   VALUES (?1, 0, 0, 'hidden', '', ?1)";
        self.insert(sql, [&id.0]).map(SessionKey)
    }

    /// They are gone from here on, with what other chats have of them. `Store::scrub` removes what they leave.
    pub fn erase(&self, sessions: Vec<Session>) -> Result<Vec<SessionId>> {
        for session in &sessions {
            for (_, heir) in self.descendants(session)? {
                self.run(&format!("DELETE FROM facts WHERE session = ?1 AND {IS_CARRIED}"), [heir.key.0])?;
                self.announce(heir.key)?;
            }
        }
        for session in &sessions {
            let sql =
                "UPDATE sessions SET shelf = 'hidden', source_format = '', source_id = id WHERE key = ?1";
            self.run(sql, [session.key.0])?;
        }
        if !sessions.is_empty() {
            self.run(
                "DELETE FROM slots WHERE name GLOB ?1 AND json_valid(value) AND EXISTS (
                     SELECT 1 FROM json_each(slots.value, '$.found.chats') chat
                     JOIN sessions s ON s.id = chat.value WHERE s.shelf = 'hidden')",
                [Slot::Fold("*").name()],
            )?;
            self.set_value(LibraryValue::Traces, &unique_word())?;
        }
        Ok(sessions.into_iter().map(|session| session.id).collect())
    }

    /// For a copy of the library that nobody else uses.
    pub(crate) fn scrub_temporary_chats(&self) -> Result<()> {
        self.erase(self.sessions_of_kind(ChatKind::Temporary)?)?;
        let sql = "SELECT key FROM sessions WHERE kind = 'temporary'";
        for session in self.all(sql, [], |row| row.get(0).map(SessionKey))? {
            while self.delete_some(session)? {}
        }
        // Also where the chat has been deleted already, but the index still has its words.
        if self.value::<String>(LibraryValue::Traces)?.is_some() {
            self.0.execute_batch("INSERT INTO search (search) VALUES ('optimize'); VACUUM")?;
        }
        Ok(())
    }

    fn hidden_sessions(&self) -> Result<Vec<SessionKey>> {
        self.all("SELECT key FROM sessions WHERE shelf = 'hidden'", [], |row| row.get(0).map(SessionKey))
    }

    pub fn needs_scrubbing(&self) -> Result<bool> {
        Ok(self.value::<String>(LibraryValue::Traces)?.is_some() || !self.hidden_sessions()?.is_empty())
    }

    /// A step's worth of a hidden chat's rows. False once it is gone.
    fn delete_some(&self, session: SessionKey) -> Result<bool> {
        if self.delete_some_vectors(session)? || self.unindex_some(session)? {
            return Ok(true);
        }
        let sql = "DELETE FROM entries WHERE id IN (SELECT id FROM entries WHERE session = ?1 LIMIT ?2)";
        if self.run(sql, [session.0, STEP_ROWS as i64])? == STEP_ROWS {
            return Ok(true);
        }
        let sql = "SELECT hash FROM blob_uses WHERE session = ?1
                   UNION ALL SELECT blob FROM staged WHERE session = ?1 AND blob IS NOT NULL LIMIT 1";
        if let Some(hash) = self.first(sql, [session.0], |row| row.get::<_, String>(0))? {
            self.run("DELETE FROM blob_uses WHERE session = ?1 AND hash = ?2", (session.0, &hash))?;
            self.run("DELETE FROM staged WHERE session = ?1 AND blob = ?2", (session.0, &hash))?;
            self.delete_if_unused(&hash)?;
            return Ok(true);
        }
        self.run("DELETE FROM sessions WHERE key = ?1 AND shelf = 'hidden'", [session.0]).map(|_| false)
    }

    /// False once the index is one segment, without the words of deleted rows.
    fn merge_index(&self, is_first_step: bool) -> Result<bool> {
        // A negative amount starts a merge of everything, and a positive one carries it on.
        let pages = if is_first_step { -MERGE_PAGES } else { MERGE_PAGES };
        let before = self.0.total_changes();
        self.run("INSERT INTO search (search, rank) VALUES ('merge', ?1)", [pages])?;
        Ok(self.0.total_changes() - before > 1)
    }
}

impl Store {
    pub(crate) fn delete_hidden(&self, _hidden: &Lock, session: SessionKey) -> Result<()> {
        // Its key may have gone to another chat, if the transaction that made it failed.
        if self
            .read(|db| db.exists("SELECT 1 FROM sessions WHERE key = ?1 AND shelf = 'hidden'", [session.0]))?
        {
            while self.write(|db| db.delete_some(session))? {}
        }
        Ok(())
    }

    /// Leaves no trace of deleted chats in the tables, the index, free pages or the write-ahead log.
    /// It gives way to any other write, and once `go_on`, which is told how far it is, says no.
    pub fn scrub(&self, go_on: &dyn Fn(u32, u32) -> bool) -> Result<()> {
        let step = |done: usize, all: usize| {
            if go_on(done as u32, all as u32) { Ok(()) } else { Err(StoreError::GaveWay) }
        };
        // With this lock, a hidden chat is never one that is still being imported.
        let hidden = self.locks.wait_for(LockName::Hidden)?;
        let (sessions, traces) =
            self.read(|db| Ok((db.hidden_sessions()?, db.value::<String>(LibraryValue::Traces)?)))?;
        let steps = sessions.len() + 2;
        for (done, &session) in sessions.iter().enumerate() {
            step(done, steps)?;
            self.delete_hidden(&hidden, session)?;
        }
        drop(hidden);
        if traces.is_none() {
            return Ok(());
        }
        // A restore or a repair that was killed leaves it.
        remove_if_there(&self.scratch_file())?;
        let mut is_first_step = true;
        while self.write(|db| db.merge_index(std::mem::take(&mut is_first_step)))? {
            step(steps - 2, steps)?;
        }
        step(steps - 1, steps)?;
        let locks = self.locks.clone();
        self.with_connection(|connection| {
            stoppable(
                connection,
                move || locks.is_held(LockName::NextWriter),
                |db| Ok(db.execute_batch("VACUUM")?),
            )
        })?;
        if !self.empty_log()? {
            return Err(StoreError::GaveWay);
        }
        self.write(|db| {
            if db.value(LibraryValue::Traces)? == traces {
                db.clear_value(LibraryValue::Traces)
            } else {
                Ok(())
            }
        })
    }

    /// The write-ahead log holds earlier versions of pages. False if a reader still needs them.
    pub fn empty_log(&self) -> Result<bool> {
        self.with_connection(|connection| {
            // This copies the pages, and holds up nobody.
            connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
            connection.busy_timeout(LOG_PATIENCE)?;
            let blocked =
                connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
            connection.busy_timeout(BUSY_TIMEOUT)?;
            Ok(!blocked?)
        })
    }
}
