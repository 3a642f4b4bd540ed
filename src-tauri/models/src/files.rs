//! Small files that the app and the command line both rewrite.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);

/// Held from reading a file to writing it back, until it is dropped or the process ends.
pub(crate) fn lock(file: &Path) -> io::Result<File> {
    let lock = File::options().create(true).write(true).truncate(false).open(file.with_extension("lock"))?;
    lock.lock()?;
    Ok(lock)
}

#[derive(PartialEq)]
pub(crate) enum Durability {
    SurvivesPowerCut,
    Disposable,
}

/// A reader sees the old content or the new, never a part.
pub(crate) fn replace(file: &Path, content: &[u8], durability: Durability) -> io::Result<()> {
    // A link stays a link.
    let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let mut draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(content)?;
    if durability == Durability::SurvivesPowerCut {
        draft.as_file().sync_all()?;
    }
    // Windows refuses while any program reads the old file, as our other process or a virus scanner does for a moment.
    let give_up = Instant::now() + PATIENCE;
    while let Err(failed) = draft.persist(&file) {
        if !cfg!(windows) || Instant::now() > give_up {
            return Err(failed.error);
        }
        draft = failed.file;
        std::thread::sleep(PATIENCE / 100);
    }
    Ok(())
}
