//! Sets of rows, and the shortlist that is drawn from them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use throughline_context::recall::{BLOCK_BITS, Rows, Shortlist, add_signs};

fn rows() -> impl Strategy<Value = (Rows, BTreeSet<i64>)> {
    proptest::collection::vec((0..80_i64, 0..12_i64), 0..8).prop_map(|stretches| {
        let stretches = stretches.into_iter().map(|(start, length)| start..start + length);
        (stretches.clone().collect(), stretches.flatten().collect())
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn rows_behave_as_a_set((rows, set) in rows(), (others, other_set) in rows(), end in 0..100_i64) {
        let listed = |rows: &Rows| (0..100).filter(|&row| rows.contains(row)).collect::<BTreeSet<_>>();
        prop_assert_eq!((listed(&rows), rows.count()), (set.clone(), set.len() as i64));
        prop_assert_eq!(listed(&rows.common(&others)), &set & &other_set);
        let span = set.range(..end).next().zip(set.range(..end).next_back());
        prop_assert_eq!(rows.span_below(end), span.map(|(first, last)| *first..last + 1));
        let step = (set.len() / 5).max(1);
        prop_assert_eq!(rows.sample(5), set.iter().copied().step_by(step).collect::<Vec<_>>());
    }
}

#[test]
fn a_shortlist_holds_the_likest_rows_of_those_that_may_be_looked_at() {
    // Row N has N tenths of the question's numbers turned round.
    let number = |index: usize| if index.count_ones().is_multiple_of(2) { 100 } else { -100 };
    let vector = |turned| {
        (0..384).map(|it| if it % 10 < turned { -number(it) } else { number(it) }).collect::<Vec<i8>>()
    };
    let (first, mut block) = (7 << BLOCK_BITS, Vec::new());
    for turned in [4, 0, 9, 2, 1, 3] {
        add_signs(&mut block, first + turned as i64, &vector(turned));
    }
    let mut shortlist = Shortlist::new(&vector(0), 3);
    shortlist.compare(7, &block, &[first..first + 1, first + 2..first + 10].into_iter().collect());
    assert_eq!(
        shortlist.rows().into_iter().map(|row| row - first).collect::<BTreeSet<_>>(),
        [0, 2, 3].into()
    );
}
