//! What the person can do to the model's memory without calling a model.

use throughline_context::{
    CheckpointId, Entry, EntryId, Epoch, Message, MessageState, Pin, PinId, SessionId,
};
use throughline_store::{CheckpointMark, Hold, Session};

use super::admission::Admissions;
use super::slices::settle_slice;
use crate::api::{Cause, Event, Excluded, Result};
use crate::ground::claims::Claims;
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::next::planner::Planner;

/// Pins must leave the conversation at least this share of what the model can take.
const ROOM_BESIDE_PINS: u32 = 3;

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
        drop(claim);
        self.admissions.admit_if_open(Some(&id)).await;
        Ok(())
    }

    pub fn commit_fresh_start(&self, session: &Session, epoch: &Epoch) -> Result<CheckpointId> {
        let checkpoint = self.storage.write(|db| db.add_checkpoint(session.key, epoch, now()))?;
        self.events.forget_chat(&session.id);
        self.events.publish(Event::Compacted { session: session.id.clone(), kind: epoch.kind, messages: 0 });
        Ok(checkpoint)
    }

    pub async fn undo_checkpoint(&self, id: SessionId, meant: Option<CheckpointId>) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        let session = self.storage.session(&id)?;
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

    pub async fn edit_summary(&self, id: SessionId, checkpoint: CheckpointId, summary: String) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        let (session, models) = (self.storage.session(&id)?, &self.planner.models);
        let in_force = self.storage.read(|db| db.checkpoint_in_force(session.key, session.length, 0))?;
        let in_force =
            in_force.filter(|in_force| in_force.id == checkpoint).ok_or(Cause::NotNewestSummary)?;
        if !in_force.epoch.can_be_edited() {
            return Err(Cause::SummaryShownInPart.into());
        }
        if let Some(model) = models.connected(&session)? {
            let most =
                models.frame(&session, &model, self.storage.read(|db| db.pins(session.key))?).budget.room / 2;
            let tokens = model.calibration.count_text(&summary);
            if tokens > most {
                return Err(Cause::SummaryTooLong { tokens, most }.into());
            }
        }
        self.storage.write(|db| {
            settle_slice(db, &id)?;
            db.edit_summary(session.key, checkpoint, summary.trim(), now())
        })?;
        drop(claim);
        self.admissions.admit_again(&id).await
    }

    pub async fn pin_entry(&self, id: SessionId, entry: EntryId, pinned: bool) -> Result<()> {
        let session = self.storage.session(&id)?;
        let Entry { message, excluded, .. } = self.spoken_entry(&session, entry)?;
        if pinned {
            self.check_room_for(&session, Some(entry), message)?;
        }
        self.storage.write(|db| {
            if !pinned {
                return db.unpin_entry(session.key, entry, now());
            }
            if excluded {
                db.set_excluded_with_quotations(session.key, entry, false, now())?;
            }
            db.pin_entry(session.key, entry, now())
        })?;
        self.admissions.admit_if_open(Some(&id)).await;
        Ok(())
    }

    pub async fn pin_note(&self, id: SessionId, text: String) -> Result<()> {
        let session = self.storage.session(&id)?;
        let text = text.trim();
        if text.is_empty() {
            return Err(Cause::EmptyNote.into());
        }
        self.check_room_for(&session, None, Message::user(text))?;
        self.storage.write(|db| db.pin_note(session.key, text, now()))?;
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
        let position = self.spoken_entry(&session, entry)?.position;
        self.work.cancel(|work| work.is_preparing(&id));
        let in_force = self.storage.write(|db| {
            if excluded {
                db.unpin_entry(session.key, entry, now())?;
            }
            db.set_excluded_with_quotations(session.key, entry, excluded, now())?;
            db.checkpoint_in_force(session.key, session.length, 0)
        })?;
        drop(claim);
        self.admissions.admit_if_open(Some(&id)).await;
        let state = in_force.map(|in_force| in_force.epoch.coverage.state_at(position));
        Ok(Excluded { held_by_summary: excluded && state == Some(MessageState::Summarized) })
    }

    fn spoken_entry(&self, session: &Session, id: EntryId) -> Result<Entry> {
        let entry = self.storage.read(|db| db.entry(session.key, id))?;
        if entry.message.is_spoken() { Ok(entry) } else { Err(Cause::NotAMessage.into()) }
    }

    pub fn check_room_for(&self, session: &Session, entry: Option<EntryId>, message: Message) -> Result<()> {
        let Some(model) = self.planner.models.connected(session)? else { return Ok(()) };
        let mut pins = self.storage.read(|db| db.pins(session.key))?;
        pins.retain(|pin| entry.is_none() || pin.entry != entry);
        pins.push(Pin { id: PinId(0), entry, message });
        let frame = self.planner.models.frame(session, &model, pins);
        let (pins, usable) = (frame.overhead.pins, frame.budget.usable);
        if frame.budget.room < usable / ROOM_BESIDE_PINS {
            return Err(Cause::PinTooLarge { pins, usable }.into());
        }
        Ok(())
    }
}
