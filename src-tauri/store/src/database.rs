//! The database, and transactions on it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
use throughline_context::SessionId;

use crate::connections::{connect, connect_to_read};
use crate::locks::{Alone, Lock, LockName, Locks};
use crate::{Result, StoreError};

const MOST_IDLE_CONNECTIONS: usize = 3;
/// Long work writes about this much text in one transaction, so that a message never waits long for it.
pub(crate) const STEP_BYTES: usize = 1 << 20;
pub(crate) const STEP_ROWS: usize = 2_000;

/// Each transaction has a connection to itself, so a write never holds up a read.
pub struct Store {
    pub(crate) folder: PathBuf,
    pub(crate) locks: Locks,
    idle: Mutex<Vec<Connection>>,
    pub(crate) stand_in: Option<StandIn>,
}

/// An older format, migrated in memory since the disk took no writes.
pub(crate) struct StandIn {
    pub copy: Mutex<Connection>,
    pub why: StoreError,
}

/// The database within one transaction.
pub struct Db<'a>(pub(crate) &'a Connection);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    pub(crate) fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), locks: Locks::new(folder), idle: Mutex::default(), stand_in: None }
    }

    pub(crate) fn file(&self) -> PathBuf {
        self.folder.join("throughline.db")
    }

    /// Held throughout a piece of ordinary work, so that no restore comes between its transactions.
    pub fn share(&self) -> Result<Lock> {
        self.locks.share()
    }

    /// Fails with `InUse` unless all other work ends within a few seconds.
    pub fn alone(&self) -> Result<Alone> {
        self.locks.alone()
    }

    /// None while someone else holds the chat.
    pub fn try_lock_chat(&self, id: &SessionId) -> Result<Option<Lock>> {
        // Only an id that the database knows becomes a file name.
        self.read(|db| db.session(id))?;
        self.locks.try_for(LockName::Chat(&id.0))
    }

    pub fn is_chat_locked(&self, session: &crate::Session) -> bool {
        self.locks.folder().join(&session.id.0).exists() && self.locks.is_held(LockName::Chat(&session.id.0))
    }

    /// Leaves every chat in the one file, for whoever copies that alone. It waits for nobody.
    pub fn close(&self) {
        // SQLite folds in and removes the write-ahead log when its last connection closes.
        locked(&self.idle).clear();
    }

    /// Works on a disk that is full or read-only too.
    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        if let Some(stand_in) = &self.stand_in {
            return commit(locked(&stand_in.copy).transaction()?, work);
        }
        match self.connection() {
            Err(error) if error.is_unwritable() => {
                commit(connect_to_read(&self.file())?.transaction()?, work)
            }
            connection => self.using(connection, |connection| commit(connection.transaction()?, work)),
        }
    }

    /// All of it is on disk when this returns, or none of it.
    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.with_connection(|connection| {
            // SQLite's writers poll for their turn, and would never find a gap between an import's steps.
            let next_in_line = self.locks.wait_for(LockName::NextWriter)?;
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            drop(next_in_line);
            commit(transaction, work)
        })
    }

    pub(crate) fn with_connection<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        match &self.stand_in {
            Some(stand_in) => Err(stand_in.why.clone()),
            None => self.using(self.connection(), work),
        }
    }

    fn connection(&self) -> Result<Connection> {
        let reused = locked(&self.idle).pop();
        reused.map_or_else(|| connect(&self.file()), Ok)
    }

    fn using<T>(
        &self,
        connection: Result<Connection>,
        work: impl FnOnce(&mut Connection) -> Result<T>,
    ) -> Result<T> {
        let outcome = connection.and_then(|mut connection| {
            let outcome = work(&mut connection);
            let mut idle = locked(&self.idle);
            // One that was opened while the disk was read-only would stay so.
            if idle.len() < MOST_IDLE_CONNECTIONS && !matches!(outcome, Err(StoreError::ReadOnly)) {
                idle.push(connection);
            }
            outcome
        });
        if matches!(outcome, Err(StoreError::Damaged)) {
            self.suspect();
        }
        outcome
    }

    /// Left by whatever met damage, since checking the whole file at every start would be slow.
    pub(crate) fn damage_marker(&self) -> PathBuf {
        self.locks.folder().join("suspect")
    }

    pub(crate) fn suspect(&self) {
        drop(File::create(self.damage_marker()));
    }

    pub fn is_suspect(&self) -> bool {
        self.damage_marker().exists()
    }
}

pub(crate) fn commit<T>(transaction: Transaction, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
    let value = work(&Db(&transaction))?;
    transaction.commit()?;
    Ok(value)
}

impl Db<'_> {
    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    pub(crate) fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.run(sql, params)?;
        Ok(self.0.last_insert_rowid())
    }

    pub(crate) fn exists(&self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.0.prepare_cached(sql)?.exists(params)?)
    }

    pub(crate) fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }
}
