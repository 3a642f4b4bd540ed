//! The text in an Excel 97 workbook's records ([MS-XLS] 2.5.293), which may run on through several.

use std::collections::HashMap;

use super::compound::Bytes;
use super::marks::Look;

/// A string's flags and then its characters, which take one byte each or two.
pub fn short(bytes: &[u8], count: usize) -> String {
    continued(&[bytes], count)
}

pub fn continued(records: &[&[u8]], count: usize) -> String {
    let units = Reader { here: &[], later: records }.characters(count, 0);
    String::from_utf16_lossy(&units.unwrap_or_default())
}

/// The shared strings in which some part has a look, marked, by their index.
pub fn with_looks(records: &[&[u8]], fonts: &[Look]) -> HashMap<usize, String> {
    let mut found = HashMap::new();
    let Some((first, later)) = records.split_first() else { return found };
    let mut reader = Reader { here: first.rest(8), later };
    for index in 0..first.u32(4) {
        match reader.marked(fonts) {
            Some(Some(text)) => drop(found.insert(index, text)),
            Some(None) => {}
            None => break,
        }
    }
    found
}

struct Reader<'a> {
    here: &'a [u8],
    later: &'a [&'a [u8]],
}

impl Reader<'_> {
    /// The next string, if it has a look. The outer `None` is the end of the records.
    fn marked(&mut self, fonts: &[Look]) -> Option<Option<String>> {
        let (count, flags) = (self.number(2)?, self.number(1)?);
        let runs = if flags & 8 == 0 { 0 } else { self.number(2)? };
        let phonetic_bytes = if flags & 4 == 0 { 0 } else { self.number(4)? };
        let units = self.characters(count, flags)?;
        let (mut marked, mut done, mut has_look) = (Vec::new(), 0, false);
        for _ in 0..runs {
            let start = self.number(2)?.clamp(done, units.len());
            let look = fonts.get(self.number(2)?).copied().unwrap_or_default();
            has_look |= look != Look::default();
            marked.extend(&units[done..start]);
            marked.push(look.mark() as u16);
            done = start;
        }
        marked.extend(&units[done..]);
        for _ in 0..phonetic_bytes {
            self.number(1)?;
        }
        Some(has_look.then(|| String::from_utf16_lossy(&marked)))
    }

    fn characters(&mut self, count: usize, mut flags: usize) -> Option<Vec<u16>> {
        let mut units = Vec::new();
        for _ in 0..count {
            // Each further record says anew how wide they are.
            if self.here.is_empty() {
                flags = self.number(1)?;
            }
            units.push(self.number(1 + (flags & 1))? as u16);
        }
        Some(units)
    }

    fn number(&mut self, length: usize) -> Option<usize> {
        while self.here.is_empty() {
            let (next, later) = self.later.split_first()?;
            (self.here, self.later) = (next, later);
        }
        let number = self.here.number(0, length);
        self.here = self.here.rest(length);
        Some(number)
    }
}
