//! A divider's versions: the checkpoints of one kind at one anchor, each as written and after each edit.

use std::ops::Range;

use rusqlite::params;
use throughline_context::{Checkpoint, CheckpointId, CheckpointKind, Epoch, Timestamp};

use crate::checkpoints::{COLUMNS, ON_BRANCH, STANDING, read_checkpoint};
use crate::columns::{Json, Name};
use crate::{CheckpointMark, Db, Result, SessionKey};

/// Of `checkpoints c`. Admission makes and withdraws slices by itself, so only an edited one is worth keeping.
const WORTH_KEEPING: &str = "(c.kind != 'resume_slice'
    OR EXISTS (SELECT 1 FROM marks WHERE session = c.session AND kind = 'edit' AND subject = c.id))";

#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    pub checkpoint: CheckpointId,
    /// None for the summary as it was written.
    pub edit: Option<i64>,
    pub summary: String,
    pub tokens_after: u32,
    pub created_at: Timestamp,
}

impl Db<'_> {
    /// With no `summary`, goes back to the one that was written. `tokens_after` is zero where it is not known.
    pub fn edit_summary(
        &self,
        session: SessionKey,
        id: CheckpointId,
        summary: Option<&str>,
        tokens_after: u32,
        now: Timestamp,
    ) -> Result<()> {
        self.mark(session, "edit", Some(id.0), summary, now)?;
        self.mark(session, "size", Some(self.0.last_insert_rowid()), Some(&tokens_after.to_string()), now)
    }

    /// Standing or not, if it is on the active branch.
    pub fn checkpoint(&self, session: SessionKey, id: CheckpointId) -> Result<Option<Checkpoint>> {
        let sql =
            format!("SELECT {COLUMNS} FROM checkpoints c WHERE c.session = ?1 AND c.id = ?2 AND {ON_BRANCH}");
        self.first(&sql, [session.0, id.0], read_checkpoint)
    }

    /// For each divider at these positions of which no version stands, the one that stood last.
    pub fn undone_checkpoints(&self, session: SessionKey, positions: Range<u32>) -> Result<Vec<Checkpoint>> {
        let sql = format!(
            "SELECT {COLUMNS}, max((SELECT max(id) FROM marks WHERE session = ?1 AND kind = 'retract' AND subject = c.id))
             FROM checkpoints c WHERE c.session = ?1 AND c.depth >= ?2 AND c.depth < ?3 AND {ON_BRANCH} AND {WORTH_KEEPING}
             GROUP BY c.depth, c.kind HAVING sum({STANDING}) = 0 ORDER BY c.depth, c.id"
        );
        self.all(&sql, params![session.0, positions.start, positions.end], read_checkpoint)
    }

    /// Of this checkpoint and of those that it replaced, oldest first, the present one included.
    pub fn versions(&self, session: SessionKey, of: &Checkpoint) -> Result<Vec<Version>> {
        let sql = format!(
            "SELECT c.id, c.created_at, c.epoch FROM checkpoints c
             WHERE c.session = ?1 AND c.depth = ?2 AND c.kind = ?3 AND {ON_BRANCH}
             AND (c.id = ?4 OR (NOT ({STANDING}) AND {WORTH_KEEPING})) ORDER BY c.id"
        );
        let place = params![session.0, of.epoch.coverage.cut() - 1, Name(of.epoch.kind), of.id.0];
        let written = self.all(&sql, place, |row| {
            let epoch: Epoch = row.get::<_, Json<_>>(2)?.0;
            Ok(Version {
                checkpoint: CheckpointId(row.get(0)?),
                edit: None,
                summary: epoch.shown_summary().to_owned(),
                tokens_after: epoch.tokens_after,
                created_at: row.get(1)?,
            })
        })?;
        let mut versions = Vec::new();
        for original in written {
            let checkpoint = original.checkpoint;
            versions.push(original);
            // Going back to an edit makes it again.
            let sql = "SELECT min(m.id), m.text, m.created_at, (
                           SELECT CAST(text AS INTEGER) FROM marks WHERE session = ?1 AND kind = 'size' AND subject = m.id)
                       FROM marks m WHERE m.session = ?1 AND m.kind = 'edit' AND m.subject = ?2 AND m.text IS NOT NULL
                       GROUP BY m.text ORDER BY 1";
            versions.extend(self.all(sql, [session.0, checkpoint.0], |row| {
                Ok(Version {
                    checkpoint,
                    edit: row.get(0)?,
                    summary: row.get(1)?,
                    created_at: row.get(2)?,
                    tokens_after: row.get::<_, Option<u32>>(3)?.unwrap_or(0),
                })
            })?);
        }
        Ok(versions)
    }

    /// What must give way for `wanted` to be in force: its other versions, and the slices made since.
    /// None where a later summary or fresh start is in the way, which only the person takes back.
    pub fn displaced_by(
        &self,
        session: SessionKey,
        wanted: &Checkpoint,
    ) -> Result<Option<Vec<CheckpointId>>> {
        let depth = wanted.epoch.coverage.cut() - 1;
        let mut displaced = Vec::new();
        for (id, kind, position) in self.checkpoint_places(session)? {
            if id == wanted.id {
                continue;
            }
            let (newer, lies_over) = (id.0 > wanted.id.0, (position, id.0) > (depth, wanted.id.0));
            let is_version = (position, kind) == (depth, wanted.epoch.kind);
            if is_version || (kind == CheckpointKind::ResumeSlice && (newer || lies_over)) {
                displaced.push(id);
            } else if lies_over || (newer && kind == CheckpointKind::FreshStart) {
                return Ok(None);
            }
        }
        Ok(Some(displaced))
    }

    /// Lifts a retraction.
    pub fn reinstate(&self, session: SessionKey, id: CheckpointId, now: Timestamp) -> Result<()> {
        if !self.is_marked(session, id, CheckpointMark::Retracted)? {
            return Ok(());
        }
        self.mark(session, "reinstate", Some(id.0), None, now)
    }
}
