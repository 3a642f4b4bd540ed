//! Emptying the trash, and erasing temporary chats.

use std::time::{Duration, Instant};

use throughline_context::{ChatKind, SessionId};
use throughline_store::Shelf;

use crate::api::{EmptiedTrash, LibraryWork, Result};
use crate::ground::pictures::Pictures;
use crate::ground::storage::Storage;
use crate::ground::work::{Work, WorkList};

const CLOSING_PATIENCE: Duration = Duration::from_secs(1);

pub struct Trash {
    pub storage: Storage,
    pub pictures: Pictures,
    pub work: WorkList,
}

impl Trash {
    pub async fn close_temporary(&self, id: SessionId) -> Result<()> {
        self.erase_temporary(Some(&id)).map(drop)
    }

    /// One, or all. The upkeep removes their traces. False if there was none.
    pub fn erase_temporary(&self, only: Option<&SessionId>) -> Result<bool> {
        let mut chats = self.storage.read(|db| db.sessions_of_kind(ChatKind::Temporary))?;
        chats.retain(|chat| only.is_none_or(|only| chat.id == *only));
        if chats.is_empty() {
            return Ok(false);
        }
        let erased = self.storage.write(|db| db.erase(chats))?;
        self.work.cancel(|work| work.session().is_some_and(|id| erased.contains(id)));
        self.pictures.forget();
        self.storage.upkeep().remind();
        Ok(true)
    }

    /// As the app closes. In a library too large to be scrubbed at once, traces stay until the next launch.
    pub fn erase_on_closing(&self) -> Result<()> {
        let (_share, started) = (self.storage.share()?, Instant::now());
        if self.erase_temporary(None)? || self.storage.read(|db| db.needs_scrubbing())? {
            self.storage.store().scrub(&|_, _| started.elapsed() < CLOSING_PATIENCE)?;
        }
        Ok(())
    }

    /// It fails only while nothing has been deleted. After that, it reports how far it came.
    pub async fn empty_trash(&self) -> Result<EmptiedTrash> {
        let running = self.work.begin(Work::Library);
        running.show_library_work(LibraryWork::Erasing { done: 0, total: 1 });
        let store = self.storage.store();
        let every_backup = store.backups()?.into_iter().map(|backup| backup.name);
        let (chats, deleted) = self.storage.write(|db| {
            let all = db.sessions(Shelf::Trash)?;
            Ok((all.iter().filter(|it| it.kind == ChatKind::Chat).count() as u32, db.erase(all)?))
        })?;
        self.pictures.forget();
        let scrubbed = store.scrub(&|done, total| {
            running.show_library_work(LibraryWork::Erasing { done, total });
            !running.is_cancelled()
        });
        if let Err(error) = &scrubbed {
            tracing::info!("the traces of deleted chats are left for later: {error}");
            self.storage.upkeep().remind();
        }
        let backups = store.backups_holding(&deleted).unwrap_or_else(|_| every_backup.collect());
        Ok(EmptiedTrash { chats, backups, traces_remain: scrubbed.is_err() })
    }
}
