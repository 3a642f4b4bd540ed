//! The fold for each purpose, and the checkpoint that it leads to.

use throughline_context::chapters::Written;
use throughline_context::{CheckpointKind, Epoch, Fold, FoldProgress, FoldTask, Plan, SessionId};
use throughline_models::Model;
use throughline_store::Slot;

pub use super::material::Purpose;
use super::material::{Material, material};
use crate::api::Result;
use crate::next::estimates::{HEAD_FOLD, SET_ASIDE_FOLD, summarizer_of};
use crate::next::planner::Planner;
use crate::next::reading::{READING_FOLD, resumed_reading};
use crate::next::snapshot::Snapshot;

pub struct Job {
    pub session: SessionId,
    /// The chat's model, which the result must fit.
    pub model: String,
    pub purpose: Purpose,
    pub focus: Option<String>,
}

pub(super) struct PlannedFold {
    pub snapshot: Snapshot,
    pub summarizer: Model,
    pub fold: Fold,
    plan: Plan,
}

pub struct Folded {
    pub snapshot: Snapshot,
    pub epoch: Epoch,
    pub notes: Vec<Written>,
}

impl Job {
    pub fn slot(&self) -> Slot<'static> {
        Slot::Fold(match self.purpose {
            Purpose::Head(_) | Purpose::Prepare => HEAD_FOLD,
            Purpose::SetAside { .. } => SET_ASIDE_FOLD,
            Purpose::Redo => "redo",
            Purpose::HandOver => "hand over",
            Purpose::ReadAll => READING_FOLD,
        })
    }
}

impl PlannedFold {
    /// The fold for `job` as things stand, gone on from any progress that still holds.
    pub fn new(planner: &Planner, job: &Job, chunk_max_chars: Option<usize>) -> Result<Option<Self>> {
        let snapshot = planner.snapshot(&job.session, &job.model)?;
        if job.purpose == Purpose::ReadAll {
            let fold = resumed_reading(&planner.storage, &snapshot, chunk_max_chars)?;
            let (summarizer, plan) = (snapshot.model.clone(), snapshot.frame.plan_in_place(&snapshot.live));
            return Ok(Some(Self { snapshot, summarizer, fold, plan }));
        }
        let saved: Option<FoldProgress> =
            planner.storage.read(|db| db.slot(snapshot.session.key, job.slot()))?;
        let summarizer = planner.models.summarizer(&snapshot.session, &snapshot.model)?;
        let Snapshot { frame, live, .. } = &snapshot;
        let fold_for = |plan: &Plan| -> Result<(Fold, bool)> {
            let Material { entries, previous_summary, covered } =
                planner.storage.read(|db| material(db, &snapshot, job.purpose, plan))?;
            let asked = live.unanswered().filter(|&asked| asked < plan.head);
            let task = FoldTask {
                older_before: covered.newest_summarized_start(),
                previous_summary,
                focus: job.focus.clone(),
                // Within a tool round the message is short, and the fold reads it like any other.
                being_answered: asked
                    .filter(|&asked| asked + 1 == live.tail.len())
                    .map(|asked| live.tail[asked].message.text.clone()),
                summary_tokens: plan.summary_tokens,
                aim_tokens: plan.aim_tokens,
                calendar: frame.setting.calendar.clone(),
                takes_notes: job.purpose != Purpose::HandOver,
            };
            let mut fold = Fold::new(
                &entries,
                task,
                summarizer_of(&summarizer, frame.setting.policy.pass_max_chars, chunk_max_chars),
            );
            let resumed = saved.as_ref().is_some_and(|saved| fold.resume(saved));
            Ok((fold, resumed))
        };

        // Work done in the background is committed at its own cut, even if the tail has grown since.
        let takes_prepared = matches!(job.purpose, Purpose::Prepare | Purpose::Head(CheckpointKind::Auto));
        if takes_prepared
            && let Some(saved) = &saved
            && let Some(plan) = saved.prepared_cut.and_then(|cut| frame.plan_for_cut(live, cut))
            && plan.epoch(frame, live, saved.summary.clone()).tokens_after <= frame.budget.trigger
            && let (fold, true) = fold_for(&plan)?
        {
            return Ok(Some(Self { snapshot, summarizer, fold, plan }));
        }

        let plan = match job.purpose {
            Purpose::Head(kind) => frame.plan(live, kind),
            Purpose::Prepare => frame.plan(live, CheckpointKind::Auto),
            Purpose::SetAside { and_head: true } => {
                frame.plan(live, CheckpointKind::Manual).or_else(|| Some(frame.plan_in_place(live)))
            }
            Purpose::SetAside { and_head: false } | Purpose::Redo => Some(frame.plan_in_place(live)),
            Purpose::HandOver | Purpose::ReadAll => Some(frame.plan_whole(live)),
        };
        let Some(plan) = plan else { return Ok(None) };
        let (mut fold, resumed) = fold_for(&plan)?;
        if fold.is_done() && !resumed {
            return Ok(None);
        }
        fold.progress.prepared_cut = (job.purpose == Purpose::Prepare).then(|| live.cut() + plan.head as u32);
        Ok(Some(Self { snapshot, summarizer, fold, plan }))
    }

    pub fn finish(self, purpose: Purpose) -> Folded {
        let Self { snapshot, summarizer, fold, plan } = self;
        let FoldProgress { summary, notes, passes, cut_off, .. } = fold.progress;
        let mut epoch = plan.epoch(&snapshot.frame, &snapshot.live, summary);
        match (purpose, &snapshot.live.epoch) {
            (Purpose::SetAside { .. }, _) => {
                epoch.coverage = epoch.coverage.with_set_aside_summarized();
                epoch.read_set_aside = true;
                epoch = snapshot.frame.measured(&snapshot.live, epoch);
            }
            (Purpose::Redo, Some(redone)) => {
                (epoch.kind, epoch.read_set_aside) = (redone.kind, redone.read_set_aside)
            }
            _ => {}
        }
        let mut unread = [snapshot.live.unread(), fold.unread].concat();
        unread.sort_unstable();
        unread.dedup();
        let epoch = Epoch {
            messages: fold.messages,
            unread,
            passes,
            cut_off,
            model: Some(summarizer.view.model),
            ..epoch
        };
        Folded { snapshot, epoch, notes }
    }
}
