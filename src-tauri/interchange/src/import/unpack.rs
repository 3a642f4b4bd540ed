//! From folders, zips and compressed files down to UTF-8 text, within the limits on unpacking.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::barren::Barren;
use super::dispatch;
use super::files::{Files, Member};
use super::formats::{jan, recognize};
use super::origin::Origin;
use super::report::{Found, Report};
use super::zstd::ZstdFrames;
use crate::failures::{ImportError, SkipReason};
use crate::limits::{Bounds, MB, OWN_UNPACK_FACTOR, UNPACK_NEVER_BYTES, UNPACK_RATIO, ZIP_DEPTH};
use crate::own_format::write::opening;

/// Opening a file takes about as long as reading this much.
const OPENING_BYTES: usize = 4096;

/// Reads a file, folder or zip, judged by content, with one chat in memory at a time.
///
/// `sink` is not called again once it breaks, and the result is then `Ok`. Otherwise finding no chat
/// is an error that says why.
pub fn import(path: &Path, sink: &mut dyn FnMut(Found) -> ControlFlow<()>) -> Result<(), ImportError> {
    import_within(Bounds::STATED, path, sink)
}

pub fn import_within(
    bounds: Bounds,
    path: &Path,
    sink: &mut dyn FnMut(Found) -> ControlFlow<()>,
) -> Result<(), ImportError> {
    let files = Files::at(jan::messages_meant_by(path).as_deref().unwrap_or(path))?;
    let report = Report::new(sink, files.total_bytes());
    let walk = Walk { report: &report, bounds, allowance: Cell::new(0) };
    walk.read_files(&files, 0..files.total_bytes(), 0);
    report.finish()
}

struct Walk<'a, 'sink> {
    report: &'a Report<'sink>,
    bounds: Bounds,
    /// What the present file on disk may still unpack to, at all depths together.
    allowance: Cell<u64>,
}

impl Walk<'_, '_> {
    /// `share` is the part of the progress bar that these files stand for.
    fn read_files(&self, files: &Files, share: Range<u64>, depth: usize) {
        let total = files.total_bytes();
        let mut before = 0_u64;
        let mut barren = Barren::default();
        for member in files.members() {
            let start = point(&share, before, total);
            before = before.saturating_add(member.size);
            self.report.reached(start);
            if self.report.worked(OPENING_BYTES).is_err() {
                return;
            }
            if depth == 0 {
                let allowance = member.size.saturating_mul(UNPACK_RATIO);
                self.allowance.set(allowance.clamp(self.bounds.unpacked_bytes, UNPACK_NEVER_BYTES));
            }
            if !files.is_one_chosen_file() && recognize::is_upload(member) {
                continue;
            }
            let findings = self.report.findings();
            match self.read_member(files, member, start..point(&share, before, total), depth) {
                Ok(why) if self.report.findings() == findings => barren.gave_nothing(member, why),
                Ok(_) => barren.gave_something(member),
                Err(error) => self.report.failed(&member.path, error),
            }
        }
        barren.report(self.report);
    }

    /// Gives what to say of the file if nothing came of it.
    fn read_member(
        &self,
        files: &Files,
        member: &Member,
        share: Range<u64>,
        depth: usize,
    ) -> Result<SkipReason, ImportError> {
        member.read(|reader| {
            let mut magic = Vec::new();
            reader.take(4).read_to_end(&mut magic)?;
            let reader = Cursor::new(magic.clone()).chain(reader);
            if magic == b"PK\x03\x04" {
                return self.read_zip(member, reader, share, depth).map(|()| SkipReason::NotAChat);
            }
            let mut read = 0;
            let reader = Watched(reader, |count| {
                read += count as u64;
                self.report.reached(point(&share, read, member.size));
                self.report.worked(count)
            });
            let bytes: Box<dyn Read> = match magic[..] {
                [0x1F, 0x8B, ..] => Box::new(self.metered(MultiGzDecoder::new(reader))?),
                [0x28, 0xB5, 0x2F, 0xFD] => Box::new(self.metered(ZstdFrames::new(BufReader::new(reader)))?),
                _ => Box::new(reader),
            };
            let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
            dispatch::read_file(text, Origin { files, member, report: self.report }, self.bounds)
        })
    }

    fn read_zip(
        &self,
        member: &Member,
        reader: impl Read,
        share: Range<u64>,
        depth: usize,
    ) -> Result<(), ImportError> {
        if depth == ZIP_DEPTH {
            return Err(ImportError::NestedTooDeep { most: ZIP_DEPTH });
        }
        let file = match member.on_disk() {
            Some(path) => File::open(path)?,
            None => {
                // A zip is read from its end. The copy has no name, and goes when it is closed.
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut Watched(reader, |count| self.report.worked(count)), &mut copy)?;
                copy
            }
        };
        let files = Files::in_zip(file)?;
        let is_tight = files.total_bytes() > self.allowance.get();
        for member in files.members() {
            let start = if is_tight { member.first_bytes(opening().len() as u64) } else { None };
            self.spend(cost(member.size, &start.unwrap_or_default()))?;
        }
        self.read_files(&files, share, depth + 1);
        Ok(())
    }

    /// Spends the allowance on what is unpacked, as it is read.
    fn metered(&self, mut unpacked: impl Read) -> io::Result<impl Read> {
        let mut start = Vec::new();
        unpacked.by_ref().take(opening().len() as u64).read_to_end(&mut start)?;
        Ok(Watched(Cursor::new(start.clone()).chain(unpacked), move |count| {
            self.spend(cost(count as u64, &start))?;
            self.report.worked(count)
        }))
    }

    fn spend(&self, bytes: u64) -> io::Result<()> {
        let Some(left) = self.allowance.get().checked_sub(bytes) else {
            let gigabytes = UNPACK_NEVER_BYTES / MB / 1024;
            return Err(io::Error::other(ImportError::UnpacksTooLarge { times: UNPACK_RATIO, gigabytes }));
        };
        self.allowance.set(left);
        Ok(())
    }
}

/// What so many bytes take of the allowance, in a file that begins with `start`.
fn cost(bytes: u64, start: &[u8]) -> u64 {
    if start == opening().as_bytes() { bytes.div_ceil(OWN_UNPACK_FACTOR) } else { bytes }
}

/// The point that lies `part / whole` of the way through `share`.
fn point(share: &Range<u64>, part: u64, whole: u64) -> u64 {
    let length = u128::from(share.end - share.start);
    share.start + (length * u128::from(part.min(whole)) / u128::from(whole.max(1))) as u64
}

/// Tells a function of each read, and fails when that does.
struct Watched<R, F>(R, F);

impl<R: Read, F: FnMut(usize) -> io::Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1(count)?;
        Ok(count)
    }
}
