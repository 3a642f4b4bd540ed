//! The folds that the person asks for.

use throughline_context::{CheckpointKind, MessageState, SessionId};

use super::admission::Admissions;
use super::compaction::Compactor;
use super::job::{Job, Purpose};
use super::reduction::Reductions;
use super::slices;
use crate::api::{Cause, Compacted, Result};
use crate::ground::claims::{Claim, Claims};
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::next::planner::Planner;
use crate::next::snapshot::Snapshot;

const MOST_FOCUS_CHARS: usize = 1_000;

#[derive(Clone)]
pub struct ManualFolds {
    pub storage: Storage,
    pub planner: Planner,
    pub claims: Claims,
    pub compactor: Compactor,
    pub admissions: Admissions,
    pub reductions: Reductions,
    pub work: WorkList,
}

impl ManualFolds {
    pub async fn compact(
        &self,
        session: SessionId,
        focus: Option<String>,
        set_aside: bool,
    ) -> Result<Compacted> {
        let purpose = |snapshot: &Snapshot| {
            let any_set_aside = snapshot.live.coverage().ranges(MessageState::SetAside).next().is_some();
            Ok(if set_aside && any_set_aside {
                Purpose::SetAside { and_head: true }
            } else {
                Purpose::Head(CheckpointKind::Manual)
            })
        };
        self.fold_on_request(session, focus, purpose, Cause::TooLittleToCompact).await
    }

    pub async fn summarize_set_aside(&self, session: SessionId) -> Result<Compacted> {
        let purpose = |_: &Snapshot| Ok(Purpose::SetAside { and_head: false });
        self.fold_on_request(session, None, purpose, Cause::NothingSetAside).await
    }

    pub async fn redo_summary(&self, session: SessionId, focus: Option<String>) -> Result<Compacted> {
        let purpose = |snapshot: &Snapshot| match (&snapshot.checkpoint, &snapshot.live.epoch) {
            // Admission may have just put a slice over the checkpoint.
            (Some(in_force), Some(epoch)) if epoch.can_be_redone() && !in_force.cut_back => Ok(Purpose::Redo),
            _ => Err(Cause::NoSummaryToRedo.into()),
        };
        self.fold_on_request(session, focus, purpose, Cause::NothingToRedo).await
    }

    /// The summary, brought up to the last message. This chat's own context stays as it is.
    pub async fn summary_to_hand_over(&self, session: &SessionId) -> Result<String> {
        let (claim, snapshot) = self.admit_for_fold(session).await?;
        let job = Job {
            session: session.clone(),
            model: snapshot.model.view.model,
            purpose: Purpose::HandOver,
            focus: None,
        };
        let folded = self.compactor.fold(&claim, &job).await?;
        Ok(folded.map_or_else(|| snapshot.live.summary().to_owned(), |folded| folded.epoch.summary))
    }

    async fn fold_on_request(
        &self,
        session: SessionId,
        focus: Option<String>,
        purpose: impl FnOnce(&Snapshot) -> Result<Purpose>,
        nothing_to_do: Cause,
    ) -> Result<Compacted> {
        let focus = focus.map(|focus| focus.trim().to_owned()).filter(|focus| !focus.is_empty());
        if focus.as_ref().is_some_and(|focus| focus.chars().count() > MOST_FOCUS_CHARS) {
            return Err(Cause::FocusTooLong { most: MOST_FOCUS_CHARS }.into());
        }
        let (claim, snapshot) = self.admit_for_fold(&session).await?;
        let job = Job { session, purpose: purpose(&snapshot)?, model: snapshot.model.view.model, focus };
        let compacted = self.compactor.compact(&claim, &job).await?.ok_or(nothing_to_do)?;
        drop(claim);
        self.admissions.admit_if_open(Some(&job.session)).await;
        Ok(compacted)
    }

    async fn admit_for_fold(&self, id: &SessionId) -> Result<(Claim, Snapshot)> {
        let claim = self.claims.claim(id).await?;
        let (session, models) = (self.storage.session(id)?, &self.planner.models);
        models.all.refreshed(&models.name_for(&session)?).await?;
        let verdict = self.planner.judge(id, models.own(&session)?, None)?;
        // A chat that is too long with compaction off is just what Compact is for.
        if let Err(failure) = verdict.admission()
            && !matches!(*failure.cause, Cause::ChatTooLong { .. })
        {
            return Err(failure);
        }
        models.summarizer(&session, &verdict.snapshot.model)?;
        if verdict.changes_anything() {
            self.storage.write(|db| slices::apply(db, &verdict))?;
            self.reductions.tell_of_withdrawal(&verdict);
            self.reductions.warn(id, &verdict.snapshot.model)?;
        }
        self.work.give_way_to(&verdict.snapshot.model, Some(id));
        Ok((claim, verdict.snapshot))
    }
}
