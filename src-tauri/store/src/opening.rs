//! Opening a data folder, in whatever state it is.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use rusqlite::Connection;
use throughline_context::Timestamp;

use crate::backups::BackupReason;
use crate::connections::{connect_to_read, copy_database};
use crate::database::StandIn;
use crate::locks::LockName;
use crate::migration::{FORMAT, format_of, migrate};
use crate::{Repair, Result, Store, StoreError};

impl Store {
    /// Also gives the repair that opening took, if any.
    pub fn open(folder: &Path, now: Timestamp) -> Result<(Self, Option<Repair>)> {
        let mut store = Self::at(folder);
        match store.make_ready(now) {
            Err(why) if why.is_unwritable() && store.file().exists() => {
                let file = connect_to_read(&store.file())?;
                if format_of(&file)? < FORMAT {
                    let mut copy = Connection::open_in_memory()?;
                    copy_database(&file, &mut copy)?;
                    migrate(&mut copy)?;
                    store.stand_in = Some(StandIn { copy: Mutex::new(copy), why });
                }
                Ok((store, None))
            }
            repair => Ok((store, repair?)),
        }
    }

    fn make_ready(&self, now: Timestamp) -> Result<Option<Repair>> {
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.recursive(true).create(self.locks.folder())?;
        let _opening = self.locks.wait_for(LockName::Opening)?;
        let repair = || self.alone().and_then(|alone| self.repair(&alone, now));
        match self.bring_up_to_date(now) {
            Err(StoreError::Damaged) => {
                self.suspect();
                repair()
            }
            // What is sound can be used meanwhile, so a repair that has to wait stops nothing.
            Ok(()) if self.is_suspect() => Ok(repair().unwrap_or_else(|error| {
                tracing::warn!("the repair has to wait: {error}");
                None
            })),
            other => other.map(|()| None),
        }
    }

    fn bring_up_to_date(&self, now: Timestamp) -> Result<()> {
        let _shared = self.share()?;
        // SQLite takes an empty file for a new database, but a failed copy leaves one too.
        let existed = self.file().exists();
        let format = self.with_connection(|connection| format_of(connection))?;
        if format == 0 && existed && (self.is_suspect() || !self.backups()?.is_empty()) {
            return Err(StoreError::Damaged);
        }
        if format < FORMAT {
            if format > 0 {
                self.back_up(BackupReason::BeforeUpdate, now, || false)?;
            }
            self.with_connection(|connection| {
                connection.pragma_update(None, "journal_mode", "WAL")?;
                migrate(connection)
            })?;
        }
        if !self.read(|db| db.is_index_of_this_version())? {
            self.write(|db| db.outdate_index())?;
        }
        Ok(())
    }
}
