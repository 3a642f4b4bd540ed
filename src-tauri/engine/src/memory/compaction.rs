//! Compaction: running a fold, and committing the result.

use throughline_context::{CheckpointKind, MessageState};
use throughline_store::{CheckpointMark, Slot, StoreError};

use super::job::{Folded, Job, Purpose};
use super::passes::Passes;
use super::slices::settle_slice;
use crate::api::{Activity, Cause, Compacted, Event, Result};
use crate::ground::claims::Claim;
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;

#[derive(Clone)]
pub struct Compactor {
    pub storage: Storage,
    pub passes: Passes,
    pub work: WorkList,
    pub events: Events,
}

impl Compactor {
    /// Waits for a summary that is being prepared where it is the very one that is needed, and else stops that.
    pub async fn fold(&self, claim: &Claim, job: &Job) -> Result<Option<Folded>> {
        for preparing in self.work.find(|work| work.is_preparing(&claim.session)) {
            if job.purpose == Purpose::Head(CheckpointKind::Auto) {
                claim.running.show(Activity::Compacting { step: 1, steps: 1 });
                claim.running.cancel_token().run_until_cancelled(preparing.ended.cancelled()).await;
            }
            preparing.cancel.cancel();
            preparing.ended.cancelled().await;
        }
        self.passes.fold(job, &claim.running).await
    }

    /// None where nothing could be gained, in which case no model was called.
    pub async fn compact(&self, claim: &Claim, job: &Job) -> Result<Option<Compacted>> {
        let Some(folded) = self.fold(claim, job).await? else { return Ok(None) };
        let (session, epoch) = (&folded.snapshot.session, &folded.epoch);
        let swollen = match job.purpose {
            Purpose::Head(_) | Purpose::Prepare => epoch.tokens_after >= epoch.tokens_before,
            // These may enlarge the context, but only by a summary of sensible size.
            _ => epoch.tokens_after > epoch.tokens_before + 2 * folded.snapshot.frame.budget.summary,
        };
        self.storage.write(|db| {
            // A summary that is refused is not kept either, or every later attempt would end in it.
            db.clear_slot(session.key, job.slot())?;
            if swollen {
                return Ok(());
            }
            if db.session(&session.id)?.leaf != session.leaf {
                return Err(StoreError::LeafMoved);
            }
            settle_slice(db, &session.id)?;
            if epoch.tokens_after <= folded.snapshot.frame.budget.trigger {
                db.clear_slot(session.key, Slot::Setbacks)?;
            }
            let mut epoch = epoch.clone();
            if let (Purpose::Redo, Some(redone)) = (job.purpose, &folded.snapshot.checkpoint) {
                // The divider goes on telling what the compaction saved, not what writing it again did.
                epoch.tokens_after =
                    redone.epoch.tokens_after_change(epoch.tokens_before, epoch.tokens_after);
                epoch.tokens_before = redone.epoch.tokens_before;
                db.mark_checkpoint(session.key, redone.id, CheckpointMark::Retracted, now())?;
            }
            let id = db.add_checkpoint(session.key, &epoch, now())?;
            db.add_notes(session.key, id, &folded.notes, now())?;
            let Some(built_on) = &folded.snapshot.checkpoint else { return Ok(()) };
            db.inherit_reach(session.key, id, built_on.id, now())
        })?;
        if swollen {
            return Err(Cause::SummaryNoShorter.into());
        }
        let compacted = Compacted {
            passes: epoch.passes,
            tokens_before: epoch.tokens_before,
            tokens_after: epoch.tokens_after,
        };
        tracing::info!(session = %session.id, kind = ?epoch.kind, ?compacted, "compacted");
        if epoch.coverage.ranges(MessageState::SetAside).next().is_none() {
            self.events.forget_chat(&session.id);
        }
        self.events.publish(Event::Compacted {
            session: session.id.clone(),
            kind: epoch.kind,
            messages: epoch.messages,
        });
        Ok(Some(compacted))
    }
}
