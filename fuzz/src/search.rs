//! Any text is a valid query, for the person's search and for recall.

use std::sync::LazyLock;

use tempfile::TempDir;
use throughline_context::{Message, recall};
use throughline_store::{NewEntry, SessionKey, Store};

static CHAT: LazyLock<(Store, SessionKey, TempDir)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path(), 1).unwrap().0;
    let key = store.write(|db| db.create_session(1)).unwrap().key;
    let long = "Oak shelves cost 420 in the café. 我们去北京。".repeat(60);
    let mut leaf = None;
    for text in ["a AND b - \"c\" * (d)", "naïve שלום ภาษาไทย 한국어 🙂", &long] {
        let entry = NewEntry::new(Message::user(text), 1);
        leaf = Some(store.write(|db| db.append(key, leaf, leaf, &entry)).unwrap());
    }
    (store, key, folder)
});

pub fn check(bytes: &[u8]) -> bool {
    let query = String::from_utf8_lossy(bytes);
    let (store, key, _) = &*CHAT;
    let searched = store.read(|db| {
        for term in recall::terms(&query, &[&query]) {
            db.passages_holding(&[&term.text], &(0..i64::MAX).into(), 10)?;
        }
        Ok((db.search(&query, None, 0)?, db.search(&query, Some(*key), 0)?))
    });
    let (everywhere, in_chat) = searched.unwrap();
    assert_eq!(everywhere, in_chat);
    !in_chat.found.is_empty()
}
