//! A vector in one bit a number. A million of these are compared in the time of a hundred thousand whole ones, and
//! tell which of those are worth reading.

use std::collections::BinaryHeap;

use super::Rows;
use crate::facts::Weights;

/// The rows of one block differ in these last bits.
pub const BLOCK_BITS: u32 = 10;
const WORDS: usize = 6;
/// A row's place in its block, and its signs.
const RECORD_BYTES: usize = 2 + WORDS * 8;

fn signs_of(vector: &[i8]) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    for (index, number) in Weights::fitted().direction(vector).into_iter().take(WORDS * 64).enumerate() {
        words[index / 64] |= u64::from(number > 0.0) << (index % 64);
    }
    words
}

pub fn add_signs(block: &mut Vec<u8>, row: i64, vector: &[i8]) {
    block.extend(((row % (1 << BLOCK_BITS)) as u16).to_le_bytes());
    block.extend(signs_of(vector).into_iter().flat_map(u64::to_le_bytes));
}

/// The rows whose signs differ least from a question's.
pub struct Shortlist {
    question: [u64; WORDS],
    most: usize,
    /// The worst on top.
    best: BinaryHeap<(u32, i64)>,
}

impl Shortlist {
    pub fn new(question: &[i8], most: usize) -> Self {
        Self { question: signs_of(question), most, best: BinaryHeap::new() }
    }

    pub fn compare(&mut self, block: i64, records: &[u8], within: &Rows) {
        for record in records.as_chunks::<RECORD_BYTES>().0 {
            let words = record[2..].as_chunks::<8>().0.iter().zip(self.question);
            let distance = words.map(|(word, asked)| (u64::from_le_bytes(*word) ^ asked).count_ones()).sum();
            let is_full = self.best.len() == self.most;
            if is_full && self.best.peek().is_some_and(|(worst, _)| distance >= *worst) {
                continue;
            }
            let row = (block << BLOCK_BITS) + i64::from(u16::from_le_bytes([record[0], record[1]]));
            if within.contains(row) {
                if is_full {
                    self.best.pop();
                }
                self.best.push((distance, row));
            }
        }
    }

    pub fn rows(self) -> Vec<i64> {
        self.best.into_iter().map(|(_, row)| row).collect()
    }
}
