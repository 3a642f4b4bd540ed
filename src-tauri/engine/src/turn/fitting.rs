//! Before each request of a turn: compact if it is due, and never get stuck.

use throughline_context::CheckpointKind;
use throughline_store::CheckpointMark;

use crate::api::{Activity, Cause, FailureCode, Notice, Result};
use crate::ground::claims::Claim;
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::work::WorkList;
use crate::memory::compaction::Compactor;
use crate::memory::job::{Job, Purpose};
use crate::memory::reduction::Reductions;
use crate::memory::slices::add_slice;
use crate::next::planner::Planner;
use crate::next::snapshot::Snapshot;

/// Share of the trigger from which a remote provider is asked for its own count.
const NEAR_TRIGGER: f64 = 0.8;

/// What a provider has refused as too long.
#[derive(PartialEq)]
pub enum TooLong {
    History,
    /// The history alone would fit, so the smaller window's smaller output limit may be enough.
    HistoryAndReply,
}

pub struct Fitter<'a> {
    pub planner: &'a Planner,
    pub compactor: &'a Compactor,
    pub reductions: &'a Reductions,
    pub work: &'a WorkList,
    pub events: &'a Events,
    pub claim: &'a Claim,
    pub model: &'a str,
    /// The model gives this one reply. It compacts nothing and its slices stay provisional, or they would
    /// bind the chat's own.
    pub borrowed: bool,
    /// A compaction failed or gained nothing, so this turn buys no other.
    pub compaction_spent: bool,
    /// The text of the reply that is being continued.
    pub begun: Option<&'a str>,
}

impl Fitter<'_> {
    pub async fn make_fit(&mut self, refused: Option<TooLong>) -> Result<Snapshot> {
        let mut snapshot = self.counted_snapshot().await?;
        snapshot.fit()?;
        let forced = snapshot.frame.setting.policy.enabled && refused == Some(TooLong::History);
        if (forced || snapshot.compaction_is_due()) && !self.compaction_spent && !self.borrowed {
            self.work.give_way_to(&snapshot.model, Some(&self.claim.session));
            let kind = if refused.is_some() { CheckpointKind::Overflow } else { CheckpointKind::Auto };
            self.compact(kind, snapshot.frame.budget.trigger).await?;
            self.claim.running.show(Activity::Replying);
            snapshot = self.snapshot()?;
        }
        if let Some(slice) = snapshot.slice_for_turn()? {
            let session = &snapshot.session;
            self.planner.storage.write(|db| {
                let id = add_slice(db, &snapshot, &slice)?;
                if self.borrowed {
                    Ok(())
                } else {
                    db.mark_checkpoint(session.key, id, CheckpointMark::Settled, now())
                }
            })?;
            self.reductions.warn(&session.id, &snapshot.model)?;
            snapshot = self.snapshot()?;
        }
        self.work.give_way_to(&snapshot.model, None);
        Ok(snapshot)
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        let mut snapshot = self.planner.snapshot(&self.claim.session, self.model)?;
        if let Some(begun) = self.begun {
            snapshot.frame = snapshot.frame.continuing(begun);
        }
        Ok(snapshot)
    }

    /// Corrects the calibration by the provider's own count, where that is free or the trigger is near.
    async fn counted_snapshot(&self) -> Result<Snapshot> {
        let snapshot = self.snapshot()?;
        let Snapshot { frame, live, model, .. } = &snapshot;
        let measure = frame.measure(live);
        let near = f64::from(measure.used) >= NEAR_TRIGGER * f64::from(frame.budget.trigger);
        let worth_asking =
            (near || self.planner.models.counts_privately(model)) && !frame.budget.overflows(measure.used);
        if !model.can_count() || !worth_asking || measure.tally.fixed > 0 {
            return Ok(snapshot);
        }
        let prompt = frame.assemble(live, "").prompt;
        let counted = self
            .claim
            .running
            .cancel_token()
            .run_until_cancelled(model.count(&prompt))
            .await
            .ok_or(Cause::Cancelled)?;
        let Some(counted) = counted else { return Ok(snapshot) };
        self.planner.models.all.learn_count(model, measure.tally, counted);
        self.snapshot()
    }

    async fn compact(&mut self, kind: CheckpointKind, trigger: u32) -> Result<()> {
        let session = self.claim.session.clone();
        let job = Job { session, model: self.model.to_owned(), purpose: Purpose::Head(kind), focus: None };
        match self.compactor.compact(self.claim, &job).await {
            Ok(Some(compacted)) if compacted.tokens_after > trigger => {
                self.compactor.passes.count_setback(&job)?
            }
            Ok(_) => {}
            Err(failure)
                if matches!(
                    failure.code,
                    FailureCode::Cancelled | FailureCode::Storage | FailureCode::SummaryModelGone
                ) =>
            {
                return Err(failure);
            }
            Err(failure) => {
                tracing::warn!(session = %job.session, code = ?failure.code, "the turn goes on without its compaction");
                self.compaction_spent = true;
                self.events.notify(&job.session, Notice::CompactionFailed { failure });
                self.compactor.passes.count_setback(&job)?;
            }
        }
        Ok(())
    }
}
