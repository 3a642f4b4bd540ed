//! Everything that the app shows of a chat but its timeline.

use throughline_context::{Pin, SessionId, opening_words};
use throughline_store::{Db, Queued, Session, SessionKey, Slot};

use super::ties::ties_of;
use crate::api::{EpochMark, FailedAttempt, PinView, QueuedMessage, Result, SessionView};
use crate::ground::clock::start_of_month;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::memory::reduction::Reductions;
use crate::next::attempts::{Attempt, kept_failure, reply_to_continue};
use crate::next::branch::{brought_back, count_states, coverage_of, unanswered_length};
use crate::next::chat_models::ChatModels;
use crate::next::toolbox::switches_of;

const PIN_CHARS: usize = 400;

pub struct Descriptions {
    pub storage: Storage,
    pub models: ChatModels,
    pub reductions: Reductions,
    pub work: WorkList,
}

impl Descriptions {
    pub async fn describe_session(&self, id: SessionId) -> Result<SessionView> {
        // Taken first: if the reply is sealed meanwhile, it is then seen in the tree, not missed by both.
        let streaming = self.work.reply(&id);
        let (session, mut view) = self.storage.read(|db| {
            let session = db.session(&id)?;
            let key = session.key;
            let coverage = coverage_of(db, &session)?;
            let queued = |Queued { id, text, attachments, wishes, hold, .. }| QueuedMessage {
                id,
                text,
                attachments,
                wishes,
                hold,
            };
            let vision = self.models.own(&session).ok().is_none_or(|model| model.view.vision);
            let pins = db.pins(key)?.into_iter().map(|pin| pin_view(db, key, &pin, vision));
            let kept = kept_failure(db, &session)?;
            let view = SessionView {
                summary: self.storage.summary_of(&session),
                model: None,
                options: session.options.clone(),
                ties: ties_of(db, &session, &self.models)?,
                switches: switches_of(db, &session, &self.models.all.settings())?,
                length: session.length,
                leaf: session.leaf,
                spans: coverage.spans().to_vec(),
                epochs: db
                    .checkpoint_places(key)?
                    .into_iter()
                    .map(|(id, kind, position)| EpochMark { id, kind, position })
                    .collect(),
                states: count_states(db, &session, &coverage)?,
                pins: pins.collect::<throughline_store::Result<_>>()?,
                reduced: None,
                brought_back: brought_back(db, &session)?,
                streaming: streaming.filter(|reply| reply.position >= session.length),
                unanswered: unanswered_length(db, &session)?.is_some(),
                retry_reads_all: kept
                    .as_ref()
                    .map(|kept| kept.attempt.clone())
                    .unwrap_or_default()
                    .reads_all(db, &session)?,
                failure: kept.as_ref().map(|kept| kept.cause.clone().into()),
                attempt: kept.map(|kept| failed_attempt(db, &session, &kept.attempt)).transpose()?,
                can_continue: reply_to_continue(db, &session)?.is_some(),
                queue: db.queue(key)?.into_iter().map(queued).collect(),
                draft: db.slot(key, Slot::Draft)?.unwrap_or_default(),
                place: db.slot(key, Slot::Place)?.flatten(),
                chat_cost: db.spent_on(key)?,
                month_cost: db.spent_since(start_of_month())?,
            };
            Ok((session, view))
        })?;
        // A failure is announced just before its turn lets go of the chat.
        let runs_elsewhere =
            || !session.failed && !self.work.holds(&id) && self.storage.store().is_chat_locked(&session);
        view.unanswered = view.unanswered && view.summary.activity.is_none() && !runs_elsewhere();
        // Whatever is wrong with the model or the settings, the chat can still be read.
        if let Ok(model) = self.models.own(&session) {
            view.reduced = self.reductions.of(&session, &model)?;
            view.model = Some(model.view);
        }
        Ok(view)
    }
}

fn pin_view(db: &Db, session: SessionKey, pin: &Pin, vision: bool) -> throughline_store::Result<PinView> {
    let files = &pin.message.attachments;
    let on_other_branch = match pin.entry {
        Some(entry) => db.id_at(session, db.outline(session, entry)?.entry.position)? != Some(entry),
        None => false,
    };
    Ok(PinView {
        id: pin.id,
        entry: pin.entry,
        // A note has no message to read the rest in, and can be edited.
        text: if pin.entry.is_some() {
            opening_words(&pin.message.text, PIN_CHARS)
        } else {
            pin.message.text.clone()
        },
        files: files.iter().map(|file| file.name.clone()).collect(),
        pictures_unseen: !pin.is_seen(vision) && files.iter().any(|file| file.image_tokens() > 0),
        on_other_branch,
    })
}

fn failed_attempt(db: &Db, session: &Session, attempt: &Attempt) -> throughline_store::Result<FailedAttempt> {
    let provider = attempt.model.as_deref().and_then(|model| model.split_once('/'));
    Ok(FailedAttempt {
        provider: provider.map(|(name, _)| name.to_owned()),
        other_model: attempt.borrowed_model(),
        can_retry: attempt.remainder(db, session)?.is_some(),
    })
}
