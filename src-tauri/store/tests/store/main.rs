mod files;
mod tree;
mod writers;

use throughline_context::{EntryId, Message};
use throughline_store::{NewEntry, Session, Store};

fn open() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path(), 1).unwrap().0;
    (folder, store)
}

fn new_session(store: &Store) -> Session {
    store.write(|db| db.create_session(1)).unwrap()
}

fn say_under(store: &Store, session: &Session, parent: Option<EntryId>, text: &str) -> EntryId {
    let entry = NewEntry::new(Message::user(text), 1);
    store.write(|db| db.append(session.key, db.session(&session.id)?.leaf, parent, &entry)).unwrap()
}

fn say(store: &Store, session: &Session, text: &str) -> EntryId {
    say_under(store, session, store.read(|db| db.session(&session.id)).unwrap().leaf, text)
}

fn branch(store: &Store, session: &Session) -> Vec<String> {
    let entries = store.read(|db| db.entries(db.session(&session.id)?.key, 0..u32::MAX)).unwrap();
    entries.into_iter().map(|entry| entry.message.text).collect()
}
