//! Each chat's queue. A message is stored the moment that it is entered, and sent when the chat is free.

use std::time::Duration;

use throughline_context::recall::Wishes;
use throughline_context::{Message, SessionId};
use throughline_store::{Hold, NewEntry, Queued, QueuedId, Session};

use super::rounds::{Rounds, Turn};
use super::turns::{QueueStep, Start, Turns};
use crate::api::{Activity, AttachmentView, Cause, FailureCode, Notice, Result, Sent};
use crate::ground::claims::{Claim, Claims};
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::tasks::Tasks;
use crate::ground::work::{Running, Work, WorkList};
use crate::library::drafts::{Drafts, change_draft};
use crate::next::attempts::{Attempt, Task, kept_failure};
use crate::next::branch::unanswered_length;
use crate::next::drafts::{counted_view, draft_message};
use crate::next::estimates::Estimates;
use crate::next::planner::Planner;
use crate::next::reading;

/// Nothing announces the end of a turn whose process was killed, so the claim is tried again and again.
const TRY_EVERY: Duration = Duration::from_millis(50);

type Waiting = Queued<Vec<AttachmentView>>;

#[derive(Clone)]
pub struct Queue {
    pub storage: Storage,
    pub planner: Planner,
    pub estimates: Estimates,
    pub claims: Claims,
    pub drafts: Drafts,
    pub turns: Turns,
    pub rounds: Rounds,
    pub work: WorkList,
    pub tasks: Tasks,
    pub events: Events,
    /// The command line neither sends nor releases what the app has queued.
    pub in_app: bool,
}

impl Queue {
    /// What an earlier run left may be days old, so it waits for the person.
    pub fn hold_leftovers(&self) -> Result<()> {
        let _share = self.storage.share()?;
        if self.storage.read(|db| db.is_flowing(None))? {
            self.storage.write(|db| db.hold_every_queue())?;
        }
        Ok(())
    }

    pub async fn enqueue(
        &self,
        id: SessionId,
        text: String,
        attachments: Vec<String>,
        wishes: Wishes,
    ) -> Result<QueuedId> {
        let session = self.storage.session(&id)?;
        let message =
            draft_message(&self.storage, &session, text, &attachments)?.ok_or(Cause::EmptyMessage)?;
        let calibration =
            self.planner.models.own(&session).map(|model| model.calibration).unwrap_or_default();
        let files = attachments.iter().zip(&message.attachments);
        let files: Vec<_> = files.map(|(id, file)| counted_view(id.clone(), file, &calibration)).collect();
        let queued = self.storage.write(|db| {
            change_draft(db, session.key, |draft| {
                draft.text.clear();
                draft.wishes = Wishes::default();
                draft.attachments.retain(|file| !attachments.contains(&file.id));
            })?;
            db.enqueue(session.key, &message.text, &files, &wishes)
        })?;
        self.send_when_free(id);
        Ok(queued)
    }

    pub async fn release_queue(
        &self,
        id: SessionId,
        only: Option<Hold>,
        agreed: Option<QueuedId>,
    ) -> Result<()> {
        self.storage.write(|db| {
            let session = db.session(&id)?.key;
            if let Some(message) = agreed {
                db.agree_to_cost(session, message)?;
            }
            db.release_queue(session, only)
        })?;
        self.send_when_free(id);
        Ok(())
    }

    pub async fn unqueue(&self, id: SessionId, message: QueuedId, to_draft: bool) -> Result<()> {
        let mut was_queued = false;
        self.drafts.removing_files(&id, |db, session| {
            let queue: Vec<Waiting> = db.queue(session)?;
            let Some(taken) = queue.iter().find(|queued| queued.id == message) else { return Ok(Vec::new()) };
            was_queued = true;
            db.unqueue(message)?;
            match taken.hold {
                // What waited behind the question was written to follow this message.
                Some(Hold::Question) => db.hold_queue(session, Hold::Stop)?,
                // The failure was this message's refusal.
                Some(Hold::Failure)
                    if queue.len() == 1 && unanswered_length(db, &db.session(&id)?)?.is_none() =>
                {
                    db.clear_failure(session)?
                }
                _ => {}
            }
            if !to_draft {
                return Ok(taken.attachments.clone());
            }
            change_draft(db, session, |draft| {
                let texts = [taken.text.as_str(), &draft.text];
                draft.text =
                    texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n");
                draft.attachments.splice(..0, taken.attachments.clone());
                draft.wishes.add(taken.wishes.clone());
            })
        })?;
        if was_queued { Ok(()) } else { Err(Cause::NoLongerQueued.into()) }
    }

