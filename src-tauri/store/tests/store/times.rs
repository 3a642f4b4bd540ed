use std::ops::Range;

use throughline_context::Message;
use throughline_store::{Session, Store};

use crate::{merge, open, record, say_under};

fn chat(store: &Store, times: &[Option<i64>]) -> Session {
    let mut record = record("dated", times.iter().map(|_| Message::user("Hello")));
    for (entry, time) in record.entries.iter_mut().zip(times) {
        entry.created_at = *time;
    }
    merge(store, &record)
}

fn runs(store: &Store, session: &Session, positions: Range<u32>, times: Range<i64>) -> Vec<(u32, u32)> {
    let runs = store.read(|db| db.positions_between(session.key, positions, times)).unwrap();
    runs.into_iter().map(|run| (run.start, run.end)).collect()
}

#[test]
fn times_that_are_missing_or_out_of_order_are_placed_rightly() {
    let (_folder, store) = open();
    let session =
        chat(&store, &[None, Some(10), None, Some(20), Some(40), Some(25), None, Some(50), Some(5)]);
    assert_eq!(runs(&store, &session, 0..9, 10..30), [(1, 4), (5, 6)]);
    assert_eq!(runs(&store, &session, 2..5, 10..30), [(3, 4)]);
    assert_eq!(runs(&store, &session, 0..9, 10..20), [(1, 2)]);
    assert_eq!(runs(&store, &session, 0..9, 60..70), []);
    assert_eq!(store.read(|db| db.time_span(session.key)).unwrap(), Some(5..=50));
}

#[test]
fn another_branch_has_no_part_in_it() {
    let (_folder, store) = open();
    let session = chat(&store, &[Some(10), Some(20), Some(30)]);
    let root = store.read(|db| db.id_at(session.key, 0)).unwrap();
    say_under(&store, &session, root, "Written at time 1");
    assert_eq!(runs(&store, &session, 0..3, 10..40), [(0, 1)]);
    assert_eq!(store.read(|db| db.time_span(session.key)).unwrap(), Some(1..=10));
}

#[test]
fn a_chat_without_dates_has_no_span() {
    let (_folder, store) = open();
    let session = chat(&store, &[None, None]);
    assert_eq!(runs(&store, &session, 0..2, i64::MIN..i64::MAX), []);
    assert_eq!(store.read(|db| db.time_span(session.key)).unwrap(), None);
}
