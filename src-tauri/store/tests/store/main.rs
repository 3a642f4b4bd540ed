mod backups;
mod correcting;
mod damage;
mod files;
mod migration;
mod times;
mod tree;
mod vectors;
mod words;
mod writers;

use throughline_context::{Attachment, AttachmentContent, ChatRecord, EntryId, EntryRecord, Message, Source};
use throughline_store::{NewEntry, Session, Shelf, Store};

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

const DAY: i64 = 24 * 60 * 60 * 1000;

fn back_up_daily(store: &Store, now: i64) {
    store.back_up_daily(now, || false).unwrap();
}

fn document(text: &str) -> Attachment {
    let content = AttachmentContent::Document { text: text.into(), pages: vec![0] };
    Attachment::new("a.txt", "text/plain", None, content)
}

fn record(id: &str, messages: impl IntoIterator<Item = Message>) -> ChatRecord {
    let entry = |(index, message): (usize, _)| EntryRecord {
        source_id: index.to_string(),
        parent: index.checked_sub(1),
        message,
        ..EntryRecord::default()
    };
    let entries: Vec<_> = messages.into_iter().enumerate().map(entry).collect();
    ChatRecord {
        source: Source { format: "pi".into(), id: id.into() },
        title: format!("Chat {id}"),
        created_at: Some(1),
        updated_at: Some(2),
        leaf: entries.len().checked_sub(1),
        entries,
        ..ChatRecord::default()
    }
}

fn merge(store: &Store, record: &ChatRecord) -> Session {
    store.merge(record, std::iter::repeat(1), 3).unwrap().unwrap().session
}

fn sessions(store: &Store) -> Vec<Session> {
    store.read(|db| db.sessions(Shelf::Active)).unwrap()
}

fn hits(store: &Store, query: &str) -> usize {
    store.catch_up_index(None, &|| false).unwrap();
    store.read(|db| db.search(query, None, 0)).unwrap().found.len()
}

fn connect(folder: &tempfile::TempDir) -> rusqlite::Connection {
    rusqlite::Connection::open(folder.path().join("throughline.db")).unwrap()
}
