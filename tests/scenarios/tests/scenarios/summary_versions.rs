//! No edit, Redo or Undo loses a summary.

use crate::prelude::*;

fn all(chat: &Chat, field: &str) -> Vec<Value> {
    let page = chat.ask("timeline", json!({"from": 0, "count": 2000, "whole": false}));
    list(&page).iter().flat_map(|entry| list(&entry[field]).to_vec()).collect()
}

pub fn newest_divider(chat: &Chat) -> Value {
    all(chat, "dividers").pop().expect("a divider")
}

fn versions(chat: &Chat) -> Vec<String> {
    list(&newest_divider(chat)["versions"]).iter().map(|version| string(&version["summary"]).into()).collect()
}

fn go_back_to(chat: &Chat, summary: &str) {
    let divider = newest_divider(chat);
    let version = list(&divider["versions"]).iter().find(|version| version["summary"] == summary).unwrap();
    chat.ask("restore_summary", json!({"checkpoint": divider["id"], "version": version["number"]}));
    assert!(chat.preview("Next?").text().contains(summary));
}

fn edited_chat(app: &App) -> Chat<'_> {
    let chat = chat_filling(app, 0.8);
    app.script(Reply::text("As written.").for_summary().always());
    chat.compact();
    app.provider().clear_script();
    chat.ask("edit_summary", json!({"checkpoint": chat.divider_in_force().id, "summary": "My own summary."}));
    chat
}

#[test]
fn every_version_is_listed_once_and_can_be_gone_back_to() {
    let app = Setup::window(8192).start();
    let chat = edited_chat(&app);
    let edited = newest_divider(&chat);
    app.script(Reply::text("Written again.").for_summary().always());
    chat.press("redo_summary");
    assert_eq!(versions(&chat), ["My own summary.", "As written."]);

    go_back_to(&chat, "As written.");
    assert!(!chat.divider_in_force().edited);
    assert_eq!(versions(&chat), ["Written again.", "My own summary."]);
    go_back_to(&chat, "Written again.");
    go_back_to(&chat, "My own summary.");
    assert_eq!(versions(&chat), ["Written again.", "As written."]);
    assert_eq!(newest_divider(&chat)["tokens_after"], edited["tokens_after"]);
    assert!(chat.dividers().len() == 1 && chat.divider_in_force().edited && all(&chat, "undone").is_empty());

    chat.press("undo_checkpoint");
    let undone = all(&chat, "undone");
    assert!(undone.len() == 1 && undone[0]["summary"] == "My own summary.", "{undone:?}");
}

#[test]
fn an_undone_divider_comes_back_after_a_restart_and_a_slice() {
    let app = Setup::window(8192).model("small", 4096).start();
    let chat = edited_chat(&app);
    chat.choose_model("test/small");
    let request = chat.preview_body("Next?");
    for _ in 0..2 {
        chat.press("undo_checkpoint");
        app.restart();
        chat.open();
        assert_eq!(chat.divider_kinds(), [ResumeSlice]);
        chat.ask("restore_summary", json!({"checkpoint": all(&chat, "undone")[0]["id"]}));
        assert_eq!(chat.divider_kinds(), [Manual]);
        assert_eq!(chat.preview_body("Next?"), request);
        assert!(chat.view()["reduced"].is_null() && all(&chat, "undone").is_empty());
        chat.assert_each_message_has_one_state();
    }
}

#[test]
fn a_carried_over_summary_comes_back() {
    let app = Setup::window(8192).start();
    let chat = app.chat(&edited_chat(&app).press("continue_in_new_session"));
    let request = chat.preview_body("Next?");
    chat.press("undo_checkpoint");
    assert_ne!(chat.preview_body("Next?"), request);
    chat.ask("restore_summary", json!({"checkpoint": all(&chat, "undone")[0]["id"]}));
    assert_eq!(chat.preview_body("Next?"), request);
}

#[test]
fn no_summary_comes_back_across_a_fresh_start() {
    let app = Setup::window(8192).start();
    let chat = edited_chat(&app);
    chat.press("undo_checkpoint");
    chat.press("fresh_start");
    let undone = &all(&chat, "undone")[0];
    assert_eq!(undone["can_be_restored"], false);
    let restore = || chat.attempt("restore_summary", json!({"checkpoint": undone["id"]}));
    assert_eq!(restore().unwrap_err().code, FailureCode::InvalidInput);
    assert_eq!(chat.divider_kinds(), [FreshStart]);
    chat.press("undo_checkpoint");
    restore().unwrap();
    assert_eq!(chat.divider_in_force().summary, "My own summary.");
}
