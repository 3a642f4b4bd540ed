//! What every part stands on: the store with its change feed, claims, running work, and asking a model.

pub mod asking;
pub mod claims;
pub mod clock;
pub mod costs;
pub mod events;
pub mod locked;
pub mod logging;
pub mod long_paths;
pub mod meaning;
mod neighbours;
pub mod pictures;
pub mod reminder;
pub mod storage;
pub mod tasks;
pub mod work;
