//! The one way in which the next request is worked out.

use throughline_context::recall::Wishes;
use throughline_context::{Checkpoint, CheckpointKind, Message, SessionId};
use throughline_models::Model;
use throughline_store::{CheckpointMark, Db, Session, StoreError};
use tokio_util::sync::CancellationToken;

use super::chat_models::ChatModels;
use super::found_elsewhere;
use super::recall::{Recalled, question_of, recall};
use super::request::NextRequest;
use super::setbacks::Setbacks;
use super::snapshot::Snapshot;
use super::verdict::Verdict;
use crate::api::Result;
use crate::ground::clock::now;
use crate::ground::meaning::Meaning;
use crate::ground::storage::Storage;

#[derive(Clone)]
pub struct Planner {
    pub storage: Storage,
    pub models: ChatModels,
    pub meaning: Meaning,
}

impl Planner {
    /// Admission of the first `length` entries of the branch, or all of them.
    pub fn judge(&self, id: &SessionId, model: Model, length: Option<u32>) -> Result<Verdict> {
        let (mut withdrawn, mut withdrawn_expansions) = (Vec::new(), Vec::new());
        let snapshot = self.storage.read(|db| {
            let session = db.session(id)?;
            let (key, length) = (session.key, length.unwrap_or(session.length));
            // A model that gives one reply is sliced for, and leaves the chat's own its messages.
            let is_own = self.models.name_for(&session).is_ok_and(|own| own == model.view.model);
            let mut expansions = db.expansions(key, length)?;
            loop {
                let checkpoint =
                    db.checkpoint_in_force_under(key, length, withdrawn.len() as u32, &expansions)?;
                if let Some(slice) = &checkpoint
                    && slice.epoch.kind == CheckpointKind::ResumeSlice
                    && slice.epoch.window != model.view.window
                    && !db.is_marked(key, slice.id, CheckpointMark::Settled)?
                {
                    withdrawn.push(slice.id);
                    continue;
                }
                let snapshot = self.snapshot_under(db, length, session.clone(), checkpoint, model.clone())?;
                match expansions.on_top_of(snapshot.checkpoint.as_ref()) {
                    // The summary that it put out of force serves better than a slice, and costs nothing.
                    Some(newest)
                        if is_own
                            && model.view.window < newest.1.window
                            && snapshot.used() > snapshot.frame.budget.trigger =>
                    {
                        withdrawn_expansions.push(newest.clone());
                        expansions.drop_newest();
                        withdrawn.clear();
                    }
                    _ => return Ok(snapshot),
                }
            }
        })?;
        Ok(Verdict::on(snapshot, withdrawn, withdrawn_expansions))
    }

    /// As admission would leave the chat, with any draft after it.
    pub fn with_draft(&self, session: &Session, draft: Option<Message>, wishes: Wishes) -> Result<Snapshot> {
        let mut snapshot = self.judge(&session.id, self.models.own(session)?, None)?.snapshot;
        // With nothing drafted, the next request is for a message that awaits its reply.
        if draft.is_some() || !wishes.is_empty() || !snapshot.live.awaits_reply() {
            snapshot.wishes = wishes;
        }
        if let Some(draft) = draft {
            snapshot.live.push_draft(draft).created_at = Some(now());
        }
        Ok(snapshot)
    }

    /// For a turn or a fold, in which a message that awaits its reply is always in view.
    pub fn snapshot(&self, id: &SessionId, model: &str) -> Result<Snapshot> {
        let model = self.models.named(&self.storage.session(id)?, model)?;
        self.storage.read(|db| {
            let session = db.session(id)?;
            let checkpoint = db.checkpoint_in_force(session.key, session.length, 0)?;
            let mut snapshot = self.snapshot_under(db, session.length, session, checkpoint, model)?;
            if let Some(asked) = db.covered_question(snapshot.session.key, &snapshot.live)? {
                snapshot.frame.restore_question(&mut snapshot.live, &asked);
            }
            Ok(snapshot)
        })
    }

    /// What would be sent if no compaction came first. Where `recalled` is given, nothing is looked up again.
    pub fn request(&self, mut snapshot: Snapshot, recalled: Option<Recalled>) -> Result<NextRequest> {
        if let Some(slice) = snapshot.slice_for_turn()? {
            snapshot.live = snapshot.live.under(slice);
        }
        let found = self.storage.read(|db| found_elsewhere::put_in(db, &mut snapshot))?;
        let recalled = match recalled {
            Some(recalled) => recalled,
            None => {
                let question = question_of(&snapshot);
                let vector = question.as_ref().and_then(|question| self.meaning.of_question(&question.text));
                self.storage.read(|db| recall(db, &snapshot, question.as_ref(), vector.as_deref()))?
            }
        };
        Ok(NextRequest::new(snapshot, recalled, found))
    }

    /// Of whatever the chat may recall from. The index is derived, so no chat changes.
    pub fn catch_up_index(&self, snapshot: &Snapshot, cancel: &CancellationToken) -> Result<()> {
        let only = (!snapshot.viewer().may_draw()).then_some(snapshot.session.key);
        self.storage.catch_up_index(only, cancel)
    }

    fn snapshot_under(
        &self,
        db: &Db,
        length: u32,
        session: Session,
        checkpoint: Option<Checkpoint>,
        model: Model,
    ) -> throughline_store::Result<Snapshot> {
        if !session.kind.is_spoken_in() {
            return Err(StoreError::NoSuchChat { id: session.id });
        }
        let mut live = db.live(session.key, checkpoint.as_ref(), length)?;
        if session.continues.is_some() {
            live.facts =
                self.models.viewer(&session, live.coverage().floor(), Some(&model)).facts(db, length)?;
        }
        let frame = self.models.frame(db, &session, &model, db.pins(session.key)?)?;
        let wishes = db.last_wishes(session.key, length)?;
        let across_chats = self.models.all.settings().recall.across_chats;
        let compaction_paused =
            Setbacks::of(db, &session, self.models.summarizer_name(&model.view.model))?.pause_lasts(&session);
        Ok(Snapshot {
            session,
            checkpoint,
            live,
            model,
            frame,
            waiting: 0..0,
            wishes,
            across_chats,
            compaction_paused,
        })
    }
}
