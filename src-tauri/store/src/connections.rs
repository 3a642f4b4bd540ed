//! The ways of connecting to a database file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::{Result, StoreError};

/// Our own transactions are short. This is for another program's, or a disk that has stalled.
pub(crate) const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(128);
    connection.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 16777216;
         PRAGMA synchronous = FULL",
    )?;
    Ok(connection)
}

pub(crate) fn log_of(path: &Path) -> PathBuf {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    log.into()
}

/// Writes nothing beside the file, not even the shared memory that reading a write-ahead log usually takes.
/// It takes no lock either, so it is for a file that nobody can be writing.
pub(crate) fn connect_to_read(path: &Path) -> Result<Connection> {
    const UNLOCKED: &str = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    // With its slashes escaped too, the path reaches the system as it is, even as `\\?\…` or on a network share.
    let escaped = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let has_log = log_of(path).metadata().is_ok_and(|log| log.len() > 0);
    let address = format!("file:{escaped}?{}", if has_log { UNLOCKED } else { "immutable=1" });
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(address, flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // In this mode the log's index is kept in memory.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY")?;
    Ok(connection)
}

/// Replaces all of `to`, in one transaction.
pub(crate) fn copy_database(from: &Connection, to: &mut Connection) -> Result<()> {
    let copy = rusqlite::backup::Backup::new(from, to)?;
    Ok(copy.run_to_completion(i32::MAX, Duration::from_millis(50), None)?)
}

/// Ends `work` with `GaveWay` soon after `should_stop` holds.
pub(crate) fn stoppable<T>(
    connection: &mut Connection,
    should_stop: impl FnMut() -> bool + Send + 'static,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    const STEPS_BETWEEN_CHECKS: i32 = 2_000;
    connection.progress_handler(STEPS_BETWEEN_CHECKS, Some(should_stop))?;
    let outcome = work(connection);
    connection.progress_handler(0, None::<fn() -> bool>)?;
    outcome
}

pub(crate) fn check(connection: &Connection) -> Result<()> {
    let finding: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if finding == "ok" { Ok(()) } else { Err(StoreError::Damaged) }
}
