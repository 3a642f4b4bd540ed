//! A reply in the person's own words.

use crate::prelude::*;

fn edit_last(chat: &Chat, text: &str) {
    chat.ask("edit_reply", json!({"entry": chat.last_entry().id, "text": text}));
}

fn edited_marks(chat: &Chat) -> Vec<Value> {
    let page = chat.ask("timeline", json!({"from": 0, "count": 2, "whole": true}));
    list(&page).iter().map(|entry| entry["edited"].clone()).collect()
}

#[test]
fn it_asks_nobody_and_replaces_the_old_text_and_its_signature_in_requests() {
    for protocol in Protocol::ALL {
        let app = Setup::window(8192).protocol(protocol).start();
        let chat = app.new_chat();
        app.script(Reply { reasoning: Some("Sydney is large.".into()), ..Reply::text("Sydney.") });
        chat.send("The capital?");
        let (old, requests) = (chat.last_entry(), app.journal().len());
        edit_last(&chat, "Canberra.");
        assert_eq!(app.journal().len(), requests);
        assert_eq!(chat.last_entry().branch["previous"], old.id);

        chat.send("Sure?");
        let turn = app.last_turn();
        let reply = &turn.prompt.messages[1];
        assert_eq!((reply.text.as_str(), &reply.signature), ("Canberra.", &None));
        assert!(!turn.body.to_string().contains("Sydney"));
        app.assert_nothing_was_refused();
        chat.ask("reveal_entry", json!({"entry": old.id}));
        assert_eq!(chat.transcript(), ["The capital?", "Sydney."]);
        assert_eq!(edited_marks(&chat), [false, false]);
    }
}

#[test]
fn its_mark_survives_export_and_import() {
    let (app, elsewhere) = (Setup::window(8192).start(), Setup::window(8192).start());
    let chat = app.import(&["The capital?", "Sydney."].map(String::from));
    edit_last(&chat, "Canberra.");
    assert!(app.cli_text(&["export", &chat.id, "--format", "markdown"]).contains("edited by you"));
    let export = app.cli_text(&["export", &chat.id, "--format", "json"]);
    let copy = elsewhere.import_file(&elsewhere.folder.write_outside("chat.json", export));
    assert_eq!(copy.transcript(), ["The capital?", "Canberra."]);
    assert_eq!(edited_marks(&copy), [false, true]);
}

#[test]
fn a_pin_follows_it_and_a_hidden_reply_stays_hidden() {
    let app = Setup::window(8192).start();
    let chat = app.import(&["The capital?", "Sydney."].map(String::from));
    chat.ask("pin_entry", json!({"entry": chat.last_entry().id, "pinned": true}));
    edit_last(&chat, "Canberra.");
    assert!(chat.last_entry().pinned && !chat.preview("Sure?").text().contains("Sydney"));

    chat.ask("exclude_entry", json!({"entry": chat.last_entry().id, "excluded": true}));
    edit_last(&chat, "Canberra, of course.");
    chat.send("Sure?");
    assert!(!app.last_turn().body.to_string().contains("Canberra"));
}

#[test]
fn only_a_reply_is_edited_and_never_to_nothing() {
    let app = Setup::window(8192).start();
    let chat = app.import(&["The capital?", "Sydney."].map(String::from));
    for (entry, text) in chat.timeline().iter().zip(["Mine.", " \n"]) {
        let edit = || chat.attempt("edit_reply", json!({"entry": entry.id, "text": text}));
        assert_eq!(app.folder.assert_writes_nothing(edit).unwrap_err().code, FailureCode::InvalidInput);
    }
}
