//! Importing again, where the earlier import read the chat wrongly.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use throughline_context::facts::{FactKind, Statement};
use throughline_context::{CheckpointKind, Corrections, Coverage, Epoch, MessageState, ToolCall};
use throughline_store::{Mend, Slot};

use crate::*;

/// Each entry as its id and its parent's. One whose id begins with `u` is the person's, and the last is the leaf.
fn tree(entries: &[(&str, &str)], corrected: &[&str]) -> ChatRecord {
    let index_of = |id: &str| entries.iter().position(|(other, _)| *other == id);
    let said = |id: &str| if id.starts_with('u') { Message::user(id) } else { Message::assistant(id) };
    let mut record = record("chat", entries.iter().map(|(id, _)| said(id)));
    for (entry, (id, parent)) in record.entries.iter_mut().zip(entries) {
        (entry.source_id, entry.parent) = (id.to_string(), index_of(parent));
    }
    record.corrections.entries = corrected.iter().filter_map(|id| index_of(id)).collect();
    record
}

fn mend(store: &Store, record: &ChatRecord) -> Mend {
    store.merge(record, std::iter::repeat(1), 3).unwrap().unwrap().mend
}

fn id_at(store: &Store, session: &Session, position: u32) -> EntryId {
    store.read(|db| db.id_at(session.key, position)).unwrap().unwrap()
}

fn add_checkpoint(store: &Store, session: &Session, epoch: Epoch) {
    store.write(|db| db.add_checkpoint(session.key, &epoch, 1)).unwrap();
}

fn in_force(store: &Store, session: &Session) -> Epoch {
    store.read(|db| db.checkpoint_in_force(session.key, u32::MAX, 0)).unwrap().unwrap().epoch
}

fn states(epoch: &Epoch) -> Vec<MessageState> {
    (0..epoch.coverage.cut()).map(|position| epoch.coverage.state_at(position)).collect()
}

#[test]
fn words_change_only_where_the_record_corrects_them() {
    let (_folder, store) = open();
    let session = merge(&store, &record("chat", ["Hello", "ponder Morning"].map(Message::user)));
    say(&store, &session, "Mine");
    let mut again = record("chat", ["Goodbye", "Morning"].map(Message::user));
    assert_eq!(mend(&store, &again), Mend::Needless);

    again.corrections.entries = vec![1];
    let claim = store.try_lock_chat(&session.id).unwrap();
    assert_eq!((mend(&store, &again), hits(&store, "ponder")), (Mend::InUse, 1));
    drop(claim);
    assert_eq!([mend(&store, &again), mend(&store, &again)], [Mend::Done, Mend::Needless]);
    assert_eq!(branch(&store, &session), ["Hello", "Morning", "Mine"]);
    assert_eq!([hits(&store, "ponder"), hits(&store, "Morning")], [0, 1]);
}

#[test]
fn a_missing_reply_takes_its_place_and_all_below_it_holds() {
    use MessageState::{SetAside, Summarized};
    let (_folder, store) = open();
    let session = merge(&store, &tree(&[("u1", ""), ("u2", "u1"), ("thanks", "u2")], &[]));
    let mine = say(&store, &session, "Mine");
    let asked = id_at(&store, &session, 1);
    store.write(|db| db.pin_entry(session.key, mine, 1)).unwrap();
    store.write(|db| db.set_excluded_with_quotations(session.key, asked, true, 1)).unwrap();
    add_checkpoint(&store, &session, Epoch { earlier: vec![0, 1], ..Epoch::imported("So far".into(), 3) });

    let whole = tree(&[("u1", ""), ("report", "u1"), ("u2", "report"), ("thanks", "u2")], &["report"]);
    assert_eq!([mend(&store, &whole), mend(&store, &whole)], [Mend::Done, Mend::Needless]);
    assert_eq!(branch(&store, &session), ["u1", "report", "u2", "thanks", "Mine"]);
    let epoch = in_force(&store, &session);
    assert_eq!(
        (states(&epoch), epoch.earlier),
        (vec![Summarized, SetAside, Summarized, Summarized], vec![0, 2])
    );
    let stored = store.read(|db| db.record(&session.id)).unwrap();
    assert_eq!(
        stored.entries.iter().map(|entry| entry.excluded).collect::<Vec<_>>(),
        [false, false, true, false, false]
    );
    assert_eq!(store.read(|db| db.pins(session.key)).unwrap()[0].message.text, "Mine");
    assert_eq!([hits(&store, "report"), hits(&store, "Mine")], [1, 1]);
    assert!(say(&store, &session, "More") > id_at(&store, &session, 4));
}

