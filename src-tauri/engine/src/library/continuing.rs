//! A new chat that starts from another's summary, facts, pins and instructions, and recalls from it.

use throughline_context::{Answered, ChatKind, Epoch, Message, Pin, SessionId, Walls, transcript_text};
use throughline_store::{NewEntry, Slot};

use crate::api::Result;
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::memory::manual::ManualFolds;
use crate::next::branch::{count_states, coverage_of};
use crate::next::toolbox::Choices;

pub struct Continuing {
    pub storage: Storage,
    pub folds: ManualFolds,
}

impl Continuing {
    pub async fn continue_in_new_session(&self, id: SessionId, title: Option<String>) -> Result<SessionId> {
        let summary = self.folds.summary_to_hand_over(&id).await?;
        self.storage.write(|db| {
            let old = db.session(&id)?;
            // What was set aside or left behind by a fresh start is not in the summary.
            let coverage = coverage_of(db, &old)?;
            let states = count_states(db, &old, &coverage)?;
            let messages = (states.summarized + states.verbatim).max(1);
            let new = db.create_session(now())?;
            db.fill_slot(new.key, Slot::Switches, &Choices::of(db, &old)?)?;
            db.carry_facts(&old, new.key, true)?;
            let (mut leaf, mut length) = (None, 0);
            for Pin { message, .. } in db.pins(old.key)? {
                if message.attachments.iter().all(|file| file.image_tokens() == 0) {
                    db.pin_note(new.key, &transcript_text(&message, false), now())?;
                    continue;
                }
                // A note holds only text, so the message itself comes along.
                let copy = Message {
                    role: message.role,
                    attachments: message.attachments,
                    ..Message::user(message.text)
                };
                let entry = db.append(new.key, leaf, leaf, &NewEntry::new(copy, now()))?;
                db.pin_entry(new.key, entry, now())?;
                (leaf, length) = (Some(entry), length + 1);
            }
            if !summary.is_empty() || leaf.is_some() {
                // A checkpoint needs an entry above it, and the person needs to see where this came from.
                db.append(new.key, leaf, leaf, &NewEntry::new(Message::continuing(&old.title), now()))?;
            }
            if !summary.is_empty() {
                db.add_checkpoint(
                    new.key,
                    &Epoch { messages, ..Epoch::imported(summary, length + 1) },
                    now(),
                )?;
            }
            db.update_session(&new.id, |session| {
                session.title_chosen = title.is_some();
                session.title = title.unwrap_or_default();
                session.model = old.model;
                session.options = old.options;
                (session.kind, session.project) = (old.kind, old.project);
                session.continues = (old.kind == ChatKind::Chat).then_some(old.source);
                session.walls = Walls { past_fresh_start: false, ..old.walls };
                // It holds what the other said.
                session.answered = old.answered.filter(|answered| *answered == Answered::OnlyHere);
            })?;
            // It now links to this one.
            db.announce(old.key)?;
            Ok(new.id)
        })
    }
}
