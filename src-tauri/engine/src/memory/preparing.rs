//! Preparing a summary between turns, so that the compaction itself makes nobody wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use throughline_context::SessionId;
use throughline_models::Model;

use super::job::{Job, Purpose};
use super::passes::Passes;
use crate::api::{FailureCode, Notice, Result};
use crate::ground::events::Events;
use crate::ground::tasks::Tasks;
use crate::ground::work::{Work, WorkList};
use crate::next::planner::Planner;

#[derive(Clone)]
pub struct Preparer {
    pub planner: Planner,
    pub passes: Passes,
    pub work: WorkList,
    pub tasks: Tasks,
    pub events: Events,
    /// The person is asked once in each run of the app.
    pub asked: Arc<AtomicBool>,
}

impl Preparer {
    /// After a reply. It takes no claim: it writes only progress, which is checked again when it is used.
    pub fn prepare_summary(&self, id: &SessionId, model: &str) -> Result<()> {
        let policy = self.planner.models.all.settings().compaction.clone();
        if !policy.enabled || policy.prepare_in_background == Some(false) {
            return Ok(());
        }
        let snapshot = self.planner.snapshot(id, model)?;
        if snapshot.compaction_paused || snapshot.used() < snapshot.frame.budget.prepare {
            return Ok(());
        }
        // Where it is gone, the compaction itself will ask.
        let Ok(Model { view: summarizer, .. }) =
            self.planner.models.summarizer(&snapshot.session, &snapshot.model)
        else {
            return Ok(());
        };
        let on_this_computer = summarizer.provider.on_this_computer;
        if policy.prepare_in_background.is_none() && (summarizer.built_in || !on_this_computer) {
            if !summarizer.built_in && !self.asked.swap(true, Ordering::Relaxed) {
                self.events.notify(id, Notice::AskToPrepareInBackground);
            }
            return Ok(());
        }
        if !self.work.find(|work| work.is_preparing(id)).is_empty() {
            return Ok(());
        }
        let running = self.work.begin(Work::Preparing { session: id.clone(), on_this_computer });
        let (share, passes) = (self.planner.storage.share()?, self.passes.clone());
        let job =
            Job { session: id.clone(), model: model.to_owned(), purpose: Purpose::Prepare, focus: None };
        self.tasks.spawn(async move || {
            let _share = share;
            if let Err(failure) = passes.fold(&job, &running).await {
                tracing::info!(session = %job.session, code = ?failure.code, "no summary was prepared");
                if failure.code != FailureCode::Cancelled && passes.count_setback(&job).is_err() {
                    tracing::info!(session = %job.session, "the failure was not kept");
                }
            }
        });
        Ok(())
    }
}
