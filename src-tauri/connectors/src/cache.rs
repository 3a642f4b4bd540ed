//! Each connector's tools as last listed, so that the meter can count them without starting anything.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::launch::{Launch, digest};
use crate::tool::Listing;

#[derive(Serialize, Deserialize)]
struct Cached {
    /// That of the launch which listed them.
    key: String,
    listing: Listing,
}

pub(crate) struct Cache {
    folder: PathBuf,
    /// By connector.
    held: Mutex<HashMap<String, Cached>>,
}

impl Cache {
    pub fn new(data_dir: &Path) -> Self {
        Self { folder: data_dir.join("connectors"), held: Mutex::default() }
    }

    fn held(&self) -> MutexGuard<'_, HashMap<String, Cached>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self, connector: &str) -> PathBuf {
        self.folder.join(format!("{}.json", digest(connector)))
    }

    pub fn get(&self, launch: &Launch) -> Option<Listing> {
        let mut held = self.held();
        if held.get(&launch.name).is_none_or(|cached| cached.key != launch.key) {
            let cached: Cached =
                serde_json::from_slice(&std::fs::read(self.file(&launch.name)).ok()?).ok()?;
            if cached.key != launch.key {
                return None;
            }
            held.insert(launch.name.clone(), cached);
        }
        Some(held[&launch.name].listing.clone())
    }

    /// Says whether that changed anything.
    pub fn put(&self, launch: &Launch, listing: Listing) -> bool {
        if self.get(launch).as_ref() == Some(&listing) {
            return false;
        }
        let cached = Cached { key: launch.key.clone(), listing };
        if let Err(error) = self.write(&launch.name, &cached) {
            tracing::warn!(%error, "a connector's tools could not be kept");
        }
        self.held().insert(launch.name.clone(), cached);
        true
    }

    fn write(&self, connector: &str, cached: &Cached) -> io::Result<()> {
        std::fs::create_dir_all(&self.folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
        draft.write_all(&serde_json::to_vec(cached)?)?;
        draft.persist(self.file(connector))?;
        Ok(())
    }

    pub fn forget(&self, connector: &str) {
        self.held().remove(connector);
        std::fs::remove_file(self.file(connector)).ok();
    }
}
