use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::*;

#[test]
fn a_message_is_stored_between_the_transactions_of_an_import() {
    const TRANSACTIONS: usize = 100;
    let (folder, importer) = open();
    let window = Store::open(folder.path(), 1).unwrap().0;
    let session = new_session(&window);
    let said = AtomicBool::new(false);
    let (began, beginnings) = mpsc::channel();
    let import_one = || {
        importer.write(|_| {
            began.send(()).unwrap();
            thread::sleep(Duration::from_millis(50));
            Ok(())
        })
    };
    let before_it = thread::scope(|scope| {
        let importing = scope.spawn(|| {
            let unheard = (0..TRANSACTIONS).take_while(|_| !said.load(Ordering::Relaxed));
            unheard.map(|_| import_one().unwrap()).count()
        });
        beginnings.recv().unwrap();
        say(&window, &session, "Still there?");
        said.store(true, Ordering::Relaxed);
        importing.join().unwrap()
    });
    assert!(before_it < TRANSACTIONS, "the message waited for the whole import");
}

fn long_record() -> ChatRecord {
    record("long", (0..5_000).map(|line| Message::user(format!("heron {line}"))))
}

#[test]
fn a_message_is_stored_within_the_import_of_one_long_chat_which_shows_only_once_it_is_whole() {
    let (_folder, store) = open();
    let session = new_session(&store);
    let counts = (0..).inspect(|&line| {
        if line == 3_000 {
            say(&store, &session, "Still there?");
            assert_eq!((sessions(&store).len(), hits(&store, "heron")), (1, 0));
        }
    });
    assert_eq!(store.merge(&long_record(), counts, 3).unwrap().unwrap().session.messages, 5_000);
    assert_eq!(branch(&store, &session), ["Still there?"]);
}

#[test]
fn an_import_that_ends_halfway_leaves_no_new_chat_and_a_grown_one_catches_up_the_next_time() {
    let (folder, store) = open();
    assert_eq!(store.merge(&long_record(), 0..3_000, 3), Ok(None));
    assert_eq!(connect(&folder).query_row("SELECT count(*) FROM entries", [], |row| row.get(0)), Ok(0));

    let session = merge(&store, &record("long", [Message::user("heron 0")]));
    assert_eq!(store.merge(&long_record(), 0..3_000, 3), Ok(None));
    assert_eq!(branch(&store, &session).len(), 1);
    assert_eq!(merge(&store, &long_record()).messages, 5_000);
}

#[test]
fn nobody_has_the_library_alone_while_it_is_shared() {
    let (folder, store) = open();
    let share = Store::open(folder.path(), 1).unwrap().0.share().unwrap();
    assert!(matches!(store.alone(), Err(throughline_store::StoreError::InUse)));
    drop(share);
    assert!(store.alone().is_ok());
}
