//! What has been learned of each server and model, kept in `models.json`. All of it can be learned again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use throughline_context::{Calibration, Concession};
use throughline_providers::{Facts, ListedModel};

use crate::files::{self, Durability};

pub(crate) const DAY: Duration = Duration::from_hours(24);
/// Providers now and then refuse in error, and a refusal is cheap to meet again.
pub(crate) const REFUSAL_LASTS: Duration = DAY;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ServerNotes {
    /// The notes are void once the provider's name stands for something else.
    address: String,
    /// The id of the service that it proved to be.
    pub service: Option<String>,
    pub listed: Vec<ListedModel>,
    /// The ids that were typed on connecting, and answered.
    pub typed: BTreeSet<String>,
    pub no_count: Expiry,
    pub models: BTreeMap<String, ModelNotes>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ModelNotes {
    pub facts: Facts,
    /// While it lasts, the facts are recent enough.
    pub fresh: Expiry,
    /// While it lasts, the server is not asked, because it did not answer.
    pub unanswered: Expiry,
    pub calibration: Calibration,
    pub window_limit: Option<Limit>,
    pub output_limit: Option<Limit>,
    pub no_tools: Expiry,
    pub no_vision: Expiry,
    /// While it lasts, low usage is no sign of a cut.
    pub undercounts: Expiry,
    pub has_reasoned: bool,
    /// While it lasts, a summary or title gets more room to think.
    pub thinks_long: Expiry,
    /// Its last whole reply began with a thought that had no opening tag.
    pub thinks_unmarked: bool,
    pub concessions: BTreeMap<Concession, Expiry>,
    pub tokens_per_minute: Passing,
    pub most_pictures: Passing,
    pub most_picture_bytes: Passing,
    pub longest_picture_side: Passing,
    /// The last few, in tokens a second.
    pub reading_speeds: Vec<f64>,
}

/// Seconds since the Unix epoch. The default is long past.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expiry(u64);

impl Expiry {
    pub fn after(duration: Duration) -> Self {
        Self((SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + duration).as_secs())
    }

    pub fn lasts(self) -> bool {
        self.0 > Self::after(Duration::ZERO).0
    }
}

/// A figure that a refusal taught.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Passing(u32, Expiry);

impl Passing {
    pub fn new(figure: u32) -> Self {
        Self(figure, Expiry::after(REFUSAL_LASTS))
    }

    pub fn get(self) -> Option<u32> {
        self.1.lasts().then_some(self.0)
    }
}

/// The figures that a limit lowers. It is void once either changes.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Basis {
    pub overridden: Option<u32>,
    pub stated: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limit {
    pub tokens: u32,
    pub basis: Basis,
    pub expiry: Expiry,
}

impl Limit {
    pub fn under(self, basis: Basis) -> Option<u32> {
        if self.basis == basis && self.expiry.lasts() { Some(self.tokens) } else { None }
    }
}

/// Which server a note is about.
#[derive(Clone)]
pub(crate) struct Server {
    pub provider: String,
    pub address: String,
}

#[derive(Default)]
struct Loaded {
    /// Tells when another process has written the file.
    stamp: Option<(SystemTime, u64)>,
    servers: BTreeMap<String, Arc<ServerNotes>>,
}

pub(crate) struct Notes {
    path: PathBuf,
    loaded: Mutex<Loaded>,
}

impl Notes {
    pub fn new(data_dir: &Path) -> Self {
        Self { path: data_dir.join("models.json"), loaded: Mutex::default() }
    }

    pub fn of(&self, server: &Server) -> Arc<ServerNotes> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if loaded.stamp != self.stamp() {
            self.read_into(&mut loaded);
        }
        loaded
            .servers
            .get(&server.provider)
            .filter(|notes| notes.address == server.address)
            .cloned()
            .unwrap_or_default()
    }

    pub fn update(&self, server: &Server, change: impl FnOnce(&mut ServerNotes)) {
        self.rewrite(|servers| {
            let notes = Arc::make_mut(servers.entry(server.provider.clone()).or_default());
            if notes.address != server.address {
                *notes = ServerNotes { address: server.address.clone(), ..ServerNotes::default() };
            }
            change(notes);
        });
    }

    pub fn update_model(&self, server: &Server, id: &str, change: impl FnOnce(&mut ModelNotes)) {
        self.update(server, |notes| change(notes.models.entry(id.to_owned()).or_default()));
    }

    pub fn forget(&self, provider: &str) {
        self.rewrite(|servers| drop(servers.remove(provider)));
    }

    /// Where the file cannot be written, the change still holds in this process.
    fn rewrite(&self, change: impl FnOnce(&mut BTreeMap<String, Arc<ServerNotes>>)) {
        let lock = files::lock(&self.path);
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if lock.is_ok() {
            // A clock may be too coarse to show two writes in quick succession.
            self.read_into(&mut loaded);
        }
        let before = loaded.servers.clone();
        change(&mut loaded.servers);
        if loaded.servers == before {
            return;
        }
        let content = serde_json::to_vec(&loaded.servers).map_err(std::io::Error::from);
        match content.and_then(|content| files::replace(&self.path, &content, Durability::Disposable)) {
            Ok(()) => loaded.stamp = self.stamp(),
            Err(error) => tracing::warn!(%error, "what is known of the models could not be saved"),
        }
    }

    fn stamp(&self) -> Option<(SystemTime, u64)> {
        let metadata = self.path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn read_into(&self, loaded: &mut Loaded) {
        loaded.stamp = self.stamp();
        if let Ok(servers) = serde_json::from_slice(&std::fs::read(&self.path).unwrap_or_default()) {
            loaded.servers = servers;
        }
    }
}
