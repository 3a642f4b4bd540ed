//! A reply in the person's own words, as a new version beside the model's.

use throughline_context::{EntryId, Message, Role, SessionId};
use throughline_store::{Hold, NewEntry};

use super::admission::Admissions;
use crate::api::{Cause, Result};
use crate::ground::claims::Claims;
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::next::attempts::position_if_shown;
use crate::next::drafts::draft_message;
use crate::next::pins::follows_edit;
use crate::next::planner::Planner;

pub struct Editing {
    pub storage: Storage,
    pub claims: Claims,
    pub planner: Planner,
    pub admissions: Admissions,
}

impl Editing {
    pub async fn edit_reply(&self, id: SessionId, entry: EntryId, text: String) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        let session = self.storage.session(&id)?;
        let key = session.key;
        let (old, position) =
            self.storage.read(|db| Ok((db.entry(key, entry)?, position_if_shown(db, &session, entry)?)))?;
        let (Some(position), Role::Assistant) = (position, old.message.role) else {
            return Err(Cause::NotAReply.into());
        };
        let typed = draft_message(&self.storage, &session, text, &[])?.ok_or(Cause::EmptyMessage)?;
        // Reasoning, calls and what the provider signed belong to the old text.
        let message =
            Message { attachments: old.message.attachments, edited: true, ..Message::assistant(typed.text) };
        let pinned = follows_edit(&self.planner, &session, position, &message)?;
        let edited = NewEntry { model: old.model, pinned, ..NewEntry::new(message, now()) };
        self.storage.write(|db| {
            let parent = position.checked_sub(1).map_or(Ok(None), |above| db.id_at(key, above))?;
            let new = db.append(key, session.leaf, parent, &edited)?;
            if old.excluded {
                db.set_excluded_with_quotations(key, new, true, now())?;
            }
            db.hold_queue(key, Hold::OtherBranch)?;
            db.clear_failure(key)
        })?;
        drop(claim);
        self.admissions.admit_again(&id).await
    }
}
