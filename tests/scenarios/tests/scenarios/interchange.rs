//! Import, export and deleting for good.

use crate::attachments::{picture, send_with};
use crate::prelude::*;

#[test]
fn importing_again_adds_only_what_is_new_and_keeps_what_was_said_here() {
    let app = Setup::window(8192).start();
    let texts = history(600, 60);
    let export = |count: usize| {
        json!([chatgpt_conversation("kept", &texts[..count]), chatgpt_conversation("grown", &texts[..count])])
    };
    let import = |count| {
        app.ask("import", json!({"path": app.folder.write_outside("export.json", export(count).to_string())}))
    };
    let first = import(6);
    let [kept, grown] = [0, 1].map(|index| app.chat(&first["sessions"][index]["id"]));
    let again = app.folder.assert_writes_nothing(|| import(6));
    assert!(
        list(&again["sessions"]).len() == 2
            && list(&again["sessions"]).iter().all(|session| session["added"] == 0)
    );

    kept.send("Said here.");
    kept.ask("rename_session", json!({"title": "My own title"}));
    let said_here = kept.transcript();
    assert!(list(&import(10)["sessions"]).iter().all(|session| session["added"] == 4));
    assert_eq!(app.sessions().len(), 2);
    assert_eq!(grown.transcript(), texts);
    assert_eq!(kept.transcript(), said_here);
    assert_eq!(kept.view()["summary"]["title"], "My own title");
    assert_eq!(kept.timeline()[6].branch["count"], 2, "what is new is a branch beside it");
}

#[test]
fn a_bad_chat_is_skipped_and_named_and_nothing_imported_is_an_error() {
    let app = Setup::window(8192).start();
    let export = json!([chatgpt_conversation("good", &history(200, 50)), {"id": "bad", "title": "Torn", "mapping": 7}]);
    let report =
        app.ask("import", json!({"path": app.folder.write_outside("export.json", export.to_string())}));
    assert_eq!(list(&report["sessions"]).len(), 1);
    assert!(
        string(&report["skipped"][0]["what"]).contains("Torn") && report["skipped"][0]["why"].is_string()
    );

    for contents in ["", "[]", "Dear diary", &"[".repeat(100_000)] {
        let path = app.folder.write_outside("other.json", contents);
        let failure =
            app.folder.assert_writes_nothing(|| app.attempt("import", json!({"path": path}))).unwrap_err();
        assert_eq!(failure.code, FailureCode::Import);
    }
}

#[test]
fn cancelling_an_import_leaves_whole_chats_and_the_app_usable() {
    let app = Setup::window(8192).start();
    let texts = history(1000, 50);
    let export: Value =
        (0..400).map(|number| chatgpt_conversation(&format!("chat-{number}"), &texts)).collect();
    let importing =
        app.begin("import", json!({"path": app.folder.write_outside("export.json", export.to_string())}));
    app.wait_for_event(|event| matches!(event, Event::ImportProgress { chats: 1.., .. }));
    app.ask("cancel_import", json!({}));
    let report = importing.finish().unwrap();
    assert_eq!(report["cancelled"], true);
    assert_eq!(app.sessions().len(), list(&report["sessions"]).len());
    assert!(app.sessions().iter().all(|session| session["messages"] == texts.len()));
    app.new_chat().send("Still here?");
}

#[test]
fn an_export_of_our_own_chat_imported_here_adds_nothing() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    chat.send("Hi");
    let path = app.folder.outside("export.json");
    chat.ask("export", json!({"format": "json", "path": path}));
    assert_eq!(app.import_file(&path).id, chat.id);
    assert_eq!((app.sessions().len(), chat.timeline().len()), (1, 2));
    assert!(chat.timeline()[0].branch.is_null());
}

#[test]
fn an_html_export_has_its_dividers_and_no_script() {
    let app = Setup::window(8192).start();
    let hostile = "<script>alert(1)</script> <img src=x onerror=alert(1)> [link](javascript:alert(1))";
    let chat = app.import(&[vec![hostile.into(), hostile.into()], history(3000, 60)].concat());
    chat.ask("rename_session", json!({"title": hostile}));
    app.script(Reply::text(format!("They spoke of harbours. {hostile}")).for_summary());
    chat.compact();
    let path = app.folder.outside("export.html");
    chat.ask("export", json!({"format": "html", "path": path}));
    let html = std::fs::read_to_string(path).unwrap();
    assert!(html.contains("They spoke of harbours."));
    assert!(["<script", "<img src=x", "href=\"javascript:"].iter().all(|live| !html.contains(live)));
}

