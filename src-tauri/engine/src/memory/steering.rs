//! What the person can do to the model's memory without calling a model.

use throughline_context::{CheckpointId, Entry, EntryId, Epoch, Message, MessageState, PinId, SessionId};
use throughline_store::{CheckpointMark, Hold, Session, Version};

use super::admission::Admissions;
use super::expanding::take_back;
use super::slices::settle_slice;
use crate::api::{Cause, Event, Excluded, Result};
use crate::ground::claims::Claims;
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::next::branch::brought_back;
use crate::next::chat_models::is_limited;
use crate::next::pins::check_room;
use crate::next::planner::Planner;

#[derive(Clone)]
pub struct Steering {
    pub storage: Storage,
    pub planner: Planner,
    pub claims: Claims,
    pub admissions: Admissions,
    pub work: WorkList,
    pub events: Events,
}

impl Steering {
    pub async fn reveal_entry(&self, id: SessionId, entry: EntryId) -> Result<u32> {
        let key = self.storage.session(&id)?.key;
        let position = self.storage.read(|db| db.outline(key, entry))?.entry.position;
        if self.storage.read(|db| db.id_at(key, position))? != Some(entry) {
            let claim = self.claims.claim(&id).await?;
            self.storage.write(|db| {
                db.set_leaf(key, Some(db.newest_leaf_under(key, entry)?))?;
                db.hold_queue(key, Hold::OtherBranch)?;
                db.clear_failure(key)
            })?;
            drop(claim);
            self.admissions.admit_again(&id).await?;
        }
        Ok(position)
    }

