//! Puts a model on the shelf. Its manifest says "installed" only once the file is whole and checked.

use std::cell::Cell;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use throughline_context::{LocalCause, ModelFlaw};
use throughline_local_pipe::computer::{Memory, SMALLEST_WINDOW};
use throughline_local_pipe::shelf::{Installed, Manifest, Shelf};
use throughline_local_pipe::{DownloadStage, Embedder};

use crate::Result;
use crate::chat::Model;
use crate::convert::{Conversion, Purpose};
use crate::embed;
use crate::hub::{HubFile, Repository, Source};
use crate::llama::Depth;
use crate::pipe::Gauge;

pub fn add_file(shelf: &Shelf, id: &str, path: PathBuf) -> Result<()> {
    let installed = inspect(&path).map_err(|cause| LocalCause::Unusable {
        name: path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
        cause,
    })?;
    let slot = shelf.slot(id);
    let _lock = slot.lock().map_err(unsaved)?;
    let download_bytes = installed.file_bytes;
    let installed = Some(Installed { picked: Some(path), ..installed });
    slot.record(&Manifest { id: id.into(), download_bytes, installed }).map_err(unsaved)
}

pub fn download(shelf: &Shelf, id: &str, hub: &str) -> Result<()> {
    let (name, variant) = id.split_once(':').map_or((id, None), |(name, variant)| (name, Some(variant)));
    install(shelf, id, &Repository::open(hub, name, "main")?, variant, Purpose::Chat)
}

pub fn download_embedder(shelf: &Shelf, hub: &str) -> Result<()> {
    install(shelf, Embedder::MODEL, &embed::repository(hub)?, None, Purpose::Embedding)
}

fn install(
    shelf: &Shelf,
    id: &str,
    repository: &Repository,
    variant: Option<&str>,
    purpose: Purpose,
) -> Result<()> {
    let name = repository.name.as_str();
    let source = Source::choose(&repository.files, variant)
        .map_err(|cause| LocalCause::Unusable { name: name.into(), cause })?;
    let download_bytes = total_bytes(source.files());

    let slot = shelf.slot(id);
    let lock = Cell::new(Some(slot.lock().map_err(unsaved)?));
    let parts = slot.parts();
    let part = |file: &HubFile| parts.join(file.hash());
    let present = keep_only(&parts, &source.files().map(part).collect::<Vec<_>>()).map_err(unsaved)?;
    // A conversion is about as large as its source, which is deleted only afterwards.
    let copies = if source.descriptions.is_empty() { 1 } else { 2 };
    check_room(&parts, download_bytes.saturating_mul(copies).saturating_sub(present))?;
    let mut manifest = Manifest { id: id.into(), download_bytes, installed: None };
    slot.record(&manifest).map_err(unsaved)?;

    let mut fetched = Gauge::new(id, DownloadStage::Downloading, download_bytes);
    let unusable = |cause| {
        // Keeping it would not help a second attempt.
        lock.take().and_then(|lock| slot.remove(lock).ok());
        LocalCause::Unusable { name: name.into(), cause }
    };
    // The descriptions are small, and say whether the weights are worth fetching.
    for file in &source.descriptions {
        repository.fetch(file, &part(file), &mut fetched)?;
        file.verify(&part(file), drop)?;
    }
    let described =
        |path: &str| fs::read(part(source.descriptions.iter().find(|file| file.path == path)?)).ok();
    let conversion = if source.descriptions.is_empty() {
        None
    } else {
        Some(Conversion::plan(described, purpose).map_err(unusable)?)
    };

    for file in &source.weights {
        repository.fetch(file, &part(file), &mut fetched)?;
    }
    let weight_bytes = total_bytes(source.weights.iter().copied());
    let mut verified = Gauge::new(id, DownloadStage::Verifying, weight_bytes);
    for file in &source.weights {
        file.verify(&part(file), |bytes| verified.advance(bytes))?;
    }

    let weights: Vec<_> = source.weights.iter().copied().map(part).collect();
    let gguf = match conversion {
        None => weights[0].clone(),
        Some(conversion) => {
            let gguf = parts.join("converted");
            let tensors = conversion.tensors(&weights).map_err(unusable)?;
            let mut converted =
                Gauge::new(id, DownloadStage::Converting, tensors.iter().map(|t| t.bytes()).sum());
            conversion.write(&tensors, &gguf, |bytes| converted.advance(bytes)).map_err(unsaved)?;
            gguf
        }
    };
    let installed = match purpose {
        Purpose::Chat => inspect(&gguf),
        Purpose::Embedding => embed::inspect(&gguf),
    };
    let installed = installed.map_err(unusable)?;
    fs::rename(gguf, slot.weights()).map_err(unsaved)?;
    manifest.installed = Some(installed);
    slot.record(&manifest).and_then(|()| fs::remove_dir_all(&parts)).map_err(unsaved)
}

fn inspect(file: &Path) -> Result<Installed, ModelFlaw> {
    let Model { header, reasons, .. } = Model::open(file, Depth::Vocabulary)?;
    let footprint = header.footprint();
    let window = Memory::now().window_for(footprint);
    if window < SMALLEST_WINDOW {
        return Err(ModelFlaw::WindowTooSmall { window, least: SMALLEST_WINDOW });
    }
    Ok(Installed {
        picked: None,
        file_bytes: footprint.weight_bytes,
        memory_bytes: footprint.memory_bytes(),
        licence: header.text("general.license"),
        window,
        reasons,
    })
}

fn total_bytes<'a>(files: impl Iterator<Item = &'a HubFile>) -> u64 {
    files.map(|file| file.size).fold(0, u64::saturating_add)
}

/// Drops parts of files that the hub has since replaced, and gives the size of the rest.
fn keep_only(folder: &Path, wanted: &[PathBuf]) -> io::Result<u64> {
    fs::create_dir_all(folder)?;
    let mut kept = 0;
    for part in fs::read_dir(folder)? {
        let part = part?;
        if wanted.contains(&part.path()) {
            kept += part.metadata()?.len();
        } else {
            fs::remove_file(part.path())?;
        }
    }
    Ok(kept)
}

fn check_room(folder: &Path, bytes: u64) -> Result<()> {
    /// The chats are saved on the same disk.
    const SPARE_BYTES: u64 = 200_000_000;
    let needed_bytes = bytes.saturating_add(SPARE_BYTES);
    let free_bytes = fs4::available_space(folder).map_err(unsaved)?;
    if free_bytes < needed_bytes {
        return Err(LocalCause::NoDiskSpace { needed_bytes, free_bytes });
    }
    Ok(())
}

pub fn unsaved(error: io::Error) -> LocalCause {
    match error.kind() {
        // Another process holds the slot's lock.
        io::ErrorKind::WouldBlock => LocalCause::DownloadInProgress,
        _ => LocalCause::NotSaved { detail: error.to_string() },
    }
}
