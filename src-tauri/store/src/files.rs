//! Attached files, each stored once by its hash, and those that wait in a draft.

use rusqlite::params;
use throughline_context::{Attachment, Blob, Timestamp};

use crate::columns::Json;
use crate::{Db, Result, SessionKey, Store, StoreError};

/// Of `staged s`: no queued message holds it.
const UNQUEUED: &str = "NOT EXISTS (
    SELECT 1 FROM queue q, json_each(q.attachments) file WHERE q.session = s.session AND file.value ->> 'id' = s.id)";

impl Db<'_> {
    pub fn add_blob(&self, blob: &Blob) -> Result<()> {
        self.run("INSERT OR IGNORE INTO blobs VALUES (?1, ?2)", params![blob.hash, blob.bytes]).map(drop)
    }

    /// For an entry that is still to come.
    pub fn keep_blob(&self, session: SessionKey, blob: &Blob) -> Result<()> {
        self.add_blob(blob)?;
        self.add_use(session, &blob.hash)
    }

    /// A blob or a document stays for as long as a chat uses it.
    pub(crate) fn add_use(&self, session: SessionKey, hash: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO blob_uses VALUES (?1, ?2)", params![session.0, hash]).map(drop)
    }

    pub fn blob(&self, hash: &str) -> Result<Vec<u8>> {
        self.first("SELECT bytes FROM blobs WHERE hash = ?1", [hash], |row| row.get(0))?
            .ok_or(StoreError::NoSuchFile)
    }

    pub(crate) fn delete_if_unused(&self, hash: &str) -> Result<()> {
        if !self.exists("SELECT 1 FROM blob_uses WHERE hash = ?1", [hash])? {
            self.run("DELETE FROM documents WHERE hash = ?1", [hash])?;
            self.run(
                "DELETE FROM blobs WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM staged WHERE blob = ?1)",
                [hash],
            )?;
        }
        Ok(())
    }

    pub fn stage(
        &self,
        session: SessionKey,
        id: &str,
        (attachment, blob): &(Attachment, Blob),
        now: Timestamp,
    ) -> Result<()> {
        self.add_blob(blob)?;
        let sql = "INSERT INTO staged VALUES (?1, ?2, ?3, ?4, ?5)";
        self.run(sql, params![session.0, id, now, blob.hash, Json(attachment)]).map(drop)
    }

    pub fn staged(&self, session: SessionKey, id: &str) -> Result<Option<Attachment>> {
        let sql = "SELECT attachment FROM staged WHERE session = ?1 AND id = ?2";
        self.first(sql, params![session.0, id], |row| Ok(row.get::<_, Json<_>>(0)?.0))
    }

    /// Overwrites the file and its text, unless a queued message holds them or a sent one has them too.
    /// False if it did nothing.
    pub fn unstage(&self, session: SessionKey, id: &str) -> Result<bool> {
        let sql = format!("SELECT blob FROM staged s WHERE session = ?1 AND id = ?2 AND {UNQUEUED}");
        let Some(blob) = self.first(&sql, params![session.0, id], |row| row.get::<_, Option<String>>(0))?
        else {
            return Ok(false);
        };
        // Otherwise whole pages are only marked as free, which spares an import from writing each twice.
        self.0.execute_batch("PRAGMA secure_delete = ON")?;
        self.run("DELETE FROM staged WHERE session = ?1 AND id = ?2", params![session.0, id])?;
        if let Some(blob) = blob {
            self.delete_if_unused(&blob)?;
        }
        self.0.execute_batch("PRAGMA secure_delete = FAST")?;
        Ok(true)
    }
}

impl Store {
    /// Files that were staged before this time and reached no draft, as when a command failed.
    pub fn unstage_abandoned(&self, before: Timestamp) -> Result<()> {
        let sql = format!(
            "SELECT session, id FROM staged s WHERE created_at < ?1 AND {UNQUEUED} AND NOT EXISTS (
                 SELECT 1 FROM slots d WHERE d.session = s.session AND d.name = 'draft' AND instr(d.value, json_quote(s.id)))"
        );
        let abandoned: Vec<(i64, String)> = self.read(|db| db.all(&sql, [before], |row| row.try_into()))?;
        for (session, id) in &abandoned {
            self.write(|db| db.unstage(SessionKey(*session), id))?;
        }
        if !abandoned.is_empty() {
            self.empty_log()?;
        }
        Ok(())
    }
}
