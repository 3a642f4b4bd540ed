use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throughline_context::{Ending, Epoch};
use throughline_store::{PendingReply, Slot, StoreError};

use crate::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_path_is_always_the_way_from_the_root_to_the_leaf(parents in prop::collection::vec(any::<prop::sample::Index>(), 1..25)) {
        let (_folder, store) = open();
        let session = new_session(&store);
        let mut ways: Vec<(Option<EntryId>, Vec<String>)> = vec![(None, Vec::new())];
        for (number, parent) in parents.iter().enumerate() {
            let (parent, mut way) = parent.get(&ways).clone();
            way.push(number.to_string());
            ways.push((Some(say_under(&store, &session, parent, &number.to_string())), way.clone()));
            prop_assert_eq!(branch(&store, &session), way);
        }
        for (leaf, way) in ways {
            store.write(|db| db.set_leaf(session.key, leaf)).unwrap();
            prop_assert_eq!(store.read(|db| db.session(&session.id)).unwrap().messages as usize, way.len());
            prop_assert_eq!(branch(&store, &session), way);
        }
    }
}

#[test]
fn the_leaf_moves_only_from_the_value_that_was_read() {
    let (_folder, store) = open();
    let session = new_session(&store);
    say(&store, &session, "first");
    let late = store.write(|db| db.append(session.key, None, None, &NewEntry::new(Message::user("late"), 1)));
    assert!(matches!(late, Err(StoreError::LeafMoved)));
    assert_eq!(branch(&store, &session), ["first"]);
}

#[test]
fn a_later_checkpoint_above_the_fork_does_not_displace_a_branchs_own() {
    let (_folder, store) = open();
    let session = new_session(&store);
    let entries = ["a", "b", "c"].map(|text| say(&store, &session, text));
    let add = |summary: &str, cut| {
        store.write(|db| db.add_checkpoint(session.key, &Epoch::imported(summary.into(), cut), 1)).unwrap()
    };
    let in_force = || {
        store
            .read(|db| db.checkpoint_in_force(session.key, u32::MAX, 0))
            .unwrap()
            .map(|found| found.epoch.summary)
    };
    add("deep", 3);
    say_under(&store, &session, Some(entries[0]), "other");
    assert_eq!(in_force(), None);
    add("shallow", 1);
    assert_eq!(in_force().unwrap(), "shallow");
    store.write(|db| db.set_leaf(session.key, Some(entries[2]))).unwrap();
    assert_eq!(in_force().unwrap(), "deep");
}

#[test]
fn a_reply_found_after_a_crash_is_sealed_once() {
    let (_folder, store) = open();
    let session = new_session(&store);
    let parent = say(&store, &session, "Question");
    let reply = PendingReply {
        parent,
        message: Message::assistant("Half"),
        created_at: 2,
        model: "m".into(),
        citations: Vec::new(),
        pinned: false,
        results: Vec::new(),
    };
    store.write(|db| db.fill_slot(session.key, Slot::Reply, &reply)).unwrap();
    assert_eq!([store.recover(&session.id, 3), store.recover(&session.id, 4)], [Ok(None), Ok(None)]);
    assert_eq!(branch(&store, &session), ["Question", "Half"]);
    assert_eq!(
        store.read(|db| db.outline_at(session.key, 1)).unwrap().unwrap().entry.ending,
        Ending::Interrupted
    );
}

#[test]
fn a_search_within_a_chat_reaches_every_branch_a_page_at_a_time() {
    let (_folder, store) = open();
    let session = new_session(&store);
    let wanted = say(&store, &session, "a heron, somewhere in a rather longer sentence than the others");
    for _ in 0..60 {
        say(&store, &session, "heron heron");
    }
    say_under(&store, &session, Some(wanted), "another branch");
    let pages = [0, 1].map(|page| store.read(|db| db.search("heron", Some(session.key), page)).unwrap());
    assert_eq!(pages.each_ref().map(|page| (page.found.len(), page.more_follow)), [(50, true), (11, false)]);
    let on_branch = pages.iter().flat_map(|page| &page.found).filter(|hit| !hit.on_other_branch);
    assert_eq!(on_branch.map(|hit| hit.entry.id).collect::<Vec<_>>(), [wanted]);
}

#[test]
fn a_search_finds_words_that_are_far_apart_and_marks_them() {
    let (_folder, store) = open();
    let session = new_session(&store);
    say(&store, &session, &format!("Crème brûlée. {} 厨房装修", "Filler here. ".repeat(500)));
    let marked = |query: &str| -> Vec<String> {
        let hits = store.read(|db| db.search(query, None, 0)).unwrap().found;
        hits.into_iter().flat_map(|hit| hit.snippet).filter(|piece| piece.1).map(|piece| piece.0).collect()
    };
    assert_eq!(marked("creme 厨房"), ["Crème"]);
    assert_eq!(marked("装修"), ["装修"]);
    assert_eq!(marked("brul"), ["brûlée"]);
    for odd in ["\"", "- * AND", "NEAR(", "{short}: x", "a\0b"] {
        assert_eq!(marked(odd), [""; 0]);
    }
}
