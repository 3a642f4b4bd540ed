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
