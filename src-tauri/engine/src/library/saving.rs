//! Saving a file where the person chose.

use std::fs::File;
use std::path::Path;

use crate::api::{Cause, Failure, Result};
use crate::ground::long_paths::fit_for_long_names;

/// With no path, of standard output.
pub fn unwritable(path: Option<&Path>, error: &std::io::Error) -> Failure {
    Cause::Unwritable { path: path.map(|path| path.display().to_string()), detail: error.to_string() }.into()
}

/// A failure leaves any earlier file of that name as it was.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let unwritable = |error| unwritable(Some(path), &error);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = fit_for_long_names(folder);
    let mut unfinished = tempfile::NamedTempFile::new_in(&folder).map_err(unwritable)?;
    write(unfinished.as_file_mut())?;
    unfinished.as_file().sync_all().map_err(unwritable)?;
    unfinished
        .persist(folder.join(path.file_name().unwrap_or_default()))
        .map(drop)
        .map_err(|failed| unwritable(failed.error))
}
