use std::fs;

use serde_json::{Value, json};
use throughline_store::{BackupReason, Hold, Slot, StoreError};

use crate::*;

/// A question with a document, a tool's result that quotes it, and a reply that recalled it.
fn format_1(more: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let database = connect(&folder);
    database.execute_batch(include_str!("../../migrations/001-log.sql")).unwrap();
    let file = |name: &str| json!({"name": name, "media_type": "text/plain", "blob": name, "content": {"kind": "document", "text": format!("In {name}.")}});
    let view =
        |id: &str| json!({"id": id, "name": id, "kind": "document", "blob": id, "size": null, "tokens": 3});
    let draft = json!({"text": "Half", "attachments": [view("drafted")], "queued": [{"text": "Next", "attachments": [view("queued")]}]});
    let (sent, drafted, queued, removed) =
        (json!({"attachments": [file("sent")]}), file("drafted"), file("queued"), file("zeppelin"));
    database
        .execute_batch(&format!(
            "PRAGMA user_version = 1; PRAGMA journal_mode = WAL;
             INSERT INTO sessions (id, created_at, updated_at, leaf, length, source_format, source_id) VALUES ('a', 1, 1, 3, 3, 'pi', 'a');
             INSERT INTO entries VALUES
                 (1, 1, NULL, 0, 'user', 1, 1, 1, 1, 1, 0, 0, 1, NULL, 'complete', 'e1', NULL, 'Question', '{sent}'),
                 (2, 1, 1, 1, 'tool', 0, 1, 2, 1, 1, 0, 0, 1, NULL, 'complete', 'e2', NULL, '#1 User, 8 May 2023: Question', NULL),
                 (3, 1, 2, 2, 'assistant', 1, 1, 3, 2, 1, 0, 0, 1, NULL, 'complete', 'e3', '[77,1]', 'Reply', NULL);
             INSERT INTO path VALUES (1, 0, 1), (1, 1, 2), (1, 2, 3);
             INSERT INTO slots VALUES (1, 'draft', '{draft}'), (1, 'attachment drafted', '{drafted}'),
                 (1, 'attachment queued', '{queued}'), (1, 'attachment zeppelin', '{removed}');
             INSERT INTO blobs VALUES ('sent', x'01'), ('drafted', x'02'), ('queued', x'03'), ('zeppelin', x'04');
             INSERT INTO blob_uses SELECT 1, hash FROM blobs; {more}"
        ))
        .unwrap();
    folder
}

#[test]
fn format_1_keeps_its_documents_queue_and_citations_and_loses_only_removed_files() {
    let folder = format_1("");
    let (store, repair) = Store::open(folder.path(), DAY).unwrap();
    assert_eq!((repair, store.backups().unwrap()[0].reason), (None, BackupReason::BeforeUpdate));
    let session = sessions(&store).remove(0);
    store
        .write(|db| {
            let record = db.record(&session.id)?;
            assert_eq!(record.entries[0].message.attachments[0].text(), Some("In sent."));
            assert_eq!(
                record.entries.iter().map(|entry| entry.citations.len()).collect::<Vec<_>>(),
                [0, 1, 1]
            );
            let recalled = record.entries[2].citations[0].passage;
            assert!(recalled.is_some_and(|passage| passage.end == 0), "nobody knows that it came whole");
            let queued = db.queue::<Value>(session.key)?.remove(0);
            assert_eq!(
                (queued.text.as_str(), queued.hold, &queued.attachments[0]["id"]),
                ("Next", Some(Hold::Restart), &json!("queued"))
            );
            assert_eq!(db.slot::<Value>(session.key, Slot::Draft)?.unwrap()["text"], "Half");
            for id in ["drafted", "queued"] {
                assert!(db.staged(session.key, id)?.is_some() && db.blob(id).is_ok());
            }
            for excluded in [true, false] {
                db.set_excluded_with_quotations(session.key, EntryId(1), excluded, 2)?;
                assert_eq!(
                    [2, 3].map(|id| db.entry(session.key, EntryId(id)).unwrap().excluded),
                    [excluded, false]
                );
            }
            Ok(())
        })
        .unwrap();
    store.close();
    assert!(
        !String::from_utf8_lossy(&fs::read(folder.path().join("throughline.db")).unwrap())
            .contains("zeppelin")
    );

    // The backup is of format 1, as are those that people already have.
    store.restore(&store.alone().unwrap(), &store.backups().unwrap()[0].name, 2 * DAY).unwrap();
    assert_eq!(branch(&store, &session).len(), 3);
}

#[test]
fn a_damaged_format_1_is_salvaged_and_migrated() {
    for (table, kind) in [("path", "leaf"), ("sqlite_schema", "internal")] {
        // A salvage checks each file against its hash, which this one does not have.
        let folder = format_1(r#"UPDATE entries SET extra = replace(extra, '"blob":"sent"', '"blob":null')"#);
        assert!(crate::damage::spoil(&folder.path().join("throughline.db"), table, kind));
        let (store, repair) = Store::open(folder.path(), DAY).unwrap();
        assert_eq!(repair.unwrap().chats, []);
        assert_eq!((branch(&store, &sessions(&store)[0]).len(), hits(&store, "sent")), (3, 1));
    }
}

#[test]
fn a_migration_that_fails_changes_nothing() {
    let folder = format_1("CREATE TABLE citations (in_the_way)");
    assert!(Store::open(folder.path(), DAY).is_err());
    let sql = "SELECT user_version, (SELECT count(*) FROM slots) FROM pragma_user_version";
    assert_eq!(connect(&folder).query_row(sql, [], |row| row.try_into()), Ok((1, 4)));
}

#[test]
fn a_newer_database_is_refused_untouched() {
    let folder = format_1("PRAGMA user_version = 99");
    let before = fs::read(folder.path().join("throughline.db")).unwrap();
    assert!(matches!(Store::open(folder.path(), 2), Err(StoreError::TooNew { found: 99, .. })));
    assert_eq!(fs::read(folder.path().join("throughline.db")).unwrap(), before);
}

#[test]
fn the_index_of_format_1_is_built_again_with_what_it_lacked() {
    let folder = format_1(
        "UPDATE entries SET text = 'Die Hauptstraße' WHERE id = 3;
         INSERT INTO passages VALUES (1 << 32, 3, 0, 0, 16);
         INSERT INTO search (rowid, short) VALUES (1 << 32, 'Die Hauptstraße');",
    );
    let store = Store::open(folder.path(), DAY).unwrap().0;
    say(&store, &sessions(&store)[0], "Said before the index has caught up: Hauptstrasse");
    // It is cut short once, as by a restart.
    let steps = std::cell::Cell::new(0);
    store.catch_up_index(None, &|| steps.replace(steps.get() + 1) > 0).unwrap();
    drop(store);
    let store = Store::open(folder.path(), DAY).unwrap().0;
    assert_eq!([hits(&store, "hauptstrasse"), hits(&store, "question")], [2, 1]);

    drop(Store::open(folder.path(), DAY).unwrap());
    let behind = connect(&folder).query_row("SELECT count(*) FROM index_backlog", [], |row| row.get(0));
    assert_eq!(behind, Ok(0), "it is built only once");
}