#[test]
fn facts_and_notes_follow_their_messages() {
    let (_folder, store) = open();
    let mut wrong = tree(&[("u1", ""), ("u2", "u1"), ("thanks", "u2")], &[]);
    let said = "Gone. Mine. Be brief.";
    wrong.entries[1].message.text = said.into();
    let session = merge(&store, &wrong);
    let (key, asked, last) = (session.key, id_at(&store, &session, 1), id_at(&store, &session, 2));
    let written = store.write(|db| {
        for (text, wording) in [("Gone.", None), ("Mine.", Some("My words.")), ("Be brief.", None)] {
            let statement = Statement {
                entry: Some(asked),
                position: 1,
                start: said.find(text).unwrap() as u32,
                kind: FactKind::Instruction,
                sure: true,
                text: text.into(),
                wording: wording.map(str::to_owned),
                replaces: None,
                said_at: None,
            };
            db.add_statement(key, &statement, &[])?;
        }
        db.fill_slot(key, Slot::ReadForFacts, &last)?;
        db.edit_note(key, 1, last, Some("Brevity".into()), 1)
    });
    written.unwrap();

    let mut right =
        tree(&[("u1", ""), ("report", "u1"), ("u2", "report"), ("thanks", "u2")], &["report", "u2"]);
    right.entries[2].message.text = "Be brief.".into();
    assert_eq!(mend(&store, &right), Mend::Done);
    let (_other_folder, elsewhere) = open();
    let copy = merge(&elsewhere, &store.read(|db| db.record(&session.id)).unwrap());
    for (store, key) in [(&store, key), (&elsewhere, copy.key)] {
        let facts = store.read(|db| db.facts(key, 0..4)).unwrap();
        let lines: Vec<_> = facts.iter().map(|it| (it.statement.in_force(), it.statement.position)).collect();
        assert_eq!((lines, facts[0].statement.start), (vec![("Be brief.", 2), ("My words.", 2)], 0));
        let notes = store.read(|db| db.notes(key)).unwrap();
        assert_eq!((notes.len(), notes[0].positions.clone()), (1, 2..4));
        assert_eq!(store.read(|db| db.first_unread_for_facts(key)).unwrap(), 0);
    }
}

#[test]
fn a_missing_reply_does_not_cross_a_fresh_start() {
    let (_folder, store) = open();
    let session = merge(&store, &tree(&[("u1", "")], &[]));
    let released = Coverage::default().extended(1, MessageState::Released);
    add_checkpoint(&store, &session, Epoch::new(CheckpointKind::FreshStart, String::new(), released));
    say(&store, &session, "Mine");
    store.write(|db| db.add_fact(session.key, 1, "Call me Ada.", 1)).unwrap();
    mend(&store, &tree(&[("u1", ""), ("report", "u1")], &["report"]));
    assert_eq!(store.read(|db| db.facts(session.key, 2..3)).unwrap().len(), 1);
    assert_eq!(branch(&store, &session), ["u1", "report", "Mine"]);
    assert_eq!(in_force(&store, &session).coverage.floor(), 2);
}

#[test]
fn versions_that_stood_in_a_row_become_branches_and_the_summary_stays() {
    let row = tree(&[("u1", ""), ("oslo", "u1"), ("rome", "oslo"), ("u2", "rome"), ("u3", "u2")], &[]);
    let all = ["u1", "oslo", "rome", "u2", "u3"];
    let mut branched =
        tree(&[("u1", ""), ("oslo", "u1"), ("rome", "u1"), ("u2", "rome"), ("u3", "rome")], &all);
    branched.leaf = Some(3);

    let (_folder, store) = open();
    let session = merge(&store, &row);
    mend(&store, &branched);
    assert_eq!(branch(&store, &session), ["u1", "rome", "u2"]);

    let (_folder, store) = open();
    let session = merge(&store, &row);
    say(&store, &session, "Mine");
    add_checkpoint(&store, &session, Epoch::imported("So far".into(), 4));
    mend(&store, &branched);
    assert_eq!(branch(&store, &session), ["u1", "rome", "u3", "Mine"]);
    assert_eq!(in_force(&store, &session).coverage.cut(), 2);
    assert_eq!(store.read(|db| db.record(&session.id)).unwrap().entries.len(), 6);
}

