//! A set of the index's rows.

use std::ops::Range;

/// Stretches that are in order, and neither empty nor overlapping. There may be one for each chat of a library.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rows(Vec<Range<i64>>);

impl FromIterator<Range<i64>> for Rows {
    fn from_iter<I: IntoIterator<Item = Range<i64>>>(stretches: I) -> Self {
        let mut all: Vec<Range<i64>> = stretches.into_iter().filter(|rows| !rows.is_empty()).collect();
        all.sort_by_key(|rows| rows.start);
        all.dedup_by(|next, kept| {
            let is_joined = next.start <= kept.end;
            if is_joined {
                kept.end = kept.end.max(next.end);
            }
            is_joined
        });
        Self(all)
    }
}

impl From<Range<i64>> for Rows {
    fn from(rows: Range<i64>) -> Self {
        std::iter::once(rows).collect()
    }
}

impl Rows {
    pub fn stretches(&self) -> &[Range<i64>] {
        &self.0
    }

    pub fn count(&self) -> i64 {
        self.0.iter().map(|rows| rows.end - rows.start).sum()
    }

    pub fn contains(&self, row: i64) -> bool {
        self.0.get(self.0.partition_point(|rows| rows.end <= row)).is_some_and(|rows| rows.start <= row)
    }

    /// From the first to the last of those below `end`.
    pub fn span_below(&self, end: i64) -> Option<Range<i64>> {
        let below = &self.0[..self.0.partition_point(|rows| rows.start < end)];
        Some(below.first()?.start..below.last()?.end.min(end))
    }

    #[must_use]
    pub fn common(&self, others: &Self) -> Self {
        let within = |one: &Range<i64>| {
            let (start, end) = (one.start, one.end);
            let reaching = &others.0[others.0.partition_point(|it| it.end <= start)..];
            let overlapping = reaching.iter().take_while(move |it| it.start < end);
            overlapping.map(move |it| start.max(it.start)..end.min(it.end))
        };
        Self(self.0.iter().flat_map(within).collect())
    }

    /// About `count` of them, at equal distances.
    pub fn sample(&self, count: i64) -> Vec<i64> {
        let step = (self.count() / count).max(1);
        let (mut sample, mut skip) = (Vec::new(), 0);
        for rows in &self.0 {
            sample.extend((rows.start + skip..rows.end).step_by(step as usize));
            skip = (skip - (rows.end - rows.start)).rem_euclid(step);
        }
        sample
    }
}