    pub async fn retry(&self, id: SessionId, wait: bool) -> Result<Sent> {
        let claim = self.claims.claim(&id).await?;
        let session = self.storage.session(&id)?;
        let (remainder, model, read_all, queue): (_, _, _, Vec<Waiting>) = self.storage.read(|db| {
            let kept = if self.in_app { kept_failure(db, &session)? } else { None };
            let attempt = kept.map(|kept| kept.attempt).unwrap_or_default();
            let read_all = attempt.reads_all(db, &session)?;
            Ok((attempt.remainder(db, &session)?, attempt.borrowed_model(), read_all, db.queue(session.key)?))
        })?;
        let releases = self.in_app && queue.iter().any(|queued| queued.hold == Some(Hold::Failure));
        let sent = match remainder {
            Some((task, length)) => {
                let queue = match task {
                    Task::Regenerate(_) => QueueStep::Hold(Hold::OtherBranch),
                    _ if releases => QueueStep::Release(Hold::Failure),
                    _ => QueueStep::Leave,
                };
                let start = Start { length, model, queue, task, read_all, ..Start::default() };
                self.turns.start(claim, &session, start, wait).await?
            }
            // The message was refused, and is still in the queue.
            None if releases => {
                self.storage.write(|db| db.release_queue(session.key, Some(Hold::Failure)))?;
                Sent::default()
            }
            None => return Err(Cause::NothingToRetry.into()),
        };
        if releases {
            self.send_when_free(id);
        }
        Ok(sent)
    }

    /// Several of these may wait for one chat. Each message is taken under the claim, so none goes twice.
    fn send_when_free(&self, id: SessionId) {
        let (queue, running) = (self.clone(), self.work.begin(Work::Queue(id.clone())));
        self.tasks.spawn(async move || match queue.send_all(&id, &running).await {
            Err(failure) if failure.code != FailureCode::NotFound => {
                queue.events.notify(&id, Notice::FailureNotKept { failure })
            }
            _ => {}
        });
    }

    async fn send_all(&self, id: &SessionId, running: &Running) -> Result<()> {
        while !running.is_cancelled() && self.storage.share().and_then(|_share| self.next(id))?.is_some() {
            match self.claims.try_claim(id)? {
                Some(claim) if !running.is_cancelled() => self.send_next(claim).await?,
                _ => tokio::time::sleep(TRY_EVERY).await,
            }
        }
        Ok(())
    }

    fn next(&self, id: &SessionId) -> Result<Option<Waiting>> {
        self.storage.read(|db| db.next_queued(db.session(id)?.key))
    }

    async fn send_next(&self, claim: Claim) -> Result<()> {
        let Some(queued) = self.next(&claim.session)? else { return Ok(()) };
        claim.running.show(Activity::Replying);
        let read_all = queued.wishes.read_all;
        match self.store(&claim, queued).await {
            Ok(Some(model)) => {
                let turn = Turn { claim, model, borrowed: false, task: Task::Answer, begun: None, read_all };
                drop(self.rounds.run(turn).await)
            }
            Ok(None) => {}
            Err(failure) if *failure.cause == Cause::NoLongerQueued => {}
            Err(failure) => {
                let session = self.storage.session(&claim.session);
                let model = session.and_then(|session| self.planner.models.name_for(&session)).ok();
                self.rounds.end(claim, Some(&failure), Attempt { model, ..Attempt::default() })
            }
        }
        Ok(())
    }

    /// Moves the message into the chat, and gives the model that will answer. None if the person is asked first.
    async fn store(&self, claim: &Claim, queued: Waiting) -> Result<Option<String>> {
        let model = self.turns.refresh_model(claim, &self.storage.session(&claim.session)?, None).await?;
        let session = self.storage.session(&claim.session)?;
        let attachments: Vec<String> = queued.attachments.into_iter().map(|file| file.id).collect();
        let message =
            draft_message(&self.storage, &session, queued.text, &attachments)?.ok_or(Cause::EmptyMessage)?;
        let (read_all, wishes) = (queued.wishes.read_all, queued.wishes);
        if !queued.agreed && self.raises_a_question(&session, message.clone(), wishes.clone())? {
            return self.storage.write(|db| db.hold_for_question(queued.id)).map(|()| None);
        }
        let (message, queue) = (Some(NewEntry::new(message, now())), QueueStep::Take(queued.id));
        self.turns.store(
            &session,
            &Start {
                length: session.length,
                message,
                attachments,
                wishes,
                queue,
                read_all,
                ..Start::default()
            },
            &model,
        )?;
        Ok(Some(model))
    }

    /// Whether it would take long or cost much. `measure_draft` gives the figures.
    fn raises_a_question(&self, session: &Session, message: Message, wishes: Wishes) -> Result<bool> {
        let snapshot = self.planner.with_draft(session, Some(message), wishes)?;
        if snapshot.wishes.read_all {
            return reading::estimate(&self.storage, &snapshot).map(|_| true);
        }
        if self.estimates.of_reading_in_parts(&snapshot)?.is_some() {
            return Ok(true);
        }
        let has_price = snapshot.model.view.price.is_some();
        Ok(has_price && self.planner.request(snapshot, None)?.memory_limit_to_offer().is_some())
    }
}