#[test]
fn a_call_that_is_written_out_goes_and_its_exclusion_passes_to_the_reply() {
    let call = ToolCall { id: "c".into(), name: "create_file".into(), arguments: "poem".into() };
    let mut wrong = tree(&[("u1", ""), ("call", "u1"), ("result", "call")], &[]);
    wrong.entries[2].message = Message::tool_result(&call, "File created.");
    wrong.entries[1].message = Message { tool_calls: vec![call], ..Message::assistant("") };
    wrong.entries[1].excluded = true;
    let (_folder, store) = open();
    let session = merge(&store, &wrong);
    say(&store, &session, "Mine");

    let mut right = tree(&[("u1", ""), ("poem", "u1")], &["poem"]);
    right.corrections.written_out = vec![("call".into(), 1), ("result".into(), 1)];
    mend(&store, &right);
    assert_eq!(branch(&store, &session), ["u1", "poem", "Mine"]);
    let stored = store.read(|db| db.record(&session.id)).unwrap();
    assert_eq!(stored.entries.iter().map(|entry| entry.excluded).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_chat_leaves_a_stray_unless_it_went_on_there() {
    let wrong = tree(&[("u1", ""), ("reply", "u1"), ("stray", "")], &[]);
    let corrections = Corrections { stray_leaf: Some(2), ..Corrections::default() };
    let right = ChatRecord { leaf: Some(1), corrections, ..wrong.clone() };
    for (said, expected) in [(None, ["u1", "reply"]), (Some("Mine"), ["stray", "Mine"])] {
        let (_folder, store) = open();
        let session = merge(&store, &wrong);
        if let Some(said) = said {
            say(&store, &session, said);
        }
        mend(&store, &right);
        assert_eq!(branch(&store, &session), expected);
    }
}

#[test]
fn a_file_known_by_name_is_filled_in_and_one_that_was_read_stays() {
    let with =
        |file: Attachment| record("chat", [Message { attachments: vec![file], ..Message::user("See") }]);
    let by_name = with(Attachment { content: AttachmentContent::Absent, ..document("") });
    let (_folder, store) = open();
    merge(&store, &by_name);
    let mends =
        [with(document("walnut")), by_name, with(document("birch"))].map(|record| mend(&store, &record));
    assert_eq!(mends, [Mend::Done, Mend::Needless, Mend::Needless]);
    assert_eq!([hits(&store, "walnut"), hits(&store, "birch")], [1, 0]);
}

#[test]
fn a_chat_in_the_trash_stays_there() {
    let (_folder, store) = open();
    let record = tree(&[("u1", "")], &[]);
    let session = merge(&store, &record);
    store.write(|db| db.update_session(&session.id, |session| session.shelf = Shelf::Trash)).unwrap();
    assert_eq!((merge(&store, &record).shelf, sessions(&store).len()), (Shelf::Trash, 0));
}

/// Any tree of some of these ids, with any of them corrected.
fn any_tree() -> impl Strategy<Value = ChatRecord> {
    let ids = Just(vec!["u1", "u2", "u3", "a1", "a2", "a3"]).prop_shuffle();
    (ids, prop::collection::vec(any::<(Index, bool)>(), 1..=6)).prop_map(|(ids, choices)| {
        let (mut entries, mut corrected) = (Vec::new(), Vec::new());
        for (index, (parent, is_corrected)) in choices.into_iter().enumerate() {
            let parent = parent.index(index + 1).checked_sub(1).map_or("", |parent| ids[parent]);
            entries.push((ids[index], parent));
            if is_corrected {
                corrected.push(ids[index]);
            }
        }
        tree(&entries, &corrected)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_correction_loses_a_message_or_breaks_the_tree(first in any_tree(), later in prop::collection::vec(any_tree(), 3)) {
        let (_folder, store) = open();
        let session = merge(&store, &first);
        add_checkpoint(&store, &session, Epoch::imported("So far".into(), session.length));
        say(&store, &session, "Mine");
        let mut ids: std::collections::HashSet<_> = first.entries.iter().map(|entry| &entry.source_id).collect();
        for record in &later {
            mend(&store, record);
            ids.extend(record.entries.iter().map(|entry| &entry.source_id));
            let stored = store.read(|db| db.record(&session.id)).unwrap();
            prop_assert_eq!(stored.entries.len(), ids.len() + 1);
            prop_assert!(stored.entries.iter().enumerate().all(|(index, entry)| entry.parent < Some(index)));
            prop_assert_eq!(branch(&store, &session).pop().unwrap(), "Mine");
            prop_assert_eq!(branch(&store, &session).len(), stored.active_branch().len());
            prop_assert!(stored.checkpoints.len() == 1 && stored.checkpoints[0].epoch.coverage.is_well_formed());
        }
    }
}
