//! The warning that a chat's context was reduced.

use throughline_context::{Checkpoint, Frame, MessageState, SessionId, Tally};
use throughline_models::{Model, ModelChoice};
use throughline_store::{CheckpointMark, Session};

use crate::api::{ContextReduced, Event, Notice, Result};
use crate::ground::events::{About, Events};
use crate::ground::storage::Storage;
use crate::next::chat_models::{ChatModels, is_limited};
use crate::next::estimates::Estimates;
use crate::next::expansion::Beginning;
use crate::next::verdict::Verdict;

/// Each measures the whole chat.
const MOST_MODELS_TRIED: usize = 4;

#[derive(Clone)]
pub struct Reductions {
    pub storage: Storage,
    pub models: ChatModels,
    pub estimates: Estimates,
    pub events: Events,
}

impl Reductions {
    pub fn warn(&self, id: &SessionId, model: &Model) -> Result<()> {
        match self.of(&self.storage.session(id)?, model)? {
            Some(reduced) => {
                let warning = Event::ResumeContextReduced { session: id.clone(), reduced };
                self.events.publish_and_keep(About::Chat(id.clone()), warning);
            }
            None => self.events.forget_chat(id),
        }
        Ok(())
    }

    /// Once the verdict is applied.
    pub fn tell_of_withdrawal(&self, verdict: &Verdict) {
        let messages = verdict.withdrawn_expansions.iter().map(|(_, expansion)| expansion.messages);
        if let messages @ 1.. = messages.fold(0, u32::saturating_add) {
            self.events.notify(&verdict.snapshot.session.id, Notice::ExpansionWithdrawn { messages });
        }
    }

    /// The warning comes from the stored slice. It stands until it is dismissed, nothing is set aside, or the chat
    /// has moved to a window that could hold it all.
    pub fn of(&self, session: &Session, model: &Model) -> Result<Option<ContextReduced>> {
        let key = session.key;
        let undismissed = self.storage.read(|db| {
            let Some(slice) = db.newest_slice(key)? else { return Ok(None) };
            if db.is_marked(key, slice.id, CheckpointMark::Dismissed)? {
                return Ok(None);
            }
            let provisional = !db.is_marked(key, slice.id, CheckpointMark::Settled)?;
            Ok(db.checkpoint_in_force(key, session.length, 0)?.map(|in_force| (slice, provisional, in_force)))
        })?;
        let Some((slice, provisional, in_force)) = undismissed else { return Ok(None) };
        if in_force.epoch.coverage.ranges(MessageState::SetAside).next().is_none() {
            return Ok(None);
        }
        // A provisional slice for another window is one for a model that gives a single reply.
        let made_for = slice.epoch.model.as_deref().and_then(|name| self.models.named(session, name).ok());
        let too_small = match &made_for {
            Some(borrowed) if provisional && slice.epoch.window != model.view.window => borrowed,
            _ => model,
        };
        let (beginning, estimate) = self.whole_chat(session, &in_force)?;
        if too_small.view.window > slice.epoch.window
            && self.first_that_holds(session, &beginning, estimate, [((), too_small.clone())])?.is_some()
        {
            return Ok(None);
        }
        let (set_aside, summarizing) =
            self.estimates.of_set_aside(session, model, &in_force.epoch.coverage)?;
        Ok(Some(ContextReduced {
            checkpoint: slice.id,
            position: slice.epoch.coverage.cut() - 1,
            set_aside,
            model_label: too_small.view.label.clone(),
            memory_limit: is_limited(too_small).then_some(too_small.view.window),
            would_fit: self.would_fit(session, too_small, &beginning, estimate)?,
            summarizing,
        }))
    }

    fn whole_chat(&self, session: &Session, in_force: &Checkpoint) -> Result<(Beginning, Tally)> {
        self.storage.read(|db| {
            let beginning = Beginning::of(db, session, in_force)?;
            let estimate = beginning.estimate(db, session)?;
            Ok((beginning, estimate))
        })
    }

    /// Another model that holds the whole chat, within the chat's memory limit.
    fn would_fit(
        &self,
        session: &Session,
        too_small: &Model,
        beginning: &Beginning,
        estimate: Tally,
    ) -> Result<Option<ModelChoice>> {
        let larger = self.models.all.with_window(estimate.o200k.max(too_small.view.window.saturating_add(1)));
        let candidates = larger.into_iter().filter_map(|choice| {
            let model = self.models.named(session, &choice.model).ok()?;
            (model.view.window > too_small.view.window).then_some((choice, model))
        });
        self.first_that_holds(session, beginning, estimate, candidates)
    }

    /// By the measure that `expand` takes. The chat is read only for a model that the estimate fits.
    fn first_that_holds<Name>(
        &self,
        session: &Session,
        beginning: &Beginning,
        estimate: Tally,
        models: impl IntoIterator<Item = (Name, Model)>,
    ) -> Result<Option<Name>> {
        let pins = self.storage.read(|db| db.pins(session.key))?;
        let may_hold = |frame: &Frame| frame.setting.calibration.count(estimate) <= frame.budget.trigger;
        let mut likely: Vec<(Name, Frame)> = Vec::new();
        for (name, model) in models {
            let frame = self.storage.read(|db| self.models.frame(db, session, &model, pins.clone()))?;
            if may_hold(&frame) {
                likely.push((name, frame));
            }
            if likely.len() == MOST_MODELS_TRIED {
                break;
            }
        }
        if !likely.is_empty() {
            let whole = self.storage.read(|db| beginning.live(db, session))?;
            likely.retain(|(_, frame)| frame.measure(&whole).used <= frame.budget.trigger);
        }
        Ok(likely.into_iter().next().map(|(name, _)| name))
    }
}
