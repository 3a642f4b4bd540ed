//! The ways in which a turn begins.

use throughline_context::recall::Wishes;
use throughline_context::{Answered, Checkpoint, CheckpointKind, EntryId, Role, SessionId, title_from};
use throughline_store::{CheckpointMark, Db, Hold, NewEntry, QueuedId, Session, Shelf, Slot};

use super::begun::Begun;
use super::rounds::{Rounds, Turn};
use crate::api::{Activity, AttachmentView, Cause, Result, Sent};
use crate::ground::claims::{Claim, Claims};
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::ground::tasks::Tasks;
use crate::memory::reduction::Reductions;
use crate::memory::slices::{self, settle_slice};
use crate::next::attempts::Task;
use crate::next::drafts::draft_message;
use crate::next::pins;
use crate::next::planner::Planner;
use crate::next::reading::question_above;

/// Where on the active branch a turn starts, and with what.
#[derive(Default)]
pub struct Start {
    /// How many entries stay above what the turn adds.
    pub length: u32,
    /// Absent where the message to answer is already stored.
    pub message: Option<NewEntry>,
    /// The staged files that the message takes.
    pub attachments: Vec<String>,
    /// They are kept with the message.
    pub wishes: Wishes,
    /// For this reply alone.
    pub model: Option<String>,
    pub queue: QueueStep,
    pub task: Task,
    /// The whole chat is read for the reply, and its memory is left as it is.
    pub read_all: bool,
}

/// What the start of a turn does to the chat's queue, in the same transaction.
#[derive(Default)]
pub enum QueueStep {
    #[default]
    Leave,
    Take(QueuedId),
    Release(Hold),
    Hold(Hold),
}

#[derive(Clone)]
pub struct Turns {
    pub storage: Storage,
    pub planner: Planner,
    pub claims: Claims,
    pub reductions: Reductions,
    pub rounds: Rounds,
    pub tasks: Tasks,
}

impl Turns {
    pub async fn send(
        &self,
        session: SessionId,
        text: String,
        attachments: Vec<String>,
        replacing: Option<EntryId>,
        read_all: bool,
        wait: bool,
    ) -> Result<Sent> {
        let claim = self.claims.claim(&session).await?;
        let session = self.storage.session(&session)?;
        let message =
            draft_message(&self.storage, &session, text, &attachments)?.ok_or(Cause::EmptyMessage)?;
        let mut message = NewEntry::new(message, now());
        let mut start = Start { length: session.length, attachments, read_all, ..Start::default() };
        if let Some(entry) = replacing {
            start.length =
                self.position_on_branch(&session, entry, Role::User)?.ok_or(Cause::NotYourMessage)?;
            start.queue = QueueStep::Hold(Hold::OtherBranch);
            start.wishes = self.storage.read(|db| db.last_wishes(session.key, start.length + 1))?;
            message.pinned = pins::follows_edit(&self.planner, &session, start.length, &message.message)?;
        }
        // An edit does not inherit it, since nobody has agreed to that cost.
        start.wishes.read_all = read_all;
        start.message = Some(message);
        self.start(claim, &session, start, wait).await
    }

    pub async fn regenerate(
        &self,
        session: SessionId,
        entry: EntryId,
        model: Option<String>,
        read_all: bool,
        wait: bool,
    ) -> Result<Sent> {
        let claim = self.claims.claim(&session).await?;
        let session = self.storage.session(&session)?;
        let length = self.position_on_branch(&session, entry, Role::Assistant)?.ok_or(Cause::NotAReply)?;
        if length == 0 {
            return Err(Cause::NothingToAnswer.into());
        }
        let (task, queue) = (Task::Regenerate(entry), QueueStep::Hold(Hold::OtherBranch));
        self.start(claim, &session, Start { length, model, queue, task, read_all, ..Start::default() }, wait)
            .await
    }

    pub async fn continue_reply(&self, session: SessionId, wait: bool) -> Result<Sent> {
        let claim = self.claims.claim(&session).await?;
        let session = self.storage.session(&session)?;
        let length = session.length.saturating_sub(1);
        self.start(claim, &session, Start { length, task: Task::Continue, ..Start::default() }, wait).await
    }

    fn position_on_branch(&self, session: &Session, id: EntryId, role: Role) -> Result<Option<u32>> {
        self.storage.read(|db| {
            let entry = db.outline(session.key, id)?.entry;
            let is_shown = entry.message.role == role && db.id_at(session.key, entry.position)? == Some(id);
            Ok(is_shown.then_some(entry.position))
        })
    }

    pub async fn start(&self, claim: Claim, session: &Session, mut start: Start, wait: bool) -> Result<Sent> {
        let (task, read_all, mut begun) = (start.task, start.read_all, None);
        if read_all && start.message.is_none() {
            // The answer follows the question itself, without an earlier attempt's tool rounds.
            let asked = self.storage.read(|db| question_above(db, session, start.length))?;
            start.length = asked.ok_or(Cause::NothingToAnswer)?.position + 1;
        }
        if task == Task::Continue {
            begun = Some(self.storage.read(|db| Begun::read(db, session))?.ok_or(Cause::NothingToContinue)?);
        }
        let model = self.refresh_model(&claim, session, start.model.clone()).await?;
        let borrowed = self.store(session, &start, &model)?;
        drop(start);
        claim.running.show(Activity::Replying);
        if let Some(Begun { message, position, .. }) = &begun {
            claim.running.stream(*position, &message.text, &message.reasoning);
        }
        let turn = Turn { claim, model, borrowed, task, begun, read_all };
        if wait {
            return self.rounds.run(turn).await;
        }
        let rounds = self.rounds.clone();
        self.tasks.spawn(async move || rounds.run(turn).await);
        Ok(Sent::default())
    }

