//! Checkpoints, and which of them is in force.

use std::ops::Range;

use rusqlite::{Row, params};
use throughline_context::{Checkpoint, CheckpointId, CheckpointKind, EntryId, Epoch, Timestamp};

use crate::columns::{Json, Name};
use crate::{Db, Result, SessionKey, StoreError};

/// Of `checkpoints c`, with the person's latest edit.
pub(crate) const COLUMNS: &str = "c.id, c.created_at, c.epoch, (
    SELECT text FROM marks WHERE session = c.session AND kind = 'edit' AND subject = c.id ORDER BY id DESC LIMIT 1
), c.anchor, (
    SELECT CAST(text AS INTEGER) FROM marks WHERE session = c.session AND kind = 'size' AND subject = (
        SELECT max(id) FROM marks WHERE session = c.session AND kind = 'edit' AND subject = c.id)
)";
pub(crate) const STANDING: &str = "c.session = ?1 AND NOT EXISTS (
    SELECT 1 FROM marks m WHERE m.session = c.session AND m.kind = 'retract' AND m.subject = c.id AND NOT EXISTS (
        SELECT 1 FROM marks WHERE session = c.session AND kind = 'reinstate' AND subject = c.id AND id > m.id))";
pub(crate) const ON_BRANCH: &str =
    "c.anchor = (SELECT entry FROM path WHERE session = c.session AND depth = c.depth)";

pub(crate) fn read_checkpoint(row: &Row) -> rusqlite::Result<Checkpoint> {
    let mut epoch: Epoch = row.get::<_, Json<_>>(2)?.0;
    let edit: Option<String> = row.get(3)?;
    let edited = edit.is_some();
    if let Some(summary) = edit {
        let tokens_after = row.get::<_, Option<u32>>(5)?.unwrap_or(0);
        epoch = Epoch { summary, shown_bytes: None, cut_off: false, tokens_after, ..epoch };
    }
    Ok(Checkpoint { id: CheckpointId(row.get(0)?), created_at: row.get(1)?, epoch, edited })
}

impl Db<'_> {
    /// Anchors it to the active branch, just above its cut.
    pub fn add_checkpoint(&self, session: SessionKey, epoch: &Epoch, now: Timestamp) -> Result<CheckpointId> {
        let above =
            epoch.coverage.cut().checked_sub(1).map(|depth| self.id_at(session, depth)).transpose()?;
        self.add_checkpoint_at(session, above.flatten().ok_or(StoreError::LeafMoved)?, epoch, now)
    }

    pub(crate) fn add_checkpoint_at(
        &self,
        session: SessionKey,
        anchor: EntryId,
        epoch: &Epoch,
        now: Timestamp,
    ) -> Result<CheckpointId> {
        let id = self.insert(
            "INSERT INTO checkpoints (session, anchor, depth, kind, created_at, epoch)
             SELECT ?1, id, depth, ?3, ?4, ?5 FROM entries WHERE id = ?2",
            params![session.0, anchor.0, Name(epoch.kind), now, Json(epoch)],
        )?;
        Ok(CheckpointId(id))
    }

    /// The checkpoint in force over the first `length` entries, or the one that `skip` others lie over.
    ///
    /// The deepest wins, not the latest: a compaction made on another branch, above the fork, must not
    /// displace this branch's own.
    pub fn checkpoint_in_force(
        &self,
        session: SessionKey,
        length: u32,
        skip: u32,
    ) -> Result<Option<Checkpoint>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM checkpoints c WHERE {STANDING} AND {ON_BRANCH} AND c.depth < ?2
             ORDER BY c.depth DESC, c.id DESC LIMIT 1 OFFSET ?3"
        );
        let mut found = self.first(&sql, params![session.0, length, skip], read_checkpoint)?;
        if let Some(Checkpoint { epoch, .. }) = &mut found {
            self.set_aside_what_was_included(session, epoch)?;
        }
        Ok(found)
    }

    fn set_aside_what_was_included(&self, session: SessionKey, epoch: &mut Epoch) -> Result<()> {
        for position in std::mem::take(&mut epoch.unread) {
            match self.id_at(session, position)? {
                Some(id) if self.is_excluded(session, id)? => epoch.unread.push(position),
                _ => epoch.coverage = epoch.coverage.with_one_set_aside(position),
            }
        }
        Ok(())
    }

    pub fn newest_slice(&self, session: SessionKey) -> Result<Option<Checkpoint>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM checkpoints c WHERE {STANDING} AND {ON_BRANCH} AND c.kind = ?2
             ORDER BY c.depth DESC, c.id DESC LIMIT 1"
        );
        self.first(&sql, params![session.0, Name(CheckpointKind::ResumeSlice)], read_checkpoint)
    }

    /// Those anchored at these positions of the active branch, from the top down.
    pub fn checkpoints(&self, session: SessionKey, positions: Range<u32>) -> Result<Vec<Checkpoint>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM checkpoints c WHERE {STANDING} AND {ON_BRANCH} AND c.depth >= ?2 AND c.depth < ?3
             ORDER BY c.depth, c.id"
        );
        self.all(&sql, params![session.0, positions.start, positions.end], read_checkpoint)
    }

    /// Every checkpoint of the active branch with its anchor's position, without reading a summary.
    pub fn checkpoint_places(&self, session: SessionKey) -> Result<Vec<(CheckpointId, CheckpointKind, u32)>> {
        let sql = format!(
            "SELECT c.id, c.kind, c.depth FROM checkpoints c WHERE {STANDING} AND {ON_BRANCH} ORDER BY c.depth, c.id"
        );
        self.all(&sql, [session.0], |row| {
            Ok((CheckpointId(row.get(0)?), row.get::<_, Name<_>>(1)?.0, row.get(2)?))
        })
    }

    /// On every branch, oldest first.
    pub(crate) fn standing_checkpoints(&self, session: SessionKey) -> Result<Vec<(EntryId, Checkpoint)>> {
        let sql = format!("SELECT {COLUMNS} FROM checkpoints c WHERE {STANDING} ORDER BY c.id");
        self.all(&sql, [session.0], |row| Ok((EntryId(row.get(4)?), read_checkpoint(row)?)))
    }
}
