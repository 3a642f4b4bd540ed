//! Whole copies of the database, in `backups/`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use throughline_context::{SessionId, Timestamp};
use ts_rs::TS;

use crate::columns::{Json, Name};
use crate::connections::{check, connect_to_read, stoppable};
use crate::locks::LockName;
use crate::migration::{FORMAT, format_of};
use crate::{Db, Result, Store, StoreError};

const KEPT: usize = 5;
const DAY: Timestamp = 24 * 60 * 60 * 1000;
/// The one table that a backup has and a library has not. It holds the reason.
pub(crate) const LABEL_TABLE: &str = "backup";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BackupReason {
    Daily,
    /// By the person.
    Asked,
    BeforeRestore,
    /// Before a migration.
    BeforeUpdate,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Backup {
    pub name: String,
    pub created_at: Timestamp,
    pub bytes: u64,
    pub reason: BackupReason,
}

fn reason_for(path: &Path) -> Result<BackupReason> {
    let sql = format!("SELECT reason FROM {LABEL_TABLE}");
    Ok(connect_to_read(path)?.query_row(&sql, [], |row| row.get::<_, Name<_>>(0))?.0)
}

pub(crate) fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

impl Store {
    fn backups_folder(&self) -> PathBuf {
        self.folder.join("backups")
    }

    /// Newest first.
    pub fn backups(&self) -> Result<Vec<Backup>> {
        let files = match fs::read_dir(self.backups_folder()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            files => files?,
        };
        let mut backups = Vec::new();
        for file in files {
            let file = file?;
            let name = file.file_name().to_string_lossy().into_owned();
            let time = name.strip_prefix("throughline-").and_then(|rest| rest.strip_suffix(".db"));
            // Another process may be deleting it.
            if let (Some(Ok(created_at)), Ok(metadata)) = (time.map(str::parse), file.metadata()) {
                let reason = reason_for(&file.path()).unwrap_or(BackupReason::Daily);
                backups.push(Backup { name, created_at, bytes: metadata.len(), reason });
            }
        }
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.created_at));
        Ok(backups)
    }

    /// An empty database is not backed up, so that it never pushes out a backup that holds something.
    /// Only daily backups are ever pushed out, and only by one that has been checked.
    pub fn back_up_daily(
        &self,
        now: Timestamp,
        should_stop: impl FnMut() -> bool + Send + 'static,
    ) -> Result<()> {
        let is_recent = |backup: &Backup| backup.created_at.abs_diff(now) < DAY as u64;
        if self.backups()?.iter().any(is_recent) || !self.read(|db| db.exists("SELECT 1 FROM entries", []))? {
            return Ok(());
        }
        self.back_up(BackupReason::Daily, now, should_stop)?;
        let mut daily = self.backups()?;
        daily.retain(|backup| backup.reason == BackupReason::Daily);
        // The last copy before any damage may be the only one of those chats.
        let last_before = |damaged: Timestamp| daily.iter().find(|backup| backup.created_at <= damaged);
        let precious: Vec<&Backup> = self.times_of_damage()?.into_iter().filter_map(last_before).collect();
        // Either the clock is wrong now or it was then, so neither side may push out the other.
        let (future, past) = daily.split_at(daily.partition_point(|backup| backup.created_at > now));
        for backup in future.iter().skip(KEPT).chain(past.iter().skip(KEPT)) {
            if !precious.contains(&backup) {
                remove_if_there(&self.backups_folder().join(&backup.name))?;
            }
        }
        Ok(())
    }

    /// Fails with `Damaged`, and leaves no file, unless the copy passes a full check.
    pub fn back_up(
        &self,
        reason: BackupReason,
        now: Timestamp,
        mut should_stop: impl FnMut() -> bool + Send + 'static,
    ) -> Result<()> {
        let _backups = self.locks.wait_for(LockName::Backups)?;
        fs::create_dir_all(self.backups_folder())?;
        self.delete_unfinished_backup()?;
        let unfinished = self.backups_folder().join("unfinished");
        let copied = self.with_connection(|connection| {
            if should_stop() {
                return Err(StoreError::GaveWay);
            }
            stoppable(connection, should_stop, |db| {
                Ok(db.execute("VACUUM INTO ?1", [unfinished.to_string_lossy()])?)
            })?;
            let copy = Connection::open(&unfinished)?;
            copy.execute_batch("PRAGMA journal_mode = OFF")?;
            if format_of(&copy)? == FORMAT {
                copy.execute_batch("PRAGMA foreign_keys = ON")?;
                Db(&copy).scrub_temporary_chats()?;
            }
            copy.execute(&format!("CREATE TABLE {LABEL_TABLE} AS SELECT ?1 AS reason"), [Name(reason)])?;
            check(&copy)
        });
        if let Err(error) = copied {
            self.delete_unfinished_backup()?;
            return Err(error);
        }
        fs::File::options().write(true).open(&unfinished)?.sync_all()?;
        let mut names = (now..).map(|time| self.backups_folder().join(format!("throughline-{time}.db")));
        fs::rename(&unfinished, names.find(|path| !path.exists()).expect("the range has no end"))?;
        // The new name must be on disk before anything is overwritten or deleted in reliance on it.
        #[cfg(unix)]
        fs::File::open(self.backups_folder())?.sync_all()?;
        Ok(())
    }

    fn delete_unfinished_backup(&self) -> Result<()> {
        remove_if_there(&self.backups_folder().join("unfinished"))
    }

    pub fn delete_backups(&self, names: &[String]) -> Result<()> {
        for name in names {
            fs::remove_file(self.backup_path(name)?)?;
        }
        Ok(())
    }

    /// Waits for a backup that is being made, which may hold them too.
    pub fn backups_holding(&self, sessions: &[SessionId]) -> Result<Vec<String>> {
        let _backups = self.locks.wait_for(LockName::Backups)?;
        self.delete_unfinished_backup()?;
        let holds_one = |name: &str| -> Result<bool> {
            let sql = "SELECT EXISTS (SELECT 1 FROM sessions WHERE id IN (SELECT value FROM json_each(?1)))";
            Ok(connect_to_read(&self.backups_folder().join(name))?.query_row(
                sql,
                [Json(sessions)],
                |row| row.get(0),
            )?)
        };
        let names = self.backups()?.into_iter().map(|backup| backup.name);
        // One that cannot be read may still hold the text.
        Ok(names.filter(|name| holds_one(name).unwrap_or(true)).collect())
    }

    /// Only a listed name becomes a path.
    pub(crate) fn backup_path(&self, name: &str) -> Result<PathBuf> {
        if !self.backups()?.iter().any(|backup| backup.name == name) {
            return Err(StoreError::NoSuchBackup { name: name.to_owned() });
        }
        Ok(self.backups_folder().join(name))
    }

    /// When each damaged database that still lies beside this one was copied.
    fn times_of_damage(&self) -> Result<Vec<Timestamp>> {
        let time = |name: &str| name.strip_prefix("damaged-")?.strip_suffix(".db")?.parse().ok();
        Ok(fs::read_dir(&self.folder)?.filter_map(|file| time(file.ok()?.file_name().to_str()?)).collect())
    }
}
