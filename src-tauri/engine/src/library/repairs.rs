//! Repairing damage once something has met it, and what the person can do about what it cost.

use crate::api::{LibraryWork, Notice, Repair, Result};
use crate::ground::clock::now;
use crate::ground::events::{About, Events};
use crate::ground::storage::Storage;
use crate::ground::work::{Work, WorkList};

#[derive(Clone)]
pub struct Repairs {
    pub storage: Storage,
    pub work: WorkList,
    pub events: Events,
}

impl Repairs {
    /// The caller holds no share of the library.
    pub fn repair_if_suspect(&self) -> Result<()> {
        if !self.storage.store().is_suspect() {
            return Ok(());
        }
        let alone = self.storage.alone()?;
        let running = self.work.begin(Work::Library);
        running.show_library_work(LibraryWork::Repairing);
        if let Some(repair) = self.storage.change(|store| store.repair(&alone, now()))? {
            self.events.notify_and_keep(About::Repair, Notice::Repaired { repair });
            self.storage.upkeep().remind();
        }
        Ok(())
    }

    pub async fn read_repair(&self) -> Result<Option<Repair>> {
        self.storage.read(|db| db.reported_repair())
    }

    pub async fn fetch_lost(&self) -> Result<Repair> {
        let running = self.work.begin(Work::Library);
        running.show_library_work(LibraryWork::Repairing);
        let alone = self.storage.alone()?;
        self.events.forget(&About::Repair);
        self.storage.change(|store| store.fetch_lost(&alone))
    }

    pub async fn dismiss_repair(&self) -> Result<()> {
        self.events.forget(&About::Repair);
        self.storage.write(|db| db.dismiss_repair())
    }
}
