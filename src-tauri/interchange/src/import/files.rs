//! The files of a folder or a zip, behind one face. A zip's paths are labels and never reach the disk.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::failures::ImportError;

pub struct Member {
    /// Its path within the folder or zip, with `/` between the parts.
    pub path: String,
    pub size: u64,
    location: Location,
}

enum Location {
    Disk(PathBuf),
    Zip(ZipArchive<SharedFile>, usize),
}

pub struct Files {
    /// In order of path.
    members: Vec<Member>,
    /// Where one file was chosen: its folder, listed only if a reader asks for a neighbour.
    around: Option<(PathBuf, OnceCell<Box<Files>>)>,
    /// Indices of `members` in order of file name.
    by_name: OnceCell<Vec<usize>>,
}

impl Files {
    pub fn at(path: &Path) -> Result<Self, ImportError> {
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            path.read_dir()?;
            return Ok(Self::in_folder(path, |_| true));
        }
        if !metadata.is_file() {
            return Err(ImportError::NotAFileOrFolder);
        }
        let path = std::path::absolute(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let around = path.parent().map(|folder| (folder.to_owned(), OnceCell::new()));
        let member = Member { path: name, size: metadata.len(), location: Location::Disk(path) };
        Ok(Self { around, ..Self::new(vec![member]) })
    }

    pub fn in_zip(file: File) -> Result<Self, ImportError> {
        let archive = ZipArchive::new(SharedFile { file: Rc::new(file), position: 0 })?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            if entry.is_file() {
                members.push(Member {
                    path,
                    size: entry.size(),
                    location: Location::Zip(archive.clone(), index),
                });
            }
        }
        Ok(Self::new(members))
    }

    fn in_folder(folder: &Path, enters: impl Fn(&str) -> bool) -> Self {
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        let entries = entries.filter_entry(|entry| {
            !entry.file_type().is_dir() || enters(&entry.file_name().to_string_lossy())
        });
        let members = entries.filter_map(|entry| {
            // What cannot be listed stays a member, so that failing to open it is reported.
            let (path, size) = match entry {
                Ok(entry) => {
                    let size = entry.path().metadata().ok().filter(|metadata| metadata.is_file())?.len();
                    (entry.into_path(), size)
                }
                Err(error) => (error.path()?.to_owned(), 0),
            };
            let parts: Vec<_> =
                path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy()).collect();
            Some(Member { path: parts.join("/"), size, location: Location::Disk(path) })
        });
        Self::new(members.collect())
    }

    fn new(mut members: Vec<Member>) -> Self {
        members.sort_by(|left, right| left.path.cmp(&right.path));
        Self { members, around: None, by_name: OnceCell::new() }
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn total_bytes(&self) -> u64 {
        self.members.iter().fold(0, |total, member| total.saturating_add(member.size))
    }

    pub fn is_one_chosen_file(&self) -> bool {
        self.around.is_some()
    }

    /// The other files in the folder of `member` whose paths from there begin with `prefix`.
    pub fn beside<'a>(
        &'a self,
        member: &'a Member,
        prefix: &str,
    ) -> impl Iterator<Item = &'a Member> + use<'a> {
        let start = format!("{}{prefix}", &member.path[..member.path.len() - member.name().len()]);
        let members = &self.with_neighbours().members;
        members[members.partition_point(|other| other.path < start)..]
            .iter()
            .take_while(move |other| other.path.starts_with(&start))
            .filter(|other| other.path != member.path)
    }

    /// The file named `id`, perhaps with more after it: `file-1a2b.dat`, `file-1a2b-photo.png`.
    pub fn named_after(&self, id: &str) -> Option<&Member> {
        let Self { members, by_name, .. } = self.with_neighbours();
        let by_name = by_name.get_or_init(|| {
            let mut indices: Vec<usize> = (0..members.len()).collect();
            indices.sort_by_key(|&index| members[index].name());
            indices
        });
        by_name[by_name.partition_point(|&index| members[index].name() < id)..]
            .iter()
            .map_while(|&index| Some((&members[index], members[index].name().strip_prefix(id)?)))
            .find(|(_, rest)| !rest.starts_with(char::is_alphanumeric))
            .map(|(member, _)| member)
    }

    fn with_neighbours(&self) -> &Self {
        // The folder may be Downloads, so only the subfolders in which ChatGPT keeps images are entered.
        let holds_images = |name: &str| name == "dalle-generations" || name.starts_with("user-");
        self.around.as_ref().map_or(self, |(folder, files)| {
            files.get_or_init(|| Box::new(Self::in_folder(folder, holds_images)))
        })
    }
}

impl Member {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.location {
            Location::Disk(path) => Some(path),
            Location::Zip(..) => None,
        }
    }

    pub fn read<T>(
        &self,
        take: impl FnOnce(&mut dyn Read) -> Result<T, ImportError>,
    ) -> Result<T, ImportError> {
        match &self.location {
            Location::Disk(path) => take(&mut File::open(path)?),
            // Limits are checked on stated sizes, so a member is held to its own. One byte more
            // lets the reader reach the end, where it compares the checksum.
            Location::Zip(archive, index) => {
                take(&mut archive.clone().by_index(*index)?.take(self.size.saturating_add(1)))
            }
        }
    }

    /// `None` where it is larger than `limit` or cannot be read.
    pub fn bytes(&self, limit: u64) -> Option<Vec<u8>> {
        if self.size > limit {
            return None;
        }
        self.first_bytes(limit + 1)
    }

    pub fn first_bytes(&self, count: u64) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read(|reader| Ok(reader.take(count).read_to_end(&mut bytes)?)).ok()?;
        Some(bytes)
    }
}

impl From<ZipError> for ImportError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::LockedZip,
            error => Self::DamagedZip { detail: error.to_string() },
        }
    }
}

/// An open file with a position of its own, so that an image can be read in the middle of a chat.
#[derive(Clone)]
struct SharedFile {
    file: Rc<File>,
    position: u64,
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.position))?;
        self.position = file.seek(target)?;
        Ok(self.position)
    }
}
