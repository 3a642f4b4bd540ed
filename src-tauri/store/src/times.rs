//! When the messages of the active branch were written.

use std::ops::{Range, RangeInclusive};

use rusqlite::params;
use throughline_context::Timestamp;

use crate::{Db, Result, SessionKey};

/// Entries in the order of time, each with its place on the branch. `entries_by_time` alone answers for `e`.
const DATED: &str = "FROM entries e
     CROSS JOIN path p ON p.session = e.session AND p.depth = e.depth AND p.entry = e.id
     WHERE e.session = ?1 AND e.depth >= ?2 AND e.depth < ?3";

impl Db<'_> {
    /// The runs of `positions` that were written within `times`, in order. The work goes by how many those are.
    /// An entry with no date belongs to a run only between two that do.
    pub fn positions_between(
        &self,
        session: SessionKey,
        positions: Range<u32>,
        times: Range<Timestamp>,
    ) -> Result<Vec<Range<u32>>> {
        let sql = format!("SELECT e.depth {DATED} AND e.created_at >= ?4 AND e.created_at < ?5");
        let values = params![session.0, positions.start, positions.end, times.start, times.end];
        let mut found: Vec<u32> = self.all(&sql, values, |row| row.get(0))?;
        found.sort_unstable();
        let mut runs: Vec<Range<u32>> = Vec::new();
        for position in found {
            match runs.last_mut() {
                Some(run) if run.end == position || !self.any_is_dated(session, run.end..position)? => {
                    run.end = position + 1;
                }
                _ => runs.push(position..position + 1),
            }
        }
        Ok(runs)
    }

    /// The earliest and the latest time on the branch. None where nothing has a date.
    pub fn time_span(&self, session: SessionKey) -> Result<Option<RangeInclusive<Timestamp>>> {
        let end = |order: &str| -> Result<Option<Timestamp>> {
            let sql = format!(
                "SELECT e.created_at {DATED} AND e.created_at IS NOT NULL ORDER BY e.created_at {order} LIMIT 1"
            );
            self.first(&sql, params![session.0, 0, u32::MAX], |row| row.get(0))
        };
        Ok(end("ASC")?.zip(end("DESC")?).map(|(first, last)| first..=last))
    }

    fn any_is_dated(&self, session: SessionKey, positions: Range<u32>) -> Result<bool> {
        let sql = "SELECT 1 FROM path p CROSS JOIN entries e ON e.id = p.entry
                   WHERE p.session = ?1 AND p.depth >= ?2 AND p.depth < ?3 AND e.created_at IS NOT NULL LIMIT 1";
        self.exists(sql, params![session.0, positions.start, positions.end])
    }
}
