//! The marks that bring messages back, and what they make of a branch's checkpoints.

use std::collections::BTreeMap;

use rusqlite::params;
use throughline_context::{Checkpoint, CheckpointId, EntryId, Expansion, Timestamp};

use crate::checkpoints::holds_over;
use crate::columns::Json;
use crate::{Db, Result, SessionKey};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ExpansionId(i64);

/// Those that hold on the active branch, oldest first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Expansions(Vec<(ExpansionId, Expansion)>);

impl Expansions {
    /// The newest, unless a checkpoint has come into force since.
    pub fn on_top_of(&self, in_force: Option<&Checkpoint>) -> Option<&(ExpansionId, Expansion)> {
        self.0.last().filter(|(_, newest)| newest.base == in_force.map(|checkpoint| checkpoint.id))
    }

    pub fn drop_newest(&mut self) {
        self.0.pop();
    }

    fn cuts(&self) -> BTreeMap<CheckpointId, u32> {
        let mut cuts = BTreeMap::new();
        for (_, Expansion { base, cut, .. }) in &self.0 {
            if let Some(base) = base {
                let earliest = cuts.entry(*base).or_insert(*cut);
                *earliest = (*cut).min(*earliest);
            }
        }
        cuts
    }

    /// SQL, of `checkpoints c`: whether it holds over the first `length` entries, and is not lifted there.
    pub(crate) fn holds(&self, length: &str) -> String {
        let lifted = self.0.iter().flat_map(|(_, expansion)| &expansion.lifted);
        let lifted: Vec<String> = lifted.map(|id| id.0.to_string()).collect();
        format!("{} AND c.id NOT IN ({})", holds_over(length), lifted.join(", "))
    }

    /// SQL, of `checkpoints c`: the position of the last entry above its cut.
    pub(crate) fn depth(&self) -> String {
        let moved = |(id, cut): (CheckpointId, u32)| format!("WHEN {} THEN min(c.depth, {cut} - 1) ", id.0);
        let moved: String = self.cuts().into_iter().map(moved).collect();
        if moved.is_empty() { "c.depth".to_owned() } else { format!("(CASE c.id {moved}ELSE c.depth END)") }
    }

    pub(crate) fn applied_to(&self, checkpoint: Checkpoint) -> Checkpoint {
        match self.cuts().get(&checkpoint.id) {
            Some(&cut) if cut < checkpoint.epoch.coverage.cut() => {
                Checkpoint { epoch: checkpoint.epoch.cut_back_to(cut), cut_back: true, ..checkpoint }
            }
            _ => checkpoint,
        }
    }
}

impl Db<'_> {
    pub fn expand(&self, session: SessionKey, expansion: &Expansion, now: Timestamp) -> Result<()> {
        self.run(
            "INSERT INTO marks (session, kind, subject, created_at, text) VALUES (?1, 'expand', ?2, ?3, ?4)",
            params![session.0, expansion.anchor.0, now, Json(expansion)],
        )
        .map(drop)
    }

    pub fn take_back_expansion(&self, session: SessionKey, id: ExpansionId, now: Timestamp) -> Result<()> {
        self.mark(session, "unexpand", Some(id.0), None, now)
    }

    /// A summary that is built on one that was cut back may tell of messages below its own cut. It then holds
    /// only on branches through the last of those.
    pub fn inherit_reach(
        &self,
        session: SessionKey,
        new: CheckpointId,
        built_on: CheckpointId,
        now: Timestamp,
    ) -> Result<()> {
        let sql =
            "SELECT e.id FROM checkpoints c, checkpoints o JOIN entries e ON e.id = coalesce(?3, o.anchor)
                   WHERE c.id = ?1 AND o.id = ?2 AND e.depth > c.depth AND c.epoch ->> 'summary' != ''";
        let inherited = self.reach(session, built_on)?.map(|entry| entry.0);
        match self.first(sql, params![new.0, built_on.0, inherited], |row| row.get(0).map(EntryId))? {
            Some(reach) => self.set_reach(session, new, reach, now),
            None => Ok(()),
        }
    }

    pub(crate) fn set_reach(
        &self,
        session: SessionKey,
        id: CheckpointId,
        reach: EntryId,
        now: Timestamp,
    ) -> Result<()> {
        self.mark(session, "reach", Some(id.0), Some(&reach.0.to_string()), now)
    }

    pub(crate) fn reach(&self, session: SessionKey, id: CheckpointId) -> Result<Option<EntryId>> {
        let sql =
            "SELECT CAST(text AS INTEGER) FROM marks WHERE session = ?1 AND kind = 'reach' AND subject = ?2";
        self.first(sql, [session.0, id.0], |row| row.get(0).map(EntryId))
    }

    /// On any branch.
    pub fn newest_entry(&self, session: SessionKey) -> Result<Option<EntryId>> {
        let sql = "SELECT max(id) FROM entries WHERE session = ?1";
        Ok(self.first(sql, [session.0], |row| row.get::<_, Option<i64>>(0))?.flatten().map(EntryId))
    }

    /// On every branch, oldest first. One that damage has spoilt leaves the summaries in force.
    pub(crate) fn standing_expansions(&self, session: SessionKey) -> Result<Vec<(ExpansionId, Expansion)>> {
        let sql =
            "SELECT m.id, m.text FROM marks m WHERE m.session = ?1 AND m.kind = 'expand' AND NOT EXISTS (
            SELECT 1 FROM marks WHERE session = ?1 AND kind = 'unexpand' AND subject = m.id) ORDER BY m.id";
        let marks = self.all(sql, [session.0], |row| {
            let id = ExpansionId(row.get(0)?);
            Ok(row.get::<_, Json<Expansion>>(1).ok().map(|expansion| (id, expansion.0)))
        })?;
        Ok(marks.into_iter().flatten().collect())
    }

    /// Over the first `length` entries. A summary that is cut back still tells of all that it read, so it holds
    /// only where it did before, and its expansion with it.
    pub fn expansions(&self, session: SessionKey, length: u32) -> Result<Expansions> {
        let sql = format!("SELECT 1 FROM checkpoints c WHERE {} AND c.id = ?2", holds_over("?3"));
        let mut holding = Vec::new();
        for (id, expansion) in self.standing_expansions(session)? {
            let has_base = match expansion.base {
                Some(base) => self.exists(&sql, [session.0, base.0, length.into()])?,
                None => true,
            };
            if has_base && self.is_for_active_branch(session, &expansion)? {
                holding.push((id, expansion));
            }
        }
        Ok(Expansions(holding))
    }

    /// It holds through its anchor, and on a branch that has since been begun above that, as by Regenerate.
    fn is_for_active_branch(&self, session: SessionKey, expansion: &Expansion) -> Result<bool> {
        let sql = "WITH RECURSIVE apart (parent, depth) AS (
                       SELECT e.parent, e.depth FROM entries e WHERE e.id = ?2
                       AND NOT EXISTS (SELECT 1 FROM path WHERE session = ?1 AND depth = e.depth AND entry = e.id)
                       UNION ALL
                       SELECT e.parent, e.depth FROM apart JOIN entries e ON e.id = apart.parent
                       WHERE NOT EXISTS (SELECT 1 FROM path WHERE session = ?1 AND depth = e.depth AND entry = e.id)
                   ) SELECT min(depth) FROM apart";
        let fork = self.first(sql, [session.0, expansion.anchor.0], |row| row.get::<_, Option<u32>>(0))?;
        let Some(fork) = fork.flatten() else { return Ok(true) };
        Ok(self.id_at(session, fork)?.is_none_or(|other| other > expansion.newest_entry))
    }
}
