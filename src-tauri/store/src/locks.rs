//! The empty files in `locks/` by which processes take turns. The system frees a lock if its process dies.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::{Result, StoreError};

/// Long enough to outlast requests that only read, or make a write or two.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy)]
pub(crate) enum LockName<'a> {
    /// Shared by ordinary work; a restore or a salvage has it alone.
    Library,
    /// Two processes that start at once must not both create or migrate.
    Opening,
    /// Whoever holds it writes next.
    NextWriter,
    /// Held while a chat on the hidden shelf is being imported or deleted.
    Hidden,
    Backups,
    Chat(&'a str),
}

#[derive(Clone)]
pub(crate) struct Locks(PathBuf);

/// Held until it is dropped.
pub struct Lock(Option<File>);

/// Proof that nobody else, in any process, is using the library.
pub struct Alone {
    _lock: Lock,
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file is not enough while a child process that is just starting shares it.
        if let Some(file) = &self.0 {
            drop(file.unlock());
        }
    }
}

impl Locks {
    pub fn new(data_folder: &Path) -> Self {
        Self(data_folder.join("locks"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    fn open(&self, name: LockName) -> Result<File> {
        let path = self.0.join(match name {
            LockName::Library => "library",
            LockName::Opening => "opening",
            LockName::NextWriter => "next-writer",
            LockName::Hidden => "hidden",
            LockName::Backups => "backups",
            LockName::Chat(id) => id,
        });
        // A file that is only read can be locked as well, which is all that a read-only folder allows.
        Ok(File::open(&path).or_else(|_| File::options().append(true).create(true).open(&path))?)
    }

    pub fn wait_for(&self, name: LockName) -> Result<Lock> {
        let file = self.open(name)?;
        file.lock()?;
        Ok(Lock(Some(file)))
    }

    pub fn try_for(&self, name: LockName) -> Result<Option<Lock>> {
        let file = self.open(name)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock(Some(file)))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    pub fn is_held(&self, name: LockName) -> bool {
        let Ok(file) = self.open(name) else { return false };
        matches!(file.try_lock_shared().map(|()| Lock(Some(file))), Err(TryLockError::WouldBlock))
    }

    pub fn share(&self) -> Result<Lock> {
        match self.open(LockName::Library) {
            Ok(file) => Ok(file.lock_shared().map(|()| Lock(Some(file)))?),
            // Nobody can restore into a folder that takes no file.
            Err(error) if error.is_unwritable() || !self.0.exists() => Ok(Lock(None)),
            Err(error) => Err(error),
        }
    }

    /// It polls, since waiting in line would hold up a reply's own reads behind it.
    pub fn alone(&self) -> Result<Alone> {
        let give_up = Instant::now() + PATIENCE;
        while Instant::now() < give_up {
            if let Some(lock) = self.try_for(LockName::Library)? {
                return Ok(Alone { _lock: lock });
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Err(StoreError::InUse)
    }
}
