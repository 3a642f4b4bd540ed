//! The list of chats, and each one's place in it.

use throughline_context::{SessionId, opening_words};
use throughline_store::{Hold, Shelf, Slot};

use crate::api::{Cause, Place, Result, SessionSummary};
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;

const MOST_TITLE_CHARS: usize = 200;

pub struct Chats {
    pub storage: Storage,
    pub work: WorkList,
    pub events: Events,
}

impl Chats {
    pub async fn list_sessions(&self, shelf: Shelf, limit: Option<u32>) -> Result<Vec<SessionSummary>> {
        let sessions = self.storage.read(|db| db.first_sessions(shelf, limit.unwrap_or(u32::MAX)))?;
        Ok(sessions.iter().map(|session| self.storage.summary_of(session)).collect())
    }

    pub async fn new_session(&self) -> Result<SessionId> {
        Ok(self.storage.write(|db| db.create_session(now()))?.id)
    }

    pub async fn rename_session(&self, id: SessionId, title: String) -> Result<()> {
        let title = opening_words(&title, MOST_TITLE_CHARS);
        if title.is_empty() {
            return Err(Cause::EmptyTitle.into());
        }
        self.storage.write(|db| {
            db.update_session(&id, |session| (session.title, session.title_chosen) = (title, true))
        })
    }

    pub async fn pin_session(&self, id: SessionId, pinned: bool) -> Result<()> {
        self.storage.write(|db| db.update_session(&id, |session| session.pinned = pinned))
    }

    pub async fn shelve_session(&self, id: SessionId, shelf: Shelf) -> Result<()> {
        self.shelve_sessions(vec![id], shelf).await
    }

    pub async fn shelve_sessions(&self, ids: Vec<SessionId>, shelf: Shelf) -> Result<()> {
        self.storage.write(|db| {
            for id in &ids {
                db.update_session(id, |session| session.shelf = shelf)?;
                if shelf == Shelf::Trash {
                    db.hold_queue(db.session(id)?.key, Hold::Stop)?;
                }
            }
            Ok(())
        })?;
        if shelf == Shelf::Trash {
            self.work.cancel(|work| work.session().is_some_and(|id| ids.contains(id)));
            for id in &ids {
                self.events.forget_chat(id);
            }
        }
        Ok(())
    }

    pub async fn save_place(&self, id: SessionId, place: Option<Place>) -> Result<()> {
        match self.storage.write(|db| db.fill_slot(db.session(&id)?.key, Slot::Place, &place)) {
            // Reading must stay quiet on a disk that takes no writes. All that is lost is a scroll position.
            Err(failure) if failure.is_unwritable() => Ok(()),
            saved => saved,
        }
    }
}
