//! Emptying the trash.

use crate::api::{EmptiedTrash, LibraryWork, Result};
use crate::ground::pictures::Pictures;
use crate::ground::storage::Storage;
use crate::ground::work::{Work, WorkList};

pub struct Trash {
    pub storage: Storage,
    pub pictures: Pictures,
    pub work: WorkList,
}

impl Trash {
    /// It fails only while nothing has been deleted. After that, it reports how far it came.
    pub async fn empty_trash(&self) -> Result<EmptiedTrash> {
        let running = self.work.begin(Work::Library);
        running.show_library_work(LibraryWork::Erasing { done: 0, total: 1 });
        let store = self.storage.store();
        let every_backup = store.backups()?.into_iter().map(|backup| backup.name);
        let deleted = self.storage.write(|db| db.empty_trash())?;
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
        Ok(EmptiedTrash { chats: deleted.len() as u32, backups, traces_remain: scrubbed.is_err() })
    }
}
