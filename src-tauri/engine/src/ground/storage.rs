//! The store, with the feed by which every commit announces the chats that it changed.

use std::path::Path;
use std::sync::{Arc, Mutex};

use notify::RecommendedWatcher;
use throughline_context::{ChatKind, SessionId};
use throughline_store::{Alone, Changes, Db, Lock, Revision, Session, SessionKey, Shelf, Store, StoreError};
use tokio_util::sync::CancellationToken;

use super::events::Events;
use super::locked::locked;
use super::neighbours::Signal;
use super::reminder::Reminder;
use super::work::{Work, WorkList};
use crate::api::{Cause, Event, Result, SessionSummary};

#[derive(Clone)]
pub struct Storage(Arc<Feed>);

struct Feed {
    store: Store,
    announced: Mutex<Revision>,
    signal: Signal,
    events: Events,
    work: WorkList,
    upkeep: Reminder,
    passages_changed: Reminder,
}

impl Storage {
    pub fn new(store: Store, data_dir: &Path, events: Events, work: WorkList) -> Self {
        let revision = store.share().and_then(|_share| store.read(|db| db.revision())).unwrap_or_default();
        Self(Arc::new(Feed {
            store,
            announced: Mutex::new(revision),
            signal: Signal::new(data_dir),
            events,
            work,
            upkeep: Reminder::default(),
            passages_changed: Reminder::default(),
        }))
    }

    /// Announces other processes' commits too, until the result is dropped.
    pub fn follow_neighbours(&self) -> Option<RecommendedWatcher> {
        let feed = Arc::downgrade(&self.0);
        let watcher = self.0.signal.listen(move || {
            if let Some(storage) = feed.upgrade().map(Self)
                && !storage.0.work.closing().is_cancelled()
                && let Ok(_share) = storage.share()
            {
                storage.announce();
            }
        });
        watcher.inspect_err(|error| tracing::warn!("cannot follow other processes: {error}")).ok()
    }

    /// For what changes no chat, such as locks and backups.
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn share(&self) -> Result<Lock> {
        Ok(self.0.store.share()?)
    }

    /// Work in the background gives way. Work that the person asked for does not.
    pub fn alone(&self) -> Result<Alone> {
        if self.0.work.is_busy(None) {
            return Err(StoreError::InUse.into());
        }
        self.0.work.cancel(Work::is_background);
        Ok(self.0.store.alone()?)
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> throughline_store::Result<T>) -> Result<T> {
        self.noting_damage(self.0.store.read(work))
    }

    pub fn write<T>(&self, work: impl FnOnce(&Db) -> throughline_store::Result<T>) -> Result<T> {
        self.change(|store| store.write(work))
    }

    /// For a change that takes the store several transactions, or a new database.
    pub fn change<T>(&self, work: impl FnOnce(&Store) -> throughline_store::Result<T>) -> Result<T> {
        let outcome = work(&self.0.store);
        if self.announce() {
            self.0.signal.send();
        }
        self.noting_damage(outcome)
    }

    /// Of one chat, or all. A disk that takes no writes is left with the index that it has.
    pub fn catch_up_index(&self, session: Option<SessionKey>, cancel: &CancellationToken) -> Result<()> {
        let outcome = self.0.store.catch_up_index(session, &|| cancel.is_cancelled());
        self.0.passages_changed.remind();
        match outcome {
            Err(error) if error.is_unwritable() => Ok(()),
            outcome => self.noting_damage(outcome),
        }
    }

    /// Rung when the library needs something before its hourly upkeep.
    pub fn upkeep(&self) -> &Reminder {
        &self.0.upkeep
    }

    /// Rung when there may be passages without a vector.
    pub fn passages_changed(&self) -> &Reminder {
        &self.0.passages_changed
    }

    fn noting_damage<T>(&self, outcome: throughline_store::Result<T>) -> Result<T> {
        if matches!(outcome, Err(StoreError::Damaged)) {
            self.0.upkeep.remind();
        }
        Ok(outcome?)
    }

    pub fn session(&self, id: &SessionId) -> Result<Session> {
        self.read(|db| db.session(id))
    }

    /// One that is not in the trash.
    pub fn project(&self, id: &SessionId) -> Result<Session> {
        let project = self.read(|db| db.session_if_any(id))?;
        Ok(project
            .filter(|it| it.kind == ChatKind::Project && it.shelf != Shelf::Trash)
            .ok_or(Cause::NoSuchProject)?)
    }

    pub fn summary_of(&self, session: &Session) -> SessionSummary {
        SessionSummary {
            id: session.id.clone(),
            title: session.title.clone(),
            messages: session.messages,
            files: session.files,
            source: session.imported_from().map(str::to_owned),
            updated_at: session.updated_at,
            pinned: session.pinned,
            shelf: session.shelf,
            activity: self.0.work.activity(&session.id),
            failed: session.failed,
            kind: session.kind,
            project: session.project.clone(),
            private: session.walls.private,
        }
    }

    /// Tells listeners what has changed since they were last told. False if nothing has.
    fn announce(&self) -> bool {
        let Feed { store, announced, events, .. } = &*self.0;
        // Held while publishing, so that an older row never follows a newer one.
        let mut announced = locked(announced);
        match store.read(|db| db.changes_since(&mut announced)) {
            Ok(None) => return false,
            Ok(Some(Changes::Everything)) => {
                events.forget_every_chat();
                events.publish(Event::LibraryChanged);
            }
            Ok(Some(Changes::Chats { changed, deleted })) => {
                let summaries = changed.iter().map(|session| self.summary_of(session)).collect();
                events.publish(Event::SessionsChanged { changed: summaries, deleted: deleted.clone() });
                for session in changed.into_iter().map(|session| session.id).chain(deleted) {
                    events.publish(Event::SessionChanged { session });
                }
            }
            Err(error) => tracing::warn!("cannot tell what has changed: {error}"),
        }
        self.0.passages_changed.remind();
        true
    }
}
