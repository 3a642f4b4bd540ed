//! Rows that SQLite cannot reach, because a page above them is lost: the file's first, or one within a table.
//! Its own recovery extension is not in the library that we link, so this reads the format itself:
//! <https://sqlite.org/fileformat2.html>.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use rusqlite::types::Value;

use crate::Result;

/// SQLite's default, which we never change.
const PAGE: usize = 4_096;
const TABLE_INTERIOR: u8 = 5;
const TABLE_LEAF: u8 = 13;
/// The file's header takes the start of the first page.
const HEADER: usize = 100;

pub(crate) struct Pages {
    file: File,
    count: u32,
}

/// A row's id, and its columns. The column that is the id is null.
pub(crate) type StrayRow = (i64, Vec<Value>);

fn number(bytes: &[u8], at: usize, length: usize) -> Option<u32> {
    Some(bytes.get(at..at + length)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
}

fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Option<&'a [u8]> {
    bytes.split_off(..length)
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | u64::from(byte & 0x7F);
        if byte < 0x80 {
            return Some(value);
        }
    }
    Some(value << 8 | u64::from(*bytes.split_off_first()?))
}

/// Where each cell of a table's page starts. `start` is where its header does.
fn cells(page: &[u8], start: usize) -> impl Iterator<Item = usize> {
    let pointers = start + if page[start] == TABLE_INTERIOR { 12 } else { 8 };
    let count = number(page, start + 3, 2).unwrap_or(0) as usize;
    (0..count).map_while(move |cell| Some(number(page, pointers + cell * 2, 2)? as usize))
}

fn columns(record: &[u8]) -> Option<Vec<Value>> {
    let mut types = record;
    let header = varint(&mut types)? as usize;
    let (mut types, mut body) = (record.get(record.len() - types.len()..header)?, record.get(header..)?);
    let mut values = Vec::new();
    while !types.is_empty() {
        values.push(match varint(&mut types)? as usize {
            0 => Value::Null,
            kind @ 1..=6 => {
                let bytes = take(&mut body, [1, 2, 3, 4, 6, 8][kind - 1])?;
                Value::Integer(
                    bytes[1..]
                        .iter()
                        .fold(i64::from(bytes[0] as i8), |sum, &byte| sum << 8 | i64::from(byte)),
                )
            }
            7 => Value::Real(f64::from_be_bytes(take(&mut body, 8)?.try_into().ok()?)),
            kind @ (8 | 9) => Value::Integer(kind as i64 - 8),
            10 | 11 => return None,
            kind if kind % 2 == 0 => Value::Blob(take(&mut body, (kind - 12) / 2)?.to_vec()),
            kind => Value::Text(str::from_utf8(take(&mut body, (kind - 13) / 2)?).ok()?.to_owned()),
        });
    }
    body.is_empty().then_some(values)
}

impl Pages {
    pub fn of(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        Ok(Self { count: (file.metadata()?.len() / PAGE as u64) as u32, file })
    }

    fn page(&self, number: u32) -> Option<Vec<u8>> {
        let (mut file, mut page) = (&self.file, vec![0; PAGE]);
        file.seek(SeekFrom::Start(u64::from(number.checked_sub(1)?) * PAGE as u64)).ok()?;
        file.read_exact(&mut page).ok().map(|()| page)
    }

    /// The rows on every table's leaf that is neither under one of these roots nor free.
    pub fn stray_rows(&self, roots: &[u32]) -> impl Iterator<Item = StrayRow> {
        let placed = self.placed(roots);
        let strays =
            (2..=self.count).filter(move |page| !placed.contains(page)).filter_map(|page| self.page(page));
        strays.filter(|page| page[0] == TABLE_LEAF).flat_map(|page| {
            cells(&page, 0).filter_map(|cell| self.row(page.get(cell..)?)).collect::<Vec<_>>()
        })
    }

    fn placed(&self, roots: &[u32]) -> HashSet<u32> {
        let (mut placed, mut next) = (HashSet::new(), roots.to_vec());
        while let Some(at) = next.pop() {
            let start = if at == 1 { HEADER } else { 0 };
            if placed.insert(at)
                && let Some(page) = self.page(at)
                && page[start] == TABLE_INTERIOR
            {
                next.extend(cells(&page, start).chain([start + 8]).filter_map(|cell| number(&page, cell, 4)));
            }
        }
        // A free page may still hold rows that were deleted or have moved.
        let header = self.page(1).filter(|page| page.starts_with(b"SQLite format 3\0"));
        let mut trunk = header.and_then(|header| number(&header, 32, 4)).unwrap_or(0);
        while placed.insert(trunk)
            && let Some(page) = self.page(trunk)
        {
            let free = number(&page, 4, 4).unwrap_or(0) as usize;
            placed.extend((0..free).map_while(|index| number(&page, 8 + index * 4, 4)));
            trunk = number(&page, 0, 4).unwrap_or(0);
        }
        placed
    }

    fn row(&self, mut cell: &[u8]) -> Option<StrayRow> {
        const MOST_LOCAL: usize = PAGE - 35;
        const LEAST_LOCAL: usize = (PAGE - 12) * 32 / 255 - 23;
        let (length, id) = (varint(&mut cell)? as usize, varint(&mut cell)? as i64);
        if length <= MOST_LOCAL {
            return Some((id, columns(take(&mut cell, length)?)?));
        }
        if length / PAGE > self.count as usize {
            return None;
        }
        let filling = LEAST_LOCAL + (length - LEAST_LOCAL) % (PAGE - 4);
        let mut record = take(&mut cell, if filling <= MOST_LOCAL { filling } else { LEAST_LOCAL })?.to_vec();
        let mut next = number(cell, 0, 4)?;
        while record.len() < length {
            let page = self.page(next)?;
            record.extend_from_slice(&page[4..PAGE.min(4 + length - record.len())]);
            next = number(&page, 0, 4)?;
        }
        Some((id, columns(&record)?))
    }
}
