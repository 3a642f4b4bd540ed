use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};
use throughline_context::{Blob, CheckpointRecord, Epoch, PinRecord};
use throughline_store::{Lost, Repair};

use crate::*;

/// Zeroes the middle one of a table's pages of this kind. False if it has none.
pub fn spoil(file: &Path, table: &str, kind: &str) -> bool {
    let database = rusqlite::Connection::open(file).unwrap();
    let sql = "SELECT pageno - 1 FROM dbstat WHERE name = ?1 AND pagetype = ?2 ORDER BY path";
    let pages: Vec<u32> = database
        .prepare(sql)
        .unwrap()
        .query_map([table, kind], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    drop(database);
    let Some(&page) = pages.get(pages.len() / 2) else { return false };
    let mut bytes = fs::read(file).unwrap();
    bytes[page as usize * 4096..][..4096].fill(0);
    fs::write(file, bytes).unwrap();
    true
}

const CHATS: usize = 60;

/// A closed library in which every chat has a file, a summary and a pin, with a backup of it.
fn library() -> (tempfile::TempDir, Vec<(Session, ChatRecord)>) {
    let (folder, store) = open();
    let mut chats = Vec::new();
    for number in 0..CHATS {
        let text =
            |line| format!("Chat{number} line{line} {}", "filler ".repeat(if line == 3 { 700 } else { 30 }));
        let mut chat = record(&number.to_string(), (0..6).map(|line| Message::user(text(line))));
        let blob = Blob { hash: format!("{:x}", Sha256::digest(text(3))), bytes: text(3).into() };
        chat.entries[0].message.attachments =
            vec![Attachment { blob: Some(blob.hash.clone()), ..document(&text(3)) }];
        chat.blobs = vec![blob];
        chat.pins = vec![PinRecord::Note(text(0))];
        let epoch = Epoch::imported(text(0), 2);
        chat.checkpoints = vec![CheckpointRecord {
            anchor: 1,
            created_at: Some(1),
            epoch,
            edited: false,
            provisional: false,
            reach: None,
        }];
        let session = merge(&store, &chat);
        let stored = store.read(|db| db.record(&session.id)).unwrap();
        chats.push((session, stored));
    }
    back_up_daily(&store, DAY);
    store.close();
    (folder, chats)
}

fn copy_of(library: &tempfile::TempDir) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for made in ["backups", "locks"] {
        fs::create_dir(folder.path().join(made)).unwrap();
    }
    for file in ["throughline.db", &format!("backups/throughline-{DAY}.db")] {
        fs::copy(library.path().join(file), folder.path().join(file)).unwrap();
    }
    fs::write(folder.path().join("locks/suspect"), "").unwrap();
    folder
}

/// Exactly the chats that differ are named, and the backup then makes each whole.
#[track_caller]
fn repaired(folder: &tempfile::TempDir, chats: &[(Session, ChatRecord)], what: &str) -> Repair {
    let (store, repair) = Store::open(folder.path(), 2 * DAY).unwrap();
    let repair = repair.expect(what);
    let is_whole = |(session, record): &(Session, ChatRecord)| {
        let now = store.read(|db| db.record(&session.id));
        now.is_ok_and(|now| ChatRecord { updated_at: record.updated_at, ..now } == *record)
    };
    for chat in chats {
        let is_named = repair.chats.iter().any(|loss| loss.session == chat.0.id);
        assert_eq!(is_named, !is_whole(chat), "{what}: {} in {repair:?}", chat.0.title);
    }
    assert_eq!(repair.damaged_file.is_some(), repair.lost_anything(), "{what}");
    assert_eq!(store.fetch_lost(&store.alone().unwrap()).unwrap().chats, [], "{what}");
    assert!(chats.iter().all(is_whole), "{what}");
    assert_eq!((hits(&store, "Chat7 line5"), sessions(&store).len()), (1, CHATS), "{what}");
    store.back_up(throughline_store::BackupReason::Asked, 3 * DAY, || false).expect("the library is sound");
    repair
}

#[test]
fn a_page_of_any_table_or_index_costs_only_the_chats_on_it() {
    let (library, chats) = library();
    let database = connect(&library);
    let mut names = database.prepare("SELECT name FROM sqlite_schema WHERE rootpage > 0").unwrap();
    for name in names.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
        for kind in ["leaf", "overflow", "internal"] {
            let folder = copy_of(&library);
            if spoil(&folder.path().join("throughline.db"), &name, kind) {
                let repair = repaired(&folder, &chats, &format!("{name}, {kind}"));
                let most = match name.as_str() {
                    _ if kind == "internal" => 0,
                    "entries" | "blobs" | "document_parts" => 4,
                    "sessions" | "checkpoints" | "marks" | "documents" => CHATS - 1,
                    _ => 0,
                };
                assert!(repair.chats.len() <= most && !repair.others_unknown, "{name}, {kind}: {repair:?}");
            }
        }
    }
}

