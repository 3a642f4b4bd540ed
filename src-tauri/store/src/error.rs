use rusqlite::ErrorCode;
use serde::{Deserialize, Serialize};
use throughline_context::{EntryId, SessionId};
use ts_rs::TS;

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum StoreError {
    #[error("There is no chat with the id {id}.")]
    NoSuchChat { id: SessionId },
    #[error("There is no message with the id {} in this chat.", id.0)]
    NoSuchMessage { id: EntryId },
    #[error("There is no such attached file.")]
    NoSuchFile,
    #[error("There is no backup named {name}.")]
    NoSuchBackup { name: String },
    #[error("This chat was changed from somewhere else at the same moment. Try again.")]
    LeafMoved,
    #[error(
        "These chats were saved by a newer Throughline (format {found}; this one reads up to {known}). \
         Update Throughline to open them. Nothing was changed."
    )]
    TooNew { found: usize, known: usize },
    #[error("The disk is full. Free some space and try again. What was already saved is safe.")]
    DiskFull,
    #[error(
        "Throughline may not write to its data folder. Check the permissions of that folder and of its files."
    )]
    ReadOnly,
    #[error("Another program is keeping the chats busy. Try again in a moment.")]
    Busy,
    #[error("A reply, an import or other work is still running. Wait for it to end, or stop it.")]
    InUse,
    #[error("The work gave way to something more urgent.")]
    GaveWay,
    #[error("Part of the database is damaged. It is repaired as soon as no reply or import is running.")]
    Damaged,
    #[error("The backup {name} is damaged. Nothing was changed.")]
    BackupDamaged { name: String },
    #[error("The chats could not be read or saved: {detail}.")]
    Other { detail: String },
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error,
        };
        if let FromSqlConversionFailure(..)
        | IntegralValueOutOfRange(..)
        | InvalidColumnType(..)
        | Utf8Error(..) = error
        {
            return Self::Damaged;
        }
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => Self::ReadOnly,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::OperationInterrupted) => Self::GaveWay,
            // SQLite sizes its shared-memory file by writing to it, which a full disk refuses.
            _ if error.sqlite_extended_error_code() == Some(rusqlite::ffi::SQLITE_IOERR_SHMSIZE) => {
                Self::DiskFull
            }
            _ => Self::Other { detail: error.to_string() },
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind;
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other { detail: error.to_string() },
        }
    }
}

impl From<rusqlite_migration::Error> for StoreError {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Self::Other { detail: other.to_string() },
        }
    }
}

impl StoreError {
    /// The disk takes no writes, though it may still be read.
    pub fn is_unwritable(&self) -> bool {
        matches!(self, Self::DiskFull | Self::ReadOnly)
    }
}
