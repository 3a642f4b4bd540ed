//! A restore has the library to itself, and a folder that was left broken still opens.

use crate::prelude::*;

fn back_up(app: &App) -> Value {
    app.ask("back_up_now", json!({}));
    json!({"name": app.ask("list_backups", json!({}))[0]["name"]})
}

#[test]
fn it_is_refused_while_another_process_replies_and_can_be_taken_back_afterwards() {
    let app = Setup::window(8192).in_app().start();
    let chat = app.new_chat();
    chat.send("Before the backup.");
    let backup = back_up(&app);
    app.hold_next_reply();
    let _replying = app.spawn_cli(&["send", &chat.id, "After the backup."]);
    app.wait_until_held();
    assert_eq!(app.attempt("restore_backup", backup.clone()).unwrap_err().code, FailureCode::Busy);

    app.provider().release();
    eventually("the reply", || (chat.transcript().len() == 4).then_some(()));
    app.ask("restore_backup", backup);
    assert_eq!(chat.asked(), ["Before the backup."]);
    assert!(app.events().contains(&Event::LibraryChanged));
    let before = app.ask("list_backups", json!({}))[0].take();
    assert_eq!(before["reason"], "before_restore");
    app.ask("restore_backup", json!({"name": before["name"]}));
    assert_eq!(chat.asked(), ["Before the backup.", "After the backup."]);
    app.folder.assert_database_is_sound();
}

#[test]
fn work_in_the_background_gives_way_to_it() {
    let app = Setup::window(8192).in_app().set("compaction.prepare_in_background", true).start();
    let chat = chat_filling(&app, 0.8);
    let backup = back_up(&app);
    app.script(Reply::text("A summary that never ends").held_after(1).for_summary());
    chat.send("Go on.");
    app.wait_until_held();
    app.ask("restore_backup", backup);
    assert!(!chat.transcript().contains(&"Go on.".into()));
}

#[test]
fn a_reply_that_belongs_nowhere_is_set_aside_and_named() {
    let orphan = json!({"parent": 999, "message": {"role": "assistant", "text": "Half a reply"}, "created_at": 1, "model": "m", "recalled": []});
    for slot in [orphan.to_string(), "{\"Half a reply".to_owned()] {
        let app = Setup::window(8192).start();
        let chat = app.new_chat();
        chat.send("Hello");
        app.restart();
        let database = app.folder.database();
        database
            .execute("INSERT INTO slots VALUES (1, 'reply', ?1), (1, 'former leaf', '998')", [slot])
            .unwrap();
        database.execute("INSERT INTO marks (session, kind, subject, created_at) VALUES (1, 'pin', 997, 1), (1, 'exclude', 997, 1)", []).unwrap();
        drop(database);

        let repair = app.ask("read_repair", json!({}));
        assert_eq!(repair["chats"][0]["title"], "Hello");
        assert!(
            std::fs::read_to_string(string(&repair["chats"][0]["lost"]["path"]))
                .unwrap()
                .contains("Half a reply")
        );
        chat.send("Still there?");
        assert_eq!(chat.asked(), ["Hello", "Still there?"]);
        app.ask("dismiss_repair", json!({}));
        assert!(app.ask("read_repair", json!({})).is_null());
    }
}

#[test]
fn a_daily_backup_that_fails_is_told() {
    let app = Setup::window(8192).in_app().start();
    std::fs::create_dir_all(app.folder.data().join("backups/unfinished/in the way")).unwrap();
    app.new_chat().send("Hello");
    app.wait_for_event(|event| matches!(event, Event::Notice { notice: Notice::BackupFailed { .. }, .. }));
}