    /// Asks the server what it has loaded, and gives the model's name.
    pub async fn refresh_model(
        &self,
        claim: &Claim,
        session: &Session,
        chosen: Option<String>,
    ) -> Result<String> {
        let models = &self.planner.models;
        let name = chosen.map_or_else(|| models.name_for(session), Ok)?;
        let refreshed = claim.running.cancel_token().run_until_cancelled(models.all.refreshed(&name)).await;
        refreshed.ok_or(Cause::Cancelled)??;
        Ok(name)
    }

    /// A refusal writes nothing. Otherwise the message is on disk before anything is sent.
    /// Tells whether the model is another than the chat's own.
    pub fn store(&self, session: &Session, start: &Start, model: &str) -> Result<bool> {
        let (id, key) = (&session.id, session.key);
        let (last, in_force) = self.storage.read(|db| {
            let last = start.length.checked_sub(1).map_or(Ok(None), |last| db.outline_at(key, last))?;
            Ok((last.map(|last| last.entry), db.checkpoint_in_force(key, start.length, 0)?))
        })?;
        // Admission judges the history alone: the message being answered is read in parts if need be, never set aside.
        let is_stored =
            start.message.is_none() && last.as_ref().is_some_and(|last| last.message.role == Role::User);
        let covering =
            in_force.filter(|checkpoint| is_stored && checkpoint.epoch.coverage.cut() == start.length);
        // A summary has read the message, and stands. A slice or fresh start only passed over it, and gives way.
        let passed_over = covering.as_ref().filter(|Checkpoint { epoch, .. }| {
            epoch.question.is_none()
                && matches!(epoch.kind, CheckpointKind::ResumeSlice | CheckpointKind::FreshStart)
        });
        let stays_covered = covering.is_some() && passed_over.is_none();
        let history = start.length - u32::from(is_stored && !stays_covered);
        let own_model = self.planner.models.name_for(session).ok();
        let borrowed = own_model.as_deref() != Some(model);
        let mut verdict =
            self.planner.judge(id, self.planner.models.named(session, model)?, Some(history))?;
        if start.read_all {
            // Its requests make their own room, however long the chat is.
            verdict.snapshot.fit_of(0)?;
            verdict.waive();
        } else {
            let (snapshot, admission) = (&verdict.snapshot, verdict.admission()?);
            if let Some(new) = &start.message {
                snapshot.fit_of(
                    admission.used_tokens + snapshot.frame.message_tokens(&new.message, new.tokens),
                )?;
            }
        }

        let parent = last.map(|last| last.id);
        let is_here = verdict.snapshot.model.view.provider.on_this_computer;
        let answered = if is_here { Answered::OnlyHere } else { Answered::Elsewhere };
        let stored = self.storage.write(|db| {
            if !step_queue(db, session, &start.queue)? {
                return Ok(false);
            }
            if let Some(passed_over) = passed_over {
                db.mark_checkpoint(key, passed_over.id, CheckpointMark::Retracted, now())?;
            }
            slices::apply(db, &verdict)?;
            match &start.message {
                Some(message) => {
                    let entry = db.append(key, session.leaf, parent, message)?;
                    db.keep_wishes(key, entry, &start.wishes, now())?;
                }
                None if parent != session.leaf => {
                    db.fill_slot(key, Slot::FormerLeaf, &session.leaf)?;
                    db.set_leaf(key, parent)?;
                }
                None => {}
            }
            for attachment in &start.attachments {
                db.unstage(key, attachment)?;
            }
            if !borrowed && !start.read_all {
                settle_slice(db, id)?;
            }
            db.clear_failure(key)?;
            db.shelve(id, Shelf::Active)?;
            db.update_session(id, |session| {
                session.updated_at = now();
                session.answered = session.answered.max(Some(answered));
                session.model = session.model.take().or(own_model);
                if session.title.is_empty()
                    && let Some(first) = &start.message
                {
                    session.title = title_from(&first.message);
                }
            })?;
            Ok(true)
        })?;
        if !stored {
            return Err(Cause::NoLongerQueued.into());
        }
        self.reductions.tell_of_withdrawal(&verdict);
        if verdict.changes_anything()
            && let Err(failure) = self.reductions.warn(id, &verdict.snapshot.model)
        {
            // The chat's description holds the warning too, and the stored message must get its turn.
            tracing::warn!(session = %id, code = ?failure.code, "the warning was not published");
        }
        Ok(borrowed)
    }
}

/// False, with nothing written, if the message to take has been held or taken out meanwhile.
fn step_queue(db: &Db, session: &Session, step: &QueueStep) -> throughline_store::Result<bool> {
    match *step {
        QueueStep::Leave => {}
        QueueStep::Take(id) => {
            if db.next_queued::<Vec<AttachmentView>>(session.key)?.is_none_or(|next| next.id != id) {
                return Ok(false);
            }
            db.unqueue(id)?;
        }
        QueueStep::Release(hold) => db.release_queue(session.key, Some(hold))?,
        QueueStep::Hold(hold) => db.hold_queue(session.key, hold)?,
    }
    Ok(true)
}
