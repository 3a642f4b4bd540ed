//! Admitting a chat: when it is opened, and after each change to it or to its model.

use std::sync::{Arc, Mutex};

use throughline_context::{ChatOptions, SessionId, Walls};
use throughline_store::{CheckpointMark, Slot};

use super::reduction::Reductions;
use super::slices;
use crate::api::{Admission, Cause, Event, Failure, FailureCode, LEAST_MEMORY_LIMIT, Outcome, Result};
use crate::ground::claims::Claims;
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::locked::locked;
use crate::ground::storage::Storage;
use crate::next::attempts::kept_failure;
use crate::next::planner::Planner;
use crate::next::toolbox::Choices;

#[derive(Clone)]
pub struct Admissions {
    pub storage: Storage,
    pub planner: Planner,
    pub claims: Claims,
    pub reductions: Reductions,
    pub events: Events,
    /// The chat that is on screen. No slice is made unasked for any other.
    pub open: Arc<Mutex<Option<SessionId>>>,
    pub in_app: bool,
}

impl Admissions {
    pub async fn open_session(&self, id: SessionId) -> Result<Admission> {
        if self.in_app {
            *locked(&self.open) = Some(id.clone());
        }
        self.claims.recover_unfinished();
        self.admit(&id).await
    }

    pub async fn leave_session(&self, id: SessionId) -> Result<()> {
        locked(&self.open).take_if(|open| *open == id);
        Ok(())
    }

    async fn admit(&self, id: &SessionId) -> Result<Admission> {
        let Some(model) = self.planner.models.connected(&self.storage.session(id)?)? else {
            return Ok(Admission { outcome: Outcome::ReadOnly, used_tokens: 0, usable_tokens: 0, window: 0 });
        };
        let standing = || self.storage.read(|db| db.checkpoint_places(db.session(id)?.key));
        let checkpoints = standing()?;
        let mut verdict = self.planner.judge(id, model.clone(), None)?;
        verdict.admission()?;
        if verdict.changes_anything() {
            let applied = async {
                let _claim = self.claims.claim(id).await?;
                if standing()? != checkpoints
                    || self.storage.session(id)?.leaf != verdict.snapshot.session.leaf
                {
                    verdict = self.planner.judge(id, model.clone(), None)?;
                    verdict.admission()?;
                }
                self.storage.write(|db| slices::apply(db, &verdict))
            };
            match applied.await {
                // The turn that holds the chat will make it fit. On a disk that takes no writes, no turn can start.
                Err(failure) if *failure.cause == Cause::ChatBusy || failure.is_unwritable() => {
                    return verdict.admission();
                }
                applied => applied?,
            }
            self.reductions.tell_of_withdrawal(&verdict);
        }
        self.reductions.warn(id, &model)?;
        verdict.admission()
    }

    async fn admit_and_tell(&self, id: &SessionId) -> Result<Admission> {
        let mut admitted = self.admit(id).await;
        if admitted.as_ref().is_ok_and(|admission| admission.outcome != Outcome::ReadOnly) {
            admitted = self.drop_outdated_refusal(id).and(admitted);
        }
        let outcome = admitted.as_ref().ok().map(|admission| admission.outcome);
        self.events.publish(Event::Admitted {
            session: id.clone(),
            outcome,
            refusal: admitted.clone().err(),
        });
        admitted
    }

    /// A queued message that was refused for want of room or a model stays held, but that reason no longer stands.
    fn drop_outdated_refusal(&self, id: &SessionId) -> Result<()> {
        let session = self.storage.session(id)?;
        let kept = self.storage.read(|db| kept_failure(db, &session))?;
        match kept.map(|kept| Failure::from(kept.cause).code) {
            Some(FailureCode::BudgetExceeded | FailureCode::NoModel) => {
                self.storage.write(|db| db.clear_failure(session.key))
            }
            _ => Ok(()),
        }
    }

    /// After a change that the person made, and that stands whether or not the chat now fits.
    pub async fn admit_again(&self, id: &SessionId) -> Result<()> {
        match self.admit_and_tell(id).await {
            Err(failure) if failure.code != FailureCode::BudgetExceeded => Err(failure),
            _ => Ok(()),
        }
    }

    /// After a change to this chat, or with none named, to the settings. Listeners hear how it went.
    pub async fn admit_if_open(&self, changed: Option<&SessionId>) {
        let open = locked(&self.open).clone();
        if let Some(open) = open
            && changed.is_none_or(|changed| *changed == open)
            && let Ok(_share) = self.storage.share()
        {
            drop(self.admit_and_tell(&open).await);
        }
    }

    pub async fn choose_model(&self, id: SessionId, model: String) -> Result<Admission> {
        let models = &self.planner.models.all;
        models.refreshed(&model).await?;
        self.storage.write(|db| db.update_session(&id, |session| session.model = Some(model.clone())))?;
        let admission = self.admit_and_tell(&id).await;
        // A settings file that is broken must not stop this chat from changing its model.
        if let Err(error) = models.change_setting(&["model".to_owned()], model.into()) {
            tracing::warn!(code = ?Failure::from(error).code, "the default model was not changed");
        }
        admission
    }

    pub async fn set_chat_options(&self, id: SessionId, options: ChatOptions) -> Result<()> {
        if options.memory_limit.is_some_and(|limit| limit < LEAST_MEMORY_LIMIT) {
            return Err(Cause::MemoryLimitTooLow { least: LEAST_MEMORY_LIMIT }.into());
        }
        self.storage.write(|db| db.update_session(&id, |session| session.options = options))?;
        self.admit_again(&id).await
    }

    pub async fn switch_tools(&self, id: SessionId, connector: Option<String>, on: bool) -> Result<()> {
        self.storage.write(|db| {
            let session = db.session(&id)?;
            let mut choices = Choices::of(db, &session)?;
            match connector {
                Some(connector) => drop(choices.connectors.insert(connector, on)),
                None => choices.web = Some(on),
            }
            db.fill_slot(session.key, Slot::Switches, &choices)?;
            db.announce(session.key)
        })?;
        self.admit_if_open(None).await;
        Ok(())
    }

    pub async fn set_walls(&self, id: SessionId, walls: Walls) -> Result<()> {
        self.storage.write(|db| db.update_session(&id, |session| session.walls = walls))?;
        self.admit_if_open(None).await;
        Ok(())
    }

    pub async fn dismiss_reduced(&self, id: SessionId) -> Result<()> {
        self.events.forget_chat(&id);
        self.storage.write(|db| {
            let session = db.session(&id)?.key;
            let Some(slice) = db.newest_slice(session)? else { return Ok(()) };
            db.mark_checkpoint(session, slice.id, CheckpointMark::Dismissed, now())
        })
    }
}
