//! The list of chats, and each one's place in it.

use throughline_context::{ChatKind, SessionId, opening_words};
use throughline_store::{Hold, Shelf, Slot};

use crate::api::{Cause, Place, Result, SessionSummary};
use crate::ground::clock::now;
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;

const MOST_TITLE_CHARS: usize = 200;

pub fn title_of(typed: &str) -> Result<String> {
    let title = opening_words(typed, MOST_TITLE_CHARS);
    if title.is_empty() { Err(Cause::EmptyTitle.into()) } else { Ok(title) }
}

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

    pub async fn new_session(&self, project: Option<SessionId>, temporary: bool) -> Result<SessionId> {
        if let Some(project) = &project {
            self.storage.project(project)?;
        }
        self.storage.write(|db| {
            let id = db.create_session(now())?.id;
            db.update_session(&id, |session| {
                if temporary {
                    session.kind = ChatKind::Temporary;
                } else {
                    session.project = project;
                }
            })?;
            Ok(id)
        })
    }

    pub async fn rename_session(&self, id: SessionId, title: String) -> Result<()> {
        let title = title_of(&title)?;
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
        for id in &ids {
            // It goes to no shelf, where it would outlast its closing.
            if self.storage.session(id)?.kind == ChatKind::Temporary {
                return Err(Cause::NotAChat.into());
            }
        }
        let trashed = self.storage.write(|db| {
            let mut trashed = Vec::new();
            for id in &ids {
                trashed.append(&mut db.shelve(id, shelf)?);
            }
            for id in &trashed {
                db.hold_queue(db.session(id)?.key, Hold::Stop)?;
            }
            Ok(trashed)
        })?;
        self.work.cancel(|work| work.session().is_some_and(|id| trashed.contains(id)));
        for id in &trashed {
            self.events.forget_chat(id);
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
