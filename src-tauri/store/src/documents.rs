//! The text of attached files, stored once by its hash and read by range.

use std::ops::Range;

use rusqlite::params;
use sha2::{Digest, Sha256};
use throughline_context::AttachmentContent;

use crate::columns::Json;
use crate::{Db, Result};

const PART_BYTES: usize = 64 * 1024;

impl Db<'_> {
    /// Gives its hash.
    pub(crate) fn add_document(&self, text: &str, pages: &[u32]) -> Result<String> {
        let hash = format!("{:x}", Sha256::digest(text));
        if self.run("INSERT OR IGNORE INTO documents VALUES (?1, ?2)", params![hash, Json(pages)])? == 0 {
            self.run(
                "UPDATE documents SET pages = ?2 WHERE hash = ?1 AND pages = '[]'",
                params![hash, Json(pages)],
            )?;
            return Ok(hash);
        }
        let mut start = 0;
        while start < text.len() {
            let end = text.floor_char_boundary(start + PART_BYTES);
            let part = params![hash, start as i64, &text[start..end]];
            self.run("INSERT INTO document_parts VALUES (?1, ?2, ?3)", part)?;
            start = end;
        }
        Ok(hash)
    }

    /// The byte at which each page starts.
    pub(crate) fn page_starts(&self, hash: &str) -> Result<Option<Vec<u32>>> {
        let sql = "SELECT pages FROM documents WHERE hash = ?1";
        self.first(sql, [hash], |row| Ok(row.get::<_, Json<_>>(0)?.0))
    }

    /// Absent where a salvage has lost it.
    pub(crate) fn document(&self, hash: &str) -> Result<AttachmentContent> {
        let Some(pages) = self.page_starts(hash)? else { return Ok(AttachmentContent::Absent) };
        Ok(AttachmentContent::Document { text: self.document_text(hash, 0..u32::MAX)?, pages })
    }

    /// Reads only the parts that the bytes lie in.
    pub(crate) fn document_text(&self, hash: &str, bytes: Range<u32>) -> Result<String> {
        let mut text = String::new();
        self.all(
            "SELECT start, text FROM document_parts WHERE hash = ?1 AND start > ?2 - ?4 AND start < ?3 ORDER BY start",
            params![hash, bytes.start, bytes.end, PART_BYTES as u32],
            |row| {
                let (start, part) = (row.get::<_, u32>(0)?, row.get_ref(1)?.as_str()?);
                let within = |byte: u32| part.floor_char_boundary(byte.saturating_sub(start) as usize);
                text.push_str(part.get(within(bytes.start)..within(bytes.end)).unwrap_or(""));
                Ok(())
            },
        )?;
        Ok(text)
    }
}
