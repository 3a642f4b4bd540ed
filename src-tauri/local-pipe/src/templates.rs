//! Whether a model has tools, read from the chat template in its GGUF file without starting a child.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use crate::CallFormat;

const KEY: &[u8] = b"tokenizer.chat_template";
/// Fifty times the longest template in use.
const LONGEST_TEXT: u64 = 1 << 20;
// GGUF's kinds of value.
const STRING: u32 = 8;
const ARRAY: u32 = 9;

/// A template lies behind megabytes of vocabulary, so each version of a file is read once.
#[derive(Clone, Default)]
pub(crate) struct Templates(Arc<Mutex<HashMap<(PathBuf, SystemTime), bool>>>);

impl Templates {
    pub fn has_tools(&self, file: &Path) -> io::Result<bool> {
        let version = (file.to_owned(), file.metadata()?.modified()?);
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(has_tools) = known.get(&version) {
            return Ok(*has_tools);
        }
        let template = Metadata(BufReader::new(File::open(file)?)).chat_template()?;
        let has_tools = CallFormat::of(&template).is_some();
        known.insert(version, has_tools);
        Ok(has_tools)
    }
}

struct Metadata<R>(BufReader<R>);

impl<R: Read + Seek> Metadata<R> {
    fn chat_template(&mut self) -> io::Result<String> {
        if self.bytes()? != *b"GGUF" {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let _version_and_tensor_count: [u8; 12] = self.bytes()?;
        for _ in 0..self.length()? {
            let (key, kind) = (self.text()?, self.kind()?);
            match kind {
                STRING if key == KEY => return Ok(String::from_utf8_lossy(&self.text()?).into_owned()),
                ARRAY => {
                    let (kind, count) = (self.kind()?, self.length()?);
                    self.skip_values(kind, count)?;
                }
                _ => self.skip_values(kind, 1)?,
            }
        }
        Ok(String::new())
    }

    fn skip_values(&mut self, kind: u32, count: u64) -> io::Result<()> {
        let width = match kind {
            0 | 1 | 7 => 1,
            2 | 3 => 2,
            4..=6 => 4,
            10..=12 => 8,
            STRING => {
                for _ in 0..count {
                    let length = self.length()?;
                    self.skip(length)?;
                }
                return Ok(());
            }
            _ => return Err(io::ErrorKind::InvalidData.into()),
        };
        self.skip(count.saturating_mul(width))
    }

    fn skip(&mut self, bytes: u64) -> io::Result<()> {
        self.0.seek_relative(bytes.try_into().map_err(io::Error::other)?)
    }

    fn text(&mut self) -> io::Result<Vec<u8>> {
        let length = self.length()?;
        if length > LONGEST_TEXT {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut text = vec![0; length as usize];
        self.0.read_exact(&mut text)?;
        Ok(text)
    }

    fn kind(&mut self) -> io::Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn length(&mut self) -> io::Result<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
