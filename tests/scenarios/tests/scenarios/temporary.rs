//! A temporary chat draws on nothing, gives nothing, and leaves nothing.

use crate::across_chats::{ALLERGY, knows_allergy, titled};
use crate::prelude::*;

const SECRET: &str = "The surprise is a xylophone.";

fn temporary(app: &App) -> Chat<'_> {
    let chat = app.chat(&app.ask("new_session", json!({"temporary": true})));
    chat.send(SECRET);
    chat
}

#[test]
fn it_draws_on_nothing_and_reaches_no_other_chat_search_export_or_backup() {
    let app =
        Setup::window(4096).in_app().set("recall.across_chats", true).set("about_me", "I keep bees.").start();
    titled(&app, "School lunches", ALLERGY);
    let chat = temporary(&app);
    assert!(!knows_allergy(&chat) && !app.last_turn().prompt.text().contains("bees"));
    assert!(!app.new_chat().preview("What is the surprise?").text().contains("xylophone"));
    for command in [&["search", "xylophone"][..], &["list"], &["export", "--format", "json"]] {
        assert!(!app.cli_text(command).contains("xylophone"), "{command:?}");
    }
    app.ask("back_up_now", json!({}));
    assert!(app.folder.files_holding("backups", "xylophon").is_empty());
    assert!(!app.folder.files_holding("backups", "hazelnuts").is_empty());
    assert!(chat.attempt("shelve_session", json!({"shelf": "archived"})).is_err());
    assert_eq!(chat.asked(), [SECRET]);
}

#[test]
fn it_is_erased_when_it_or_the_app_is_closed() {
    let app = Setup::window(4096).in_app().start();
    let (closed, kept) = (temporary(&app), app.new_chat());
    for chat in [&closed, &kept] {
        chat.press("close_temporary");
    }
    assert_eq!(app.sessions().iter().map(|it| string(&it["id"])).collect::<Vec<_>>(), [&kept.id]);
    eventually("the traces to go", || app.folder.files_holding("", "xylophon").is_empty().then_some(()));

    temporary(&app);
    app.restart();
    assert!(app.folder.files_holding("", "xylophon").is_empty());
    assert_eq!(app.sessions().len(), 1);
}
