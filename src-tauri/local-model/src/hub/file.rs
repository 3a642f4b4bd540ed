//! A file as the hub lists it, and the check of a copy against that listing.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;
use sha1::Sha1;
use sha2::{Digest, Sha256};
use throughline_context::LocalCause;

use crate::Result;
use crate::install::unsaved;

#[derive(Debug, Default, Deserialize)]
pub struct HubFile {
    pub path: String,
    pub size: u64,
    /// Git's SHA-1 of the blob, which for a large file is only a pointer.
    oid: String,
    lfs: Option<LargeFile>,
}

#[derive(Debug, Deserialize)]
struct LargeFile {
    /// SHA-256 of the content.
    oid: String,
}

impl HubFile {
    /// Safe as a file name, whatever the hub sent.
    pub fn hash(&self) -> String {
        let oid = self.lfs.as_ref().map_or(&self.oid, |large| &large.oid);
        oid.replace(|digit: char| !digit.is_ascii_hexdigit(), "_")
    }

    /// A copy that fails is deleted, so that the next attempt fetches it afresh.
    pub fn verify(&self, copy: &Path, progress: impl FnMut(usize)) -> Result<()> {
        let hash = match self.lfs {
            Some(_) => digest(Sha256::new(), copy, progress),
            None => digest(Sha1::new_with_prefix(format!("blob {}\0", self.size)), copy, progress),
        };
        if hash.map_err(unsaved)? == self.hash() {
            return Ok(());
        }
        fs::remove_file(copy).map_err(unsaved)?;
        Err(LocalCause::WrongChecksum { file: self.path.clone() })
    }
}

fn digest(mut hasher: impl Digest, file: &Path, mut progress: impl FnMut(usize)) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 20, File::open(file)?);
    while let block @ [_, ..] = reader.fill_buf()? {
        let length = block.len();
        hasher.update(block);
        reader.consume(length);
        progress(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(test)]
impl HubFile {
    pub fn listed(path: &str, size: u64) -> Self {
        Self { path: path.into(), size, ..Self::default() }
    }
}