#[test]
fn emptying_the_trash_leaves_a_chats_marker_word_nowhere() {
    // It is its own stem, and shares no start with another word, so the search index holds it whole.
    const MARKER: &str = "xylokrump";
    let app = Setup::window(4096).start();
    let (survivor, chat) = (
        app.new_chat(),
        app.import(&[vec![format!("{MARKER} begins it"), "Yes.".into()], history(6000, 60)].concat()),
    );
    let shared = picture(&app, "shared.png");
    send_with(&survivor, "Keep me.", std::slice::from_ref(&shared));
    app.script(Reply { reasoning: Some(format!("Thinking of {MARKER}")), ..search_history(MARKER) });
    app.script(Reply::text(format!("A summary of {MARKER}")).for_summary().always());
    send_with(
        &chat,
        &format!("What is {MARKER}?"),
        &[app.folder.write_outside("notes.txt", format!("File on {MARKER}")), shared],
    );
    chat.compact();
    chat.ask(
        "edit_summary",
        json!({"checkpoint": chat.divider_in_force().id, "summary": format!("Edited {MARKER}")}),
    );
    chat.ask("pin_note", json!({"text": format!("Pinned {MARKER}")}));
    let unsent = chat.ask(
        "attach_file",
        json!({"path": app.folder.write_outside("unsent.txt", format!("Unsent {MARKER}"))}),
    );
    chat.ask("save_draft", json!({"draft": {"text": format!("Drafted {MARKER}"), "attachments": [unsent]}}));
    app.script(Reply::failing(Fault::Raw { status: 400, body: format!("Refused {MARKER}") }));
    chat.send_failure("Once more.");

    chat.ask("shelve_session", json!({"shelf": "trash"}));
    assert_eq!(app.ask("search", json!({"query": MARKER})), json!([]));
    let transcript = chat.transcript();
    chat.ask("shelve_session", json!({"shelf": "active"}));
    assert!(chat.transcript() == transcript && app.sessions().len() == 2, "Undo brings it back");
    chat.ask("shelve_session", json!({"shelf": "trash"}));
    assert!(!app.folder.files_holding("", MARKER).is_empty());

    assert_eq!(app.ask("empty_trash", json!({}))["chats"], 1);
    assert_eq!(app.folder.files_holding("", MARKER), [] as [std::path::PathBuf; 0]);
    assert_eq!(chat.attempt("describe_session", json!({})).unwrap_err().code, FailureCode::NotFound);
    let blob = &survivor.timeline()[0].attachments[0]["blob"];
    assert!(string(&app.ask("read_image", json!({"blob": blob, "max_side": 32}))).starts_with("data:image/"));
    app.folder.assert_database_is_sound();
}

#[test]
fn emptying_the_trash_offers_the_backups_that_hold_the_chat() {
    const MARKER: &str = "xylokrump";
    let app = Setup::window(4096).in_app().start();
    let id = app.cli(&["new"])["id"].take();
    app.cli(&["send", string(&id), MARKER]);
    eventually("the daily backup", || list(&app.ask("list_backups", json!({}))).first().cloned());
    app.chat(&id).ask("shelve_session", json!({"shelf": "trash"}));
    let names = app.ask("empty_trash", json!({}))["backups"].take();
    assert_eq!(list(&names).len(), 1);
    app.ask("delete_backups", json!({"names": names}));
    assert!(app.folder.files_holding("", MARKER).is_empty());
}

#[test]
fn an_export_keeps_each_chats_place_in_the_list() {
    let app = Setup::window(8192).start();
    let [pinned, archived] = [200, 400].map(|tokens| app.import(&history(tokens, 50)));
    pinned.ask("pin_session", json!({"pinned": true}));
    archived.ask("shelve_session", json!({"shelf": "archived"}));
    let path = app.folder.outside("export.json");
    app.ask("export", json!({"session": null, "format": "json", "path": path}));

    let elsewhere = Setup::window(8192).start();
    elsewhere.ask("import", json!({"path": path}));
    let pins_on = |shelf| {
        let sessions = elsewhere.ask("list_sessions", json!({"shelf": shelf}));
        list(&sessions).iter().map(|session| session["pinned"].clone()).collect::<Vec<_>>()
    };
    assert_eq!([pins_on("active"), pins_on("archived")], [[true], [false]]);
}
