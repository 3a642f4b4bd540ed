//! Fuses what the retrievers found, and ranks it by worth for each token.
//!
//! Words count by BM25's rarity. Passages are short and bounded, so its corrections for length and repetition are
//! left out. Time and meaning are put on the same scale.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::{Passage, Rows};

/// What a message takes of the best score this many places away. A subject lasts a few messages,
/// and an answer rarely repeats its question's words.
const FROM_NEIGHBOURS: [(i32, f64); 8] =
    [(-4, 0.16), (-3, 0.22), (-2, 0.33), (-1, 0.45), (1, 0.36), (2, 0.26), (3, 0.18), (4, 0.13)];
/// One good match is worth more than two that are half as good.
const SHARPNESS: f64 = 1.5;
/// So that short or partial matches cannot crowd out the passage that has every word.
const FIRST_BY_OWN_SCORE: usize = 2;
/// How many of the best hits bring their neighbours.
const MOST_WITH_NEIGHBOURS: usize = 150;
/// Even the shortest message costs a line, and a passage of a book is worth no less than one of a long reply.
const COUNTED_BYTES: Range<u32> = 100..4_000;
/// The rarity of a word that is in four passages of five. Anything commoner points at nothing.
const LEAST_TELLING_SCORE: f64 = 0.22;
/// Among fewer passages, how common a word is says little.
const FEWEST_FOR_RARITY: f64 = 20.0;
const NAMED_TIME_FACTOR: f64 = 1.5;
/// Likeness counts from this many standard deviations above the chat's mean, as the model has no fixed scale.
const LIKENESS_FROM: f64 = 0.5;
const RARITY_PER_DEVIATION: f64 = 2.0;

/// The passages that hold one term.
#[derive(Debug, Clone)]
pub struct Matches {
    pub weight: f64,
    /// How many do, which is more than `rows` where the look-up was capped.
    pub frequency: f64,
    pub rows: Vec<i64>,
}

/// A message among several chats. Those are numbered from the farthest to the open one, so the later wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    pub chat: u32,
    pub position: u32,
}

impl Address {
    pub(super) fn moved(self, distance: i32) -> Option<Self> {
        Some(Self { position: self.position.checked_add_signed(distance)?, ..self })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub address: Address,
    /// None for a neighbour that matched nothing itself: its first passage stands for it.
    pub passage: Option<Passage>,
    pub score: f64,
    /// The length of the text or document that the passage is in.
    pub source_bytes: u32,
}

pub(super) fn rarity(frequency: f64, passages: f64) -> f64 {
    (1.0 + (passages - frequency + 0.5).max(0.5) / (frequency + 0.5)).ln()
}

/// Of rows of the index.
pub struct Scores {
    passages: f64,
    by_row: HashMap<i64, f64>,
}

impl Scores {
    pub fn of_words(matches: &[Matches], passages: f64) -> Self {
        let mut by_row: HashMap<i64, f64> = HashMap::new();
        for term in matches {
            let score = term.weight * rarity(term.frequency, passages);
            for &row in &term.rows {
                *by_row.entry(row).or_default() += score;
            }
        }
        Self { passages, by_row }
    }

    pub fn keep_only_telling(&mut self) {
        if self.passages >= FEWEST_FOR_RARITY {
            self.by_row.retain(|_, score| *score >= LEAST_TELLING_SCORE);
        }
    }

    pub fn best(&self) -> f64 {
        self.by_row.values().copied().fold(0.0, f64::max)
    }