    pub async fn fresh_start(&self, id: SessionId) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        let snapshot =
            self.planner.snapshot(&id, &self.planner.models.name_for(&self.storage.session(&id)?)?)?;
        let epoch = snapshot.frame.fresh_start(&snapshot.live, false).ok_or(Cause::MemoryEmpty)?;
        self.commit_fresh_start(&snapshot.session, &epoch)?;
        // The message that failed is left behind, and Retry with it.
        self.storage.write(|db| db.clear_failure(snapshot.session.key))?;
        drop(claim);
        self.admissions.admit_if_open(Some(&id)).await;
        Ok(())
    }

    pub fn commit_fresh_start(&self, session: &Session, epoch: &Epoch) -> Result<CheckpointId> {
        let checkpoint = self.storage.write(|db| {
            db.update_session(&session.id, |session| session.walls.past_fresh_start = false)?;
            db.add_checkpoint(session.key, epoch, now())
        })?;
        self.events.forget_chat(&session.id);
        self.events.publish(Event::Compacted { session: session.id.clone(), kind: epoch.kind, messages: 0 });
        Ok(checkpoint)
    }

    pub async fn undo_checkpoint(&self, id: SessionId, meant: Option<CheckpointId>) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        let session = self.storage.session(&id)?;
        if self.storage.read(|db| brought_back(db, &session))?.is_some() {
            if meant.is_some() {
                return Err(Cause::NotNewestDivider.into());
            }
            self.storage.write(|db| take_back(db, &session))?;
            drop(claim);
            return self.admissions.admit_again(&id).await;
        }
        let newest = self.storage.read(|db| db.checkpoint_in_force(session.key, session.length, 0))?;
        let newest = newest.ok_or(Cause::NoDivider)?;
        if meant.is_some_and(|meant| meant != newest.id) {
            return Err(Cause::NotNewestDivider.into());
        }
        self.storage
            .write(|db| db.mark_checkpoint(session.key, newest.id, CheckpointMark::Retracted, now()))?;
        drop(claim);
        self.admissions.admit_again(&id).await
    }

    pub async fn restore_summary(
        &self,
        id: SessionId,
        divider: CheckpointId,
        version: Option<u32>,
    ) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        let key = self.storage.session(&id)?.key;
        let checkpoint = |id| -> Result<_> {
            Ok(self.storage.read(|db| db.checkpoint(key, id))?.ok_or(Cause::NoSuchVersion)?)
        };
        let mut wanted = checkpoint(divider)?;
        let mut wording = None;
        if let Some(number) = version {
            let versions = self.storage.read(|db| db.versions(key, &wanted))?;
            let version = versions.into_iter().nth(number as usize).ok_or(Cause::NoSuchVersion)?;
            wanted = checkpoint(version.checkpoint)?;
            wording = Some(version);
        }
        let displaced = self.storage.read(|db| db.displaced_by(key, &wanted))?;
        let displaced = displaced.ok_or(Cause::NewerDividerInTheWay)?;
        self.storage.write(|db| {
            for &other in &displaced {
                db.mark_checkpoint(key, other, CheckpointMark::Retracted, now())?;
            }
            if let Some(Version { edit, summary, tokens_after, .. }) = &wording {
                db.edit_summary(key, wanted.id, edit.and(Some(summary.as_str())), *tokens_after, now())?;
            }
            db.reinstate(key, wanted.id, now())
        })?;
        drop(claim);
        self.admissions.admit_again(&id).await
    }

    pub async fn edit_summary(&self, id: SessionId, checkpoint: CheckpointId, summary: String) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        let (session, models) = (self.storage.session(&id)?, &self.planner.models);
        let in_force = self.storage.read(|db| db.checkpoint_in_force(session.key, session.length, 0))?;
        let in_force =
            in_force.filter(|in_force| in_force.id == checkpoint).ok_or(Cause::NotNewestSummary)?;
        if !in_force.epoch.can_be_edited() {
            return Err(Cause::SummaryShownInPart.into());
        }
        let (summary, mut tokens_after) = (summary.trim(), 0);
        if let Some(model) = models.connected(&session)? {
            let most = self
                .storage
                .read(|db| models.frame(db, &session, &model, db.pins(session.key)?))?
                .budget
                .room
                / 2;
            let tokens = model.calibration.count_text(summary);
            if tokens > most {
                return Err(Cause::SummaryTooLong { tokens, most, limited: is_limited(&model) }.into());
            }
            let replaced = model.calibration.count_text(&in_force.epoch.summary);
            tokens_after = in_force.epoch.tokens_after_change(replaced, tokens);
        }
        self.storage.write(|db| {
            settle_slice(db, &id)?;
            db.edit_summary(session.key, checkpoint, Some(summary), tokens_after, now())
        })?;
        drop(claim);
        self.admissions.admit_again(&id).await
    }

    pub async fn pin_entry(&self, id: SessionId, entry: EntryId, pinned: bool) -> Result<()> {
        let session = self.storage.session(&id)?;
        let Entry { message, excluded, .. } = self.spoken_entry(&session, entry)?;
        if pinned {
            check_room(&self.planner, &session, Some(entry), None, message)?;
        }
        self.storage.write(|db| {
            if !pinned {
                return db.unpin_entry(session.key, entry, now()).map(drop);
            }
            if excluded {
                db.set_excluded_with_quotations(session.key, entry, false, now())?;
            }
            db.pin_entry(session.key, entry, now())
        })?;
        self.admissions.admit_if_open(Some(&id)).await;
        Ok(())
    }

    pub async fn pin_note(&self, id: SessionId, text: String, replacing: Option<PinId>) -> Result<()> {
        let session = self.storage.session(&id)?;
        let text = text.trim();
        if text.is_empty() {
            return Err(Cause::EmptyNote.into());
        }
        check_room(&self.planner, &session, None, replacing, Message::user(text))?;
        self.storage.write(|db| {
            if let Some(old) = replacing {
                db.remove_pin(session.key, old, now())?;
            }
            db.pin_note(session.key, text, now())
        })?;
        self.admissions.admit_if_open(Some(&id)).await;
        Ok(())
    }

    pub async fn remove_pin(&self, id: SessionId, pin: PinId) -> Result<()> {
        self.storage.write(|db| db.remove_pin(db.session(&id)?.key, pin, now()))?;
        self.admissions.admit_if_open(Some(&id)).await;
        Ok(())
    }

    pub async fn exclude_entry(&self, id: SessionId, entry: EntryId, excluded: bool) -> Result<Excluded> {
        // A fold that is running has already taken its copy of the message.
        let claim = self.claims.claim(&id).await?;
        let session = self.storage.session(&id)?;
        let Entry { message, position, .. } = self.storage.read(|db| db.outline(session.key, entry))?.entry;
        if !message.is_spoken() && !message.is_material() {
            return Err(Cause::NotAMessage.into());
        }
        self.work.cancel(|work| work.is_preparing(&id));
        let (unpinned, in_force) = self.storage.write(|db| {
            let unpinned = excluded && db.unpin_entry(session.key, entry, now())?;
            db.set_excluded_with_quotations(session.key, entry, excluded, now())?;
            let in_force = match db.checkpoint_in_force(session.key, session.length, 0)? {
                // Its summary holds all that it was written from.
                Some(in_force) if in_force.cut_back => db.checkpoint(session.key, in_force.id)?,
                other => other,
            };
            Ok((unpinned, in_force))
        })?;
        drop(claim);
        self.admissions.admit_if_open(Some(&id)).await;
        let state = in_force.map(|in_force| in_force.epoch.coverage.state_at(position));
        Ok(Excluded { held_by_summary: excluded && state == Some(MessageState::Summarized), unpinned })
    }

    fn spoken_entry(&self, session: &Session, id: EntryId) -> Result<Entry> {
        let entry = self.storage.read(|db| db.entry(session.key, id))?;
        if entry.message.is_spoken() { Ok(entry) } else { Err(Cause::NotAMessage.into()) }
    }
}
