//! The vectors' signs, by which a whole library is searched for the few vectors worth reading.

use std::ops::Range;

use rusqlite::params;
use throughline_context::recall::{BLOCK_BITS, Rows, Shortlist, add_signs};

use crate::vectors::vector_from;
use crate::{Db, Result};

pub(crate) fn blocks_of(rows: Range<i64>) -> Range<i64> {
    rows.start >> BLOCK_BITS..(rows.end + (1 << BLOCK_BITS) - 1) >> BLOCK_BITS
}

impl Db<'_> {
    pub(crate) fn write_signs(&self, block: i64, model: &str) -> Result<()> {
        let sql = "SELECT passage, vector FROM vectors NOT INDEXED WHERE passage >= ?1 AND passage < ?2 AND model = ?3";
        let mut bits = Vec::new();
        self.all(sql, params![block << BLOCK_BITS, (block + 1) << BLOCK_BITS, model], |row| {
            add_signs(&mut bits, row.get(0)?, &vector_from(row.get_ref(1)?.as_blob()?));
            Ok(())
        })?;
        if !bits.is_empty() {
            self.run("INSERT OR REPLACE INTO signs VALUES (?1, ?2)", params![block, bits])?;
        }
        Ok(())
    }

    pub(crate) fn delete_signs(&self, rows: Range<i64>) -> Result<()> {
        let blocks = blocks_of(rows);
        self.run("DELETE FROM signs WHERE block >= ?1 AND block < ?2", [blocks.start, blocks.end]).map(drop)
    }

    /// The `most` rows that are likeliest to be like the question.
    pub fn shortlist(&self, within: &Rows, question: &[i8], most: usize) -> Result<Vec<i64>> {
        let blocks = blocks_of(within.span_below(i64::MAX).unwrap_or_default());
        let mut shortlist = Shortlist::new(question, most);
        self.all(
            "SELECT block, bits FROM signs WHERE block >= ?1 AND block < ?2",
            [blocks.start, blocks.end],
            |row| {
                shortlist.compare(row.get(0)?, row.get_ref(1)?.as_blob()?, within);
                Ok(())
            },
        )?;
        Ok(shortlist.rows())
    }
}
