//! Checkpoints, and which of them is in force.

use std::ops::Range;

use rusqlite::{Row, params};
use throughline_context::{Checkpoint, CheckpointId, CheckpointKind, EntryId, Epoch, Timestamp};

use crate::columns::{Json, Name};
use crate::{Db, Expansions, Result, Session, SessionKey, StoreError};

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

const ANY_LENGTH: &str = "(1 << 32)";

/// SQL, of `checkpoints c`: whether it stands, and all that it tells of is among the active branch's first `length`.
pub(crate) fn holds_over(length: &str) -> String {
    format!(
        "{STANDING} AND {ON_BRANCH} AND c.depth < {length} AND NOT EXISTS (
             SELECT 1 FROM marks r WHERE r.session = c.session AND r.kind = 'reach' AND r.subject = c.id AND NOT EXISTS (
                 SELECT 1 FROM entries e JOIN path p ON p.session = e.session AND p.depth = e.depth AND p.entry = e.id
                 WHERE e.id = CAST(r.text AS INTEGER) AND e.depth < {length}))"
    )
}

pub(crate) fn read_checkpoint(row: &Row) -> rusqlite::Result<Checkpoint> {
    let mut epoch: Epoch = row.get::<_, Json<_>>(2)?.0;
    let edit: Option<String> = row.get(3)?;
    let edited = edit.is_some();
    if let Some(summary) = edit {
        let tokens_after = row.get::<_, Option<u32>>(5)?.unwrap_or(0);
        epoch = Epoch { summary, shown_bytes: None, cut_off: false, tokens_after, ..epoch };
    }
    Ok(Checkpoint { id: CheckpointId(row.get(0)?), created_at: row.get(1)?, epoch, edited, cut_back: false })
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
        self.checkpoint_in_force_under(session, length, skip, &self.expansions(session, length)?)
    }

    /// The first position after the newest fresh start.
    pub fn floor(&self, session: &Session) -> Result<u32> {
        let in_force = self.checkpoint_in_force(session.key, session.length, 0)?;
        Ok(in_force.map_or(0, |in_force| in_force.epoch.coverage.floor()))
    }

    /// As if these were the only expansions.
    pub fn checkpoint_in_force_under(
        &self,
        session: SessionKey,
        length: u32,
        skip: u32,
        expansions: &Expansions,
    ) -> Result<Option<Checkpoint>> {
        let (holds, depth) = (expansions.holds("?2"), expansions.depth());
        let sql = format!(
            "SELECT {COLUMNS} FROM checkpoints c WHERE {holds}
             ORDER BY {depth} DESC, c.id DESC LIMIT 1 OFFSET ?3"
        );
        let found = self.first(&sql, params![session.0, length, skip], read_checkpoint)?;
        let mut found = found.map(|checkpoint| expansions.applied_to(checkpoint));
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
        let expansions = self.expansions(session, u32::MAX)?;
        let (holds, depth) = (expansions.holds(ANY_LENGTH), expansions.depth());
        let sql = format!(
            "SELECT {COLUMNS} FROM checkpoints c WHERE {holds} AND c.kind = ?2 ORDER BY {depth} DESC, c.id DESC LIMIT 1"
        );
        let found =
            self.first(&sql, params![session.0, Name(CheckpointKind::ResumeSlice)], read_checkpoint)?;
        Ok(found.map(|checkpoint| expansions.applied_to(checkpoint)))
    }

    /// Those whose cut is just below these positions of the active branch, from the top down.
    pub fn checkpoints(&self, session: SessionKey, positions: Range<u32>) -> Result<Vec<Checkpoint>> {
        let expansions = self.expansions(session, u32::MAX)?;
        let (holds, depth) = (expansions.holds(ANY_LENGTH), expansions.depth());
        let sql = format!(
            "SELECT {COLUMNS} FROM checkpoints c WHERE {holds} AND {depth} >= ?2 AND {depth} < ?3 ORDER BY {depth}, c.id"
        );
        let found = self.all(&sql, params![session.0, positions.start, positions.end], read_checkpoint)?;
        Ok(found.into_iter().map(|checkpoint| expansions.applied_to(checkpoint)).collect())
    }

    /// Every checkpoint of the active branch with the position just above its cut, without reading a summary.
    pub fn checkpoint_places(&self, session: SessionKey) -> Result<Vec<(CheckpointId, CheckpointKind, u32)>> {
        let expansions = self.expansions(session, u32::MAX)?;
        let (holds, depth) = (expansions.holds(ANY_LENGTH), expansions.depth());
        let sql = format!("SELECT c.id, c.kind, {depth} FROM checkpoints c WHERE {holds} ORDER BY 3, c.id");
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
