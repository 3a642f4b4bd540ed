//! Making, restoring and deleting backups.

use crate::api::{Backup, BackupReason, LibraryWork, Result};
use crate::ground::claims::Claims;
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::ground::work::{Work, WorkList};
use crate::memory::admission::Admissions;

pub struct Backups {
    pub storage: Storage,
    pub claims: Claims,
    pub admissions: Admissions,
    pub work: WorkList,
}

impl Backups {
    pub async fn list_backups(&self) -> Result<Vec<Backup>> {
        Ok(self.storage.store().backups()?)
    }

    pub async fn back_up_now(&self) -> Result<()> {
        let running = self.work.begin(Work::Library);
        let cancel = running.cancel_token().clone();
        Ok(self.storage.store().back_up(BackupReason::Asked, now(), move || cancel.is_cancelled())?)
    }

    pub async fn restore_backup(&self, name: String) -> Result<()> {
        let running = self.work.begin(Work::Library);
        running.show_library_work(LibraryWork::Restoring);
        let alone = self.storage.alone()?;
        self.storage.change(|store| store.restore(&alone, &name, now()))?;
        drop(alone);
        self.storage.upkeep().remind();
        self.claims.recover_unfinished();
        self.admissions.admit_if_open(None).await;
        Ok(())
    }

    pub async fn delete_backups(&self, names: Vec<String>) -> Result<()> {
        Ok(self.storage.store().delete_backups(&names)?)
    }
}