#[test]
fn losing_the_files_first_page_or_part_of_its_schema_costs_no_chat() {
    let (library, chats) = library();
    for kind in ["internal", "leaf"] {
        let folder = copy_of(&library);
        fs::remove_file(folder.path().join("locks/suspect")).unwrap();
        assert!(spoil(&folder.path().join("throughline.db"), "sqlite_schema", kind));
        assert_eq!(repaired(&folder, &chats, kind).chats, []);
    }
}

#[test]
fn a_table_whose_definition_cannot_be_read_keeps_its_rows() {
    let (library, chats) = library();
    for table in ["entries", "sessions", "checkpoints"] {
        let folder = copy_of(&library);
        let change = format!(
            "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE (' WHERE name = '{table}'"
        );
        connect(&folder).execute_batch(&change).unwrap();
        assert_eq!(repaired(&folder, &chats, table).chats, []);
    }
}

#[test]
fn noise_anywhere_in_the_file_never_stops_a_repair() {
    let (library, _) = library();
    let whole = fs::read(library.path().join("throughline.db")).unwrap();
    let mut seed = std::env::var("NOISE_SEED").map_or(7_u64, |seed| seed.parse().unwrap());
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % below
    };
    for round in 0..12 {
        let (folder, mut bytes) = (copy_of(&library), whole.clone());
        for _ in 0..10 {
            // Half of it hits a page's header and its pointers to cells.
            let start = (1 + random(bytes.len() / 4096 - 2)) * 4096 + random(2) * random(4096);
            (start..start + 1 + random(64)).for_each(|at| bytes[at] = random(256) as u8);
        }
        fs::write(folder.path().join("throughline.db"), bytes).unwrap();
        let (store, repair) = Store::open(folder.path(), 2 * DAY).unwrap();
        assert!(repair.is_some(), "round {round}: {:?}", store.repair(&store.alone().unwrap(), DAY));
        for session in sessions(&store) {
            store.read(|db| db.record(&session.id)).unwrap_or_else(|error| panic!("round {round}: {error}"));
        }
        let (left, found) = (sessions(&store).len(), hits(&store, "line5"));
        assert!(left >= CHATS - 1 && found > 40, "round {round}: {left} chats, {found} hits, {repair:?}");
        store.back_up(throughline_store::BackupReason::Asked, 3 * DAY, || false).unwrap();
    }
}

#[test]
fn another_backup_serves_if_the_one_that_was_offered_is_gone() {
    let (library, _) = library();
    let folder = copy_of(&library);
    spoil(&folder.path().join("throughline.db"), "entries", "leaf");
    let (store, repair) = Store::open(folder.path(), 2 * DAY).unwrap();
    let backups = folder.path().join("backups");
    fs::rename(
        backups.join(repair.unwrap().chats[0].backup.as_ref().unwrap()),
        backups.join("throughline-5.db"),
    )
    .unwrap();
    assert_eq!(store.fetch_lost(&store.alone().unwrap()).unwrap().chats, []);
}

#[test]
fn a_value_that_cannot_be_read_costs_only_its_own_row() {
    let (library, chats) = library();
    for (change, lost) in [
        (
            "UPDATE sessions SET options = '{' WHERE key = 5; UPDATE sessions SET title = 'x' WHERE key = 5",
            Lost::Part { messages: 0, options: true },
        ),
        ("UPDATE entries SET extra = '[1' WHERE id = 9", Lost::Part { messages: 1, options: false }),
        (
            "UPDATE entries SET text = CAST(x'ff' AS TEXT) WHERE id = 9",
            Lost::Part { messages: 1, options: false },
        ),
        ("UPDATE checkpoints SET epoch = '{}' WHERE id = 4", Lost::Part { messages: 0, options: false }),
    ] {
        let folder = copy_of(&library);
        connect(&folder).execute_batch(change).unwrap();
        let losses = repaired(&folder, &chats, change).chats;
        assert_eq!(losses.into_iter().map(|loss| loss.lost).collect::<Vec<_>>(), [lost]);
    }
}

#[test]
fn a_file_that_is_cut_short_keeps_what_is_left_of_it() {
    let (library, chats) = library();
    let folder = copy_of(&library);
    let file = fs::File::options().write(true).open(folder.path().join("throughline.db")).unwrap();
    file.set_len(file.metadata().unwrap().len() - 3 * 4096).unwrap();
    assert!(repaired(&folder, &chats, "cut short").chats.len() < CHATS / 2);
}

#[test]
fn a_file_that_is_no_database_is_kept_and_so_is_its_last_backup() {
    let (library, chats) = library();
    for bytes in [b"not a database ".repeat(500), Vec::new()] {
        let folder = copy_of(&library);
        fs::remove_file(folder.path().join("locks/suspect")).unwrap();
        fs::write(folder.path().join("throughline.db"), &bytes).unwrap();
        let repair = repaired(&folder, &chats, "no database");
        assert!(repair.others_unknown && repair.chats.iter().all(|loss| loss.lost == Lost::Chat));
        assert_eq!(fs::read(repair.damaged_file.unwrap()).unwrap(), bytes);

        let (store, _) = Store::open(folder.path(), 3 * DAY).unwrap();
        for day in 4..12 {
            back_up_daily(&store, day * DAY);
        }
        assert_eq!(store.backups().unwrap().last().unwrap().created_at, DAY);
    }
}
