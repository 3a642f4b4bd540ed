use std::fs;

use throughline_store::{BackupReason, StoreError};

use crate::*;

fn days(store: &Store) -> Vec<i64> {
    store.backups().unwrap().iter().map(|backup| backup.created_at / DAY).collect()
}

#[test]
fn daily_backups_rotate_and_labelled_ones_stay() {
    let (_folder, store) = open();
    back_up_daily(&store, DAY);
    assert_eq!(store.backups().unwrap(), []);
    say(&store, &new_session(&store), "Something.");
    store.back_up(BackupReason::BeforeUpdate, 0, || false).unwrap();
    for half_days in 2..=18 {
        back_up_daily(&store, half_days * DAY / 2);
    }
    assert_eq!(days(&store), [9, 8, 7, 6, 5, 0]);
    assert_eq!(store.backups().unwrap()[5].reason, BackupReason::BeforeUpdate);
}

#[test]
fn a_wrong_clock_pushes_out_nothing() {
    let (_folder, store) = open();
    say(&store, &new_session(&store), "Something.");
    for day in [101, 102, 103, 104, 500, 105, 105, 105] {
        back_up_daily(&store, day * DAY);
    }
    assert_eq!(days(&store), [500, 105, 104, 103, 102, 101]);
}

#[test]
fn a_copy_that_fails_its_check_is_no_backup() {
    let (folder, store) = open();
    merge(&store, &record("a", (0..500).map(|line| Message::user(format!("word{line}")))));
    connect(&folder)
        .execute("UPDATE search_data SET block = zeroblob(length(block)) WHERE id > 10", [])
        .unwrap();
    assert_eq!(store.back_up_daily(DAY, || false), Err(StoreError::Damaged));
    assert_eq!(fs::read_dir(folder.path().join("backups")).unwrap().count(), 0);
    assert!(!store.repair(&store.alone().unwrap(), DAY).unwrap().unwrap().lost_anything());
    back_up_daily(&store, DAY);
    assert_eq!((days(&store), hits(&store, "\"word7\"")), (vec![1], 1));
}

#[test]
fn a_backup_restores_if_only_its_index_is_damaged_and_is_refused_if_a_message_is() {
    for (table, restores) in [("search_data", true), ("entries", false)] {
        let (folder, store) = open();
        let session = merge(&store, &record("a", (0..500).map(|line| Message::user(format!("word{line}")))));
        back_up_daily(&store, DAY);
        say(&store, &session, "Later.");
        let name = store.backups().unwrap().remove(0).name;
        crate::damage::spoil(&folder.path().join("backups").join(&name), table, "leaf");
        let restored = store.restore(&store.alone().unwrap(), &name, 2 * DAY);
        assert_eq!(restored, if restores { Ok(()) } else { Err(StoreError::BackupDamaged { name }) });
        assert_eq!(
            (branch(&store, &session).len(), hits(&store, "\"word7\"")),
            (if restores { 500 } else { 501 }, 1)
        );
    }
}

#[test]
fn only_a_listed_backup_can_be_deleted() {
    let (folder, store) = open();
    assert!(matches!(
        store.delete_backups(&["../throughline.db".into()]),
        Err(StoreError::NoSuchBackup { .. })
    ));
    assert!(folder.path().join("throughline.db").exists());
}
