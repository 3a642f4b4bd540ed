//! How the app learns that another process has written to the same data folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// The database's own files also change with every saved word of a reply, so a commit that matters touches this.
pub struct Signal(PathBuf);

impl Signal {
    pub fn new(data_dir: &Path) -> Self {
        Self(data_dir.join("locks").join("changed"))
    }

    pub fn send(&self) {
        let file = std::fs::File::options().write(true).create(true).truncate(false).open(&self.0);
        if let Err(error) = file.and_then(|mut file| file.write_all(b".")) {
            tracing::warn!("cannot tell other processes of a change: {error}");
        }
    }

    /// Until the result is dropped.
    pub fn listen(&self, heard: impl Fn() + Send + 'static) -> notify::Result<RecommendedWatcher> {
        if !self.0.exists() {
            self.send();
        }
        let mut watcher = notify::recommended_watcher(move |change: notify::Result<notify::Event>| {
            if change.is_ok_and(|change| !change.kind.is_access()) {
                heard();
            }
        })?;
        watcher.watch(&self.0, RecursiveMode::NonRecursive)?;
        Ok(watcher)
    }
}
