//! Replacing the whole library. The new one is made beside it and then copied over it in one transaction,
//! so the file never moves from under a process that has it open, and a crash leaves the old or the new.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use throughline_context::Timestamp;

use crate::backups::{BackupReason, LABEL_TABLE, remove_if_there};
use crate::connections::{check, connect, connect_to_read, copy_database, log_of};
use crate::database::commit;
use crate::locks::Alone;
use crate::migration::{format_of, migrate};
use crate::salvage::{raise_sequences, salvage};
use crate::values::{LibraryValue, unique_word};
use crate::{Db, Result, Store, StoreError};

/// A database that is deleted with this value. It holds chats, so it lies in the data folder.
pub(crate) struct Scratch {
    pub connection: Connection,
    _file: tempfile::TempPath,
}

impl Store {
    pub(crate) fn scratch_file(&self) -> PathBuf {
        self.folder.join("scratch.db")
    }

    pub(crate) fn scratch(&self, _alone: &Alone) -> Result<Scratch> {
        // Only one exists at a time, so its name is fixed, and one that a crash left is replaced.
        let path = self.scratch_file();
        remove_if_there(&path)?;
        let connection = Connection::open(&path)?;
        connection.execute_batch(
            "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF",
        )?;
        Ok(Scratch { connection, _file: tempfile::TempPath::try_from_path(path)? })
    }

    /// A sound copy of a backup in the present format, and whether it lacks anything of it.
    pub(crate) fn copy_of_backup(&self, alone: &Alone, name: &str) -> Result<(Scratch, bool)> {
        let path = self.backup_path(name)?;
        let backup = connect_to_read(&path)?;
        let mut copy = self.scratch(alone)?;
        if format_of(&backup).and_then(|_| check(&backup)) == Err(StoreError::Damaged) {
            let salvaged = salvage(&path, &mut copy.connection)?;
            return Ok((copy, salvaged.lost_anything()));
        }
        let is_empty = format_of(&backup)? == 0;
        copy_database(&backup, &mut copy.connection)?;
        copy.connection
            .execute_batch(&format!("PRAGMA journal_mode = MEMORY; DROP TABLE IF EXISTS {LABEL_TABLE}"))?;
        migrate(&mut copy.connection)?;
        Ok((copy, is_empty))
    }

    /// The present library is backed up first, so that restoring can itself be taken back.
    pub fn restore(&self, alone: &Alone, name: &str, now: Timestamp) -> Result<()> {
        let (mut restored, lacks_something) = self.copy_of_backup(alone, name)?;
        if lacks_something {
            return Err(StoreError::BackupDamaged { name: name.to_owned() });
        }
        match self.back_up(BackupReason::BeforeRestore, now, || false) {
            Err(StoreError::Damaged) => drop(self.keep_damaged_file(alone, now)?),
            other => other?,
        }
        // No id is given twice, so one that a draft or a script still holds never names something else.
        drop(self.read(|db| raise_sequences(db.0, &restored.connection)));
        commit(restored.connection.transaction()?, |db| db.hold_every_queue())?;
        self.replace_with(alone, &restored.connection)
    }

    /// Copies the database as it is, for whoever can read more of it than we can.
    pub(crate) fn keep_damaged_file(&self, _alone: &Alone, now: Timestamp) -> Result<PathBuf> {
        // Closing any handle to a file drops every lock that this process has on it, SQLite's too.
        self.close();
        let mut paths = (now..).map(|time| self.folder.join(format!("damaged-{time}.db")));
        let kept = paths.find(|path| !path.exists()).expect("the range has no end");
        for (from, to) in [(self.file(), kept.clone()), (log_of(&self.file()), log_of(&kept))] {
            if from.exists() {
                let copied =
                    fs::copy(from, &to).and_then(|_| fs::File::options().write(true).open(&to)?.sync_all());
                if let Err(error) = copied {
                    remove_if_there(&to).and_then(|()| remove_if_there(&kept))?;
                    return Err(error.into());
                }
            }
        }
        Ok(kept)
    }

    pub(crate) fn replace_with(&self, _alone: &Alone, new: &Connection) -> Result<()> {
        let db = Db(new);
        db.set_value(LibraryValue::Generation, &unique_word())?;
        if !db.is_index_of_this_version()? {
            db.outdate_index()?;
        }
        self.close();
        let overwrite = || {
            let mut connection = connect(&self.file())?;
            connection.pragma_update(None, "journal_mode", "WAL")?;
            copy_database(new, &mut connection)
        };
        match overwrite() {
            Err(StoreError::Damaged) => self.reset_file().and_then(|()| overwrite())?,
            other => other?,
        }
        remove_if_there(&self.damage_marker())?;
        self.empty_log().map(drop)
    }

    /// SQLite's way to empty, in place, a file that it cannot even open.
    fn reset_file(&self) -> Result<()> {
        let connection = Connection::open(self.file())?;
        // Reading the schema first keeps the file in WAL mode, where that is still possible.
        drop(connection.prepare("SELECT 1 FROM sqlite_schema"));
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, true)?;
        Ok(connection.execute_batch("VACUUM")?)
    }
}
