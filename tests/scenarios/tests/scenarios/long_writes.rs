//! A reply beside other writes, and what deleting leaves behind.

use crate::prelude::*;

#[test]
fn a_reply_streams_and_stops_while_another_writer_holds_the_database() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    app.script(Reply { chunk_delay_ms: 20, ..Reply::text(tagged(1, 1_500)).held_after(1) });
    chat.send_without_waiting("Go on.");
    app.wait_until_held();
    let database = app.folder.database();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    app.provider().release();
    eventually("a second of words", || {
        (chat.view()["streaming"]["sequence"].as_u64() > Some(50)).then_some(())
    });
    chat.press("stop");
    eventually("the provider to be hung up on", || {
        (app.last_turn().progress == Progress::Abandoned).then_some(())
    });
    let streamed = chat.view()["streaming"]["text"].take();
    drop(database);
    chat.wait_until_free();
    assert_eq!((json!(chat.last_entry().text), chat.last_entry().ending), (streamed, "stopped".into()));
}

#[test]
fn emptying_the_trash_behind_a_reader_reports_what_happened_and_finishes_later() {
    let app = Setup::window(8192).in_app().start();
    let chat = app.import(&["My zeppelin is purple.".into(), "Noted.".into()]);
    app.ask("back_up_now", json!({}));
    chat.ask("shelve_session", json!({"shelf": "trash"}));
    let reader = app.folder.database();
    reader.execute_batch("BEGIN; SELECT count(*) FROM entries").unwrap();
    let emptied = app.ask("empty_trash", json!({}));
    assert_eq!(
        (&emptied["chats"], list(&emptied["backups"]).len(), &emptied["traces_remain"]),
        (&json!(1), 1, &json!(true))
    );
    assert!(app.events().iter().any(|event| matches!(event, Event::LibraryWorkChanged { work: Some(_) })));
    reader.execute_batch("COMMIT").unwrap();
    app.ask("delete_backups", json!({"names": emptied["backups"]}));
    eventually("the scrub", || {
        let left = reader
            .query_row("SELECT count(*) FROM library WHERE name = 'traces'", [], |row| row.get::<_, u32>(0));
        (left == Ok(0)).then_some(())
    });
    assert_eq!(app.folder.files_holding("", "zeppelin"), [] as [std::path::PathBuf; 0]);
}

#[test]
fn a_file_that_is_taken_out_of_a_draft_or_the_queue_is_gone_unless_a_message_has_it_too() {
    let app = Setup::window(100_000).in_app().start();
    let chat = app.new_chat();
    let attach = |word: &str| {
        let file = chat.ask(
            "attach_file",
            json!({"path": app.folder.write_outside("a.txt", format!("{word} ").repeat(3_000))}),
        );
        chat.ask("save_draft", json!({"draft": {"attachments": [file]}}));
        file["id"].clone()
    };
    chat.ask("send", json!({"text": "Keep it.", "attachments": [attach("heron")], "wait": true}));
    attach("heron");
    attach("zeppelin");
    chat.ask("save_draft", json!({"draft": {}}));
    app.hold_next_reply();
    chat.send_without_waiting("Go on.");
    let queued = chat.ask("enqueue", json!({"text": "", "attachments": [attach("gondola")]}));
    chat.ask("unqueue", json!({"message": queued, "to_draft": false}));
    app.restart();
    for word in ["zeppelin", "gondola"] {
        assert_eq!(app.folder.files_holding("", word), [] as [std::path::PathBuf; 0]);
    }
    assert_eq!(
        list(&app.cli(&["export", "--format", "json"])["records"]).len(),
        2,
        "the chat and its one file"
    );
}