    /// Takes rows with their cosines, and `usual`, which are all rows or a fair sample. Of those that no word
    /// matched, only the `most` likest are kept, and those of the named time first.
    pub fn add_meaning(&mut self, likeness: &[(i64, f32)], usual: &[(i64, f32)], named: &Rows, most: usize) {
        if usual.is_empty() {
            return;
        }
        let count = usual.len() as f64;
        let cosines = || usual.iter().map(|&(_, cosine)| f64::from(cosine));
        let mean = cosines().sum::<f64>() / count;
        let deviation = (cosines().map(|cosine| (cosine - mean).powi(2)).sum::<f64>() / count).sqrt();
        let mut unmatched = Vec::new();
        for &(row, cosine) in likeness {
            let score =
                ((f64::from(cosine) - mean) / deviation.max(1e-6) - LIKENESS_FROM) * RARITY_PER_DEVIATION;
            if score <= 0.0 {
                continue;
            }
            match self.by_row.get_mut(&row) {
                Some(matched) => *matched += score,
                None => unmatched.push((row, score)),
            }
        }
        if unmatched.len() > most {
            unmatched.select_nth_unstable_by(most, |left, right| {
                named.contains(right.0).cmp(&named.contains(left.0)).then(right.1.total_cmp(&left.1))
            });
            unmatched.truncate(most);
        }
        self.by_row.extend(unmatched);
    }

    /// The named time counts as a word that all of its rows hold. `said` are candidates even with no other match.
    pub fn favour_time(&mut self, within: &Rows, said: &[i64]) {
        let gain = rarity(within.count() as f64, self.passages);
        for &row in said {
            self.by_row.entry(row).or_default();
        }
        for (row, score) in &mut self.by_row {
            if within.contains(*row) {
                *score = (*score + gain) * NAMED_TIME_FACTOR;
            }
        }
    }

    pub fn weigh(&mut self, weight_of: impl Fn(i64) -> f64) {
        for (row, score) in &mut self.by_row {
            *score *= weight_of(*row);
        }
    }

    /// The newer wins a tie.
    pub fn best_first(&self) -> Vec<(i64, f64)> {
        let mut scores: Vec<(i64, f64)> = self.by_row.iter().map(|(&row, &score)| (row, score)).collect();
        scores.sort_unstable_by(|left, right| right.1.total_cmp(&left.1).then(right.0.cmp(&left.0)));
        scores
    }
}

/// The best score in each message.
pub(super) fn by_message(hits: &[Hit]) -> BTreeMap<Address, f64> {
    let mut best: BTreeMap<Address, f64> = BTreeMap::new();
    for hit in hits {
        let best = best.entry(hit.address).or_default();
        *best = best.max(hit.score);
    }
    best
}

/// The messages around the first of the hits that are not hits themselves.
pub fn neighbours(hits: &[Hit]) -> Vec<Address> {
    let matched = by_message(hits);
    let around = hits
        .iter()
        .take(MOST_WITH_NEIGHBOURS)
        .flat_map(|hit| FROM_NEIGHBOURS.map(|(distance, _)| hit.address.moved(-distance)));
    let mut unmatched: Vec<Address> = around.flatten().filter(|at| !matched.contains_key(at)).collect();
    unmatched.sort_unstable();
    unmatched.dedup();
    unmatched
}

/// Best first; the newer wins a tie. A long message spreads its words thin, so a score is divided by the root of
/// its message's size.
pub fn rank(hits: Vec<Hit>) -> Vec<Hit> {
    let best = by_message(&hits);
    let worth = |hit: &Hit| {
        let of = |distance| hit.address.moved(distance).and_then(|at| best.get(&at)).copied().unwrap_or(0.0);
        let around: f64 =
            FROM_NEIGHBOURS.iter().map(|&(distance, part)| part * of(distance).powf(SHARPNESS)).sum();
        let bytes = COUNTED_BYTES.start + hit.source_bytes.min(COUNTED_BYTES.end);
        (hit.score.powf(SHARPNESS) + around) / f64::from(bytes).sqrt()
    };
    let mut ranked: Vec<(f64, Hit)> = hits.into_iter().map(|hit| (worth(&hit), hit)).collect();
    ranked.sort_by(|left, right| right.0.total_cmp(&left.0).then(right.1.address.cmp(&left.1.address)));
    for place in 0..FIRST_BY_OWN_SCORE.min(ranked.len()) {
        let own = |index: &usize| ranked[*index].1.score;
        let best =
            (place..ranked.len()).min_by(|left, right| own(right).total_cmp(&own(left))).unwrap_or(place);
        ranked[place..=best].rotate_right(1);
    }
    ranked.into_iter().map(|(_, hit)| hit).collect()
}
