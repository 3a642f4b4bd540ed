//! The warning that a chat's context was reduced.

use throughline_context::{MessageState, SessionId};
use throughline_models::{Model, Models};
use throughline_store::{CheckpointMark, Session};

use crate::api::{ContextReduced, Event, Result};
use crate::ground::events::{About, Events};
use crate::ground::storage::Storage;
use crate::next::estimates::Estimates;

#[derive(Clone)]
pub struct Reductions {
    pub storage: Storage,
    pub models: Models,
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

    /// The warning comes from the stored slice, so it stands until it is dismissed or nothing is set aside.
    pub fn of(&self, session: &Session, model: &Model) -> Result<Option<ContextReduced>> {
        let key = session.key;
        let undismissed = self.storage.read(|db| {
            let Some(slice) = db.newest_slice(key)? else { return Ok(None) };
            if db.is_marked(key, slice.id, CheckpointMark::Dismissed)? {
                return Ok(None);
            }
            let provisional = !db.is_marked(key, slice.id, CheckpointMark::Settled)?;
            Ok(db
                .checkpoint_in_force(key, session.length, 0)?
                .map(|in_force| (slice, provisional, in_force.epoch)))
        })?;
        let Some((slice, provisional, in_force)) = undismissed else { return Ok(None) };
        if in_force.coverage.ranges(MessageState::SetAside).next().is_none() {
            return Ok(None);
        }
        let (set_aside, summarizing) = self.estimates.of_set_aside(session, model, &in_force.coverage)?;
        // Only a provisional slice gives way to a larger model.
        let whole = slice.epoch.tokens_before.saturating_add(slice.epoch.tokens_before / 4);
        let larger = provisional && session.options.memory_limit.is_none();
        // Earlier releases did not record it.
        let limited = slice.epoch.limited || session.options.memory_limit == Some(slice.epoch.window);
        let made_for = slice.epoch.model.as_deref().and_then(|name| self.models.known(name).ok());
        Ok(Some(ContextReduced {
            checkpoint: slice.id,
            position: slice.epoch.coverage.cut() - 1,
            set_aside,
            model_label: made_for.as_ref().unwrap_or(model).view.label.clone(),
            memory_limit: limited.then_some(slice.epoch.window),
            would_fit: if larger { self.models.that_would_fit(whole) } else { None },
            summarizing,
        }))
    }
}
