//! The models folder: one folder a model, holding its manifest and whatever was downloaded for it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const MANIFEST: &str = "manifest.json";

#[derive(Debug, Clone)]
pub struct Shelf(PathBuf);

/// One model's folder, which need not exist.
#[derive(Debug)]
pub struct Slot(PathBuf);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub id: String,
    pub download_bytes: u64,
    /// Absent until the model is whole and checked.
    pub installed: Option<Installed>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Installed {
    /// The person's own file, which is used where it lies.
    pub picked: Option<PathBuf>,
    pub file_bytes: u64,
    pub memory_bytes: u64,
    pub licence: Option<String>,
    pub window: u32,
    pub reasons: bool,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.0
    }

    pub fn slot(&self, id: &str) -> Slot {
        let name = id.replace(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter), "+");
        // The suffix keeps an id such as `..` inside the shelf.
        Slot(self.0.join(format!("{name}.model")))
    }

    pub(crate) fn manifests(&self) -> Vec<Manifest> {
        let folders = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut manifests: Vec<_> = folders.filter_map(|folder| Slot(folder.path()).manifest()).collect();
        manifests.sort_by(|one, other| one.id.cmp(&other.id));
        manifests
    }

    /// The id that this file already has, or else a free one made from its name.
    pub(crate) fn id_for_file(&self, path: &Path) -> String {
        const LONGEST_NAME: usize = 60;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let first = format!("file/{}", stem.chars().take(LONGEST_NAME).collect::<String>());
        let mut id = first.clone();
        for number in 2.. {
            let taken_by = self.slot(&id).installed().map(|installed| installed.picked);
            if taken_by.is_none_or(|picked| picked.as_deref() == Some(path)) {
                break;
            }
            id = format!("{first}-{number}");
        }
        id
    }
}

impl Slot {
    pub fn weights(&self) -> PathBuf {
        self.0.join("model.gguf")
    }

    /// Holds the files of an unfinished download.
    pub fn parts(&self) -> PathBuf {
        self.0.join("parts")
    }

    pub fn partial_bytes(&self) -> u64 {
        let parts = fs::read_dir(self.parts()).into_iter().flatten().flatten();
        parts.filter_map(|part| part.metadata().ok()).map(|metadata| metadata.len()).sum()
    }

    fn manifest(&self) -> Option<Manifest> {
        serde_json::from_slice(&fs::read(self.0.join(MANIFEST)).ok()?).ok()
    }

    pub fn installed(&self) -> Option<Installed> {
        self.manifest()?.installed
    }

    /// Installed, with a file that is still as long as it was then.
    pub(crate) fn is_whole(&self) -> bool {
        self.installed().is_some_and(|installed| {
            let file = installed.picked.unwrap_or_else(|| self.weights());
            fs::metadata(file).is_ok_and(|metadata| metadata.len() == installed.file_bytes)
        })
    }

    /// Creates the folder, and keeps every other process from changing it until the file is dropped.
    /// Fails with `WouldBlock` while a download holds it.
    pub fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let lock = File::create(self.0.join("lock"))?;
        lock.try_lock()?;
        Ok(lock)
    }

    pub fn record(&self, manifest: &Manifest) -> io::Result<()> {
        let draft = self.0.join("manifest.draft");
        let mut file = File::create(&draft)?;
        file.write_all(&serde_json::to_vec_pretty(manifest)?)?;
        file.sync_all()?;
        fs::rename(draft, self.0.join(MANIFEST))
    }

    pub(crate) fn clear(&self) -> io::Result<()> {
        self.remove(self.lock()?)
    }

    pub fn remove(&self, lock: File) -> io::Result<()> {
        // Windows refuses while the weights are in use, and the model must then stay listed.
        if self.weights().exists() {
            fs::remove_file(self.weights())?;
        }
        // Some of Windows's file systems keep an open file, and so its folder.
        drop(lock);
        fs::remove_dir_all(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_id_reaches_outside_its_own_folder() {
        let data = tempfile::tempdir().unwrap();
        let shelf = Shelf::new(data.path().join("models"));
        drop(shelf.slot("a/b").lock().unwrap());
        for id in ["", ".", "..", "../..", "a", "a/b/..", "a\\b\\.."] {
            shelf.slot(id).clear().unwrap();
            assert!(shelf.slot("a/b").0.exists(), "{id}");
        }
    }
}
