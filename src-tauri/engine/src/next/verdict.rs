//! What admission decides, before any of it is written.

use throughline_context::{CheckpointId, Epoch, Expansion, Fit};
use throughline_store::ExpansionId;

use super::snapshot::Snapshot;
use crate::api::{Admission, Outcome, Result};

pub struct Verdict {
    /// As it will be once the verdict is applied.
    pub snapshot: Snapshot,
    /// Without the messages that wait for room.
    used: u32,
    /// Of the history as it was.
    fit: Result<Fit>,
    /// Provisional slices that were made for another window.
    pub withdrawn: Vec<CheckpointId>,
    /// Expansions that were made for a larger one.
    pub withdrawn_expansions: Vec<(ExpansionId, Expansion)>,
    pub slice: Option<Epoch>,
}

impl Verdict {
    pub(super) fn on(
        mut snapshot: Snapshot,
        withdrawn: Vec<CheckpointId>,
        withdrawn_expansions: Vec<(ExpansionId, Expansion)>,
    ) -> Self {
        let (mut fit, mut slice, mut waiting) = (snapshot.fit(), None, Vec::new());
        if fit == Ok(Fit::OverWindow)
            && let Some(index) = snapshot.frame.waiting_for_room(&snapshot.live)
        {
            snapshot.waiting = snapshot.live.tail[index].position..snapshot.live.length();
            waiting = snapshot.live.tail.split_off(index);
            if snapshot.fit() != fit {
                fit = Ok(Fit::OverTrigger);
            }
        }
        if fit == Ok(Fit::OverWindow) {
            let epoch = slice.insert(snapshot.frame.slice(&snapshot.live, false));
            snapshot.live = snapshot.live.under(epoch.clone());
        }
        let used = snapshot.used();
        snapshot.live.tail.append(&mut waiting);
        Self { snapshot, used, fit, withdrawn, withdrawn_expansions, slice }
    }

    pub fn admission(&self) -> Result<Admission> {
        let outcome = match self.fit.clone()? {
            Fit::UnderTrigger => Outcome::Fits,
            Fit::OverTrigger => Outcome::CompactionRequired,
            Fit::OverWindow => Outcome::Reduced,
        };
        let budget = &self.snapshot.frame.budget;
        Ok(Admission { outcome, used_tokens: self.used, usable_tokens: budget.usable, window: budget.window })
    }

    /// Leaves nothing to apply.
    pub fn waive(&mut self) {
        (self.slice, self.withdrawn, self.withdrawn_expansions) = Default::default();
    }

    pub fn changes_anything(&self) -> bool {
        self.slice.is_some() || !self.withdrawn.is_empty() || !self.withdrawn_expansions.is_empty()
    }
}
