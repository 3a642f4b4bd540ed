//! What the app does for the library by itself: repairs, the index, what deleting left, and the daily backup.

use std::time::Duration;

use throughline_store::StoreError;

use super::repairs::Repairs;
use crate::api::{FailureCode, Notice, Result};
use crate::ground::clock::now;
use crate::ground::events::{About, Events};
use crate::ground::storage::Storage;
use crate::ground::tasks::Tasks;
use crate::ground::work::{Work, WorkList};

/// Keeps it out of the way of the launch, and of whatever it has just given way to.
const PAUSE: Duration = Duration::from_secs(5);
const EVERY: Duration = Duration::from_secs(60 * 60);
/// A file that has reached no draft in this many milliseconds never will.
const STAGED_FOR: i64 = 60 * 60 * 1000;

#[derive(Clone)]
pub struct Upkeep {
    pub storage: Storage,
    pub repairs: Repairs,
    pub work: WorkList,
    pub tasks: Tasks,
    pub events: Events,
}

impl Upkeep {
    pub async fn run(self) {
        let mut pause = PAUSE;
        loop {
            tokio::time::sleep(pause).await;
            let upkeep = self.clone();
            let outcome = self.tasks.spawn(async move || upkeep.round()).await;
            if let Ok(Err(failure)) = outcome {
                tracing::info!(code = ?failure.code, "some upkeep is left for later");
                if failure.code == FailureCode::Busy {
                    pause = (pause * 2).min(PAUSE * 12);
                    continue;
                }
            }
            pause = PAUSE;
            drop(tokio::time::timeout(EVERY, self.storage.upkeep().wait()).await);
        }
    }

    fn round(&self) -> Result<()> {
        let repaired = self.repairs.repair_if_suspect();
        let mut tidied = self.tidy();
        let mut backed_up = self.back_up();
        // Checking a backup reads every page, so that is where damage is most often found.
        if repaired.is_ok() && self.storage.store().is_suspect() {
            backed_up = self.repairs.repair_if_suspect().and_then(|()| self.back_up());
            tidied = self.tidy();
        }
        match &backed_up {
            Ok(()) => self.events.forget(&About::Backup),
            Err(failure) if failure.code == FailureCode::Busy => {}
            Err(failure) => {
                self.events.notify_and_keep(About::Backup, Notice::BackupFailed { failure: failure.clone() })
            }
        }
        repaired.and(backed_up).and(tidied)
    }

    fn tidy(&self) -> Result<()> {
        let (running, _share, store) =
            (self.work.begin(Work::Upkeep), self.storage.share()?, self.storage.store());
        store.unstage_abandoned(now() - STAGED_FOR)?;
        self.storage.catch_up_index(None, running.cancel_token())?;
        if store.read(|db| db.needs_scrubbing())? {
            store.scrub(&|_, _| !running.is_cancelled())?;
        }
        if running.is_cancelled() { Err(StoreError::GaveWay.into()) } else { Ok(()) }
    }

    fn back_up(&self) -> Result<()> {
        let (running, _share) = (self.work.begin(Work::Upkeep), self.storage.share()?);
        let cancel = running.cancel_token().clone();
        Ok(self.storage.store().back_up_daily(now(), move || cancel.is_cancelled())?)
    }
}
