//! The container of Office's binary formats, and the numbers in its streams.

use std::io::{Cursor, Read, Write};

use cfb::CompoundFile;

use crate::attachment::error::{DAMAGED, Result};
use crate::limits::ATTACHMENT_BYTES;

pub struct Compound<'a>(CompoundFile<Cursor<&'a [u8]>>);

impl<'a> Compound<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        CompoundFile::open(Cursor::new(bytes)).map(Self).map_err(|_| DAMAGED)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.is_stream(name)
    }

    pub fn stream(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let stream = self.0.open_stream(name).map_err(|_| DAMAGED)?;
        stream.take(ATTACHMENT_BYTES).read_to_end(&mut bytes).map_err(|_| DAMAGED)?;
        Ok(bytes)
    }
}

pub fn pack(streams: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new()))?;
    for (name, bytes) in streams {
        let mut stream = file.create_stream(name)?;
        stream.write_all(bytes)?;
        stream.flush()?;
    }
    file.flush()?;
    Ok(file.into_inner().into_inner())
}

/// Little-endian numbers. Whatever lies past the end reads as zero, or as nothing.
pub trait Bytes {
    fn part(&self, at: usize, length: usize) -> &[u8];

    fn number(&self, at: usize, length: usize) -> usize {
        self.part(at, length).iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }

    fn u8(&self, at: usize) -> usize {
        self.number(at, 1)
    }

    fn u16(&self, at: usize) -> usize {
        self.number(at, 2)
    }

    fn u32(&self, at: usize) -> usize {
        self.number(at, 4)
    }

    fn rest(&self, at: usize) -> &[u8] {
        self.part(at, usize::MAX)
    }

    /// Up to `units` of UTF-16, as far as a zero.
    fn wide_text(&self, at: usize, units: usize) -> String {
        let units = self.part(at, units.saturating_mul(2)).chunks_exact(2).map(|unit| unit.u16(0) as u16);
        String::from_utf16_lossy(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>())
    }
}

impl Bytes for [u8] {
    fn part(&self, at: usize, length: usize) -> &[u8] {
        let rest = self.get(at..).unwrap_or_default();
        &rest[..length.min(rest.len())]
    }
}
