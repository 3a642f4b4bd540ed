//! Windows opens no path over 260 characters unless it is written as `\\?\…`. The standard library sees to that for
//! its own calls, but SQLite, llama.cpp and `tempfile` do not.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf, Prefix};

/// What lies deepest in the data folder, a part of a model's download, adds some 170.
const LONGEST_PLAIN: usize = 80;

/// The same folder. People are shown these paths, so a short one stays as it is.
pub fn fit_for_long_names(folder: &Path) -> PathBuf {
    let Ok(whole) = std::path::absolute(folder) else { return folder.into() };
    let is_on_a_drive = matches!(whole.components().next(), Some(Component::Prefix(it)) if matches!(it.kind(), Prefix::Disk(_)));
    if !is_on_a_drive || whole.as_os_str().len() <= LONGEST_PLAIN {
        return folder.into();
    }
    let mut verbatim = OsString::from(r"\\?\");
    verbatim.push(whole);
    verbatim.into()
}
