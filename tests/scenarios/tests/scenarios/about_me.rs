//! "About me", and the lines that are offered for it.

use crate::across_chats::{ALLERGY, titled};
use crate::prelude::*;

/// A chat whose first message is a fact. It comes by way of an export, which needs no embedding model.
pub fn stating<'a>(app: &'a App, title: &str, said: &str) -> Chat<'a> {
    let mut export = app.cli(&["export", &titled(app, title, said).id, "--format", "json"]);
    export["records"][0]["facts"] =
        json!([{"entry": 0, "position": 0, "start": 0, "kind": "preference", "sure": true, "text": said}]);
    app.import_json(&export)
}

fn offered(app: &App) -> Vec<Value> {
    list(&app.ask("suggest_about_me", json!({}))["lines"]).to_vec()
}

#[test]
fn every_chat_gets_it_and_the_meter_counts_it() {
    let app = Setup::window(4096).set("about_me", "I live in Tartu.").start();
    let chat = app.new_chat();
    let before = number(&chat.meter("")["used_tokens"]);
    for text in [" I keep\nbees. ", "i keep bees"] {
        app.ask("remember", json!({"text": text}));
    }
    assert!(number(&chat.meter("")["used_tokens"]) > before);
    let refused = app.attempt("remember", json!({"text": "long ".repeat(900)})).unwrap_err();
    assert_eq!(refused.code, FailureCode::InvalidInput);
    app.restart();
    assert!(chat.preview("Hello").text().contains("<about-me>\nI live in Tartu.\nI keep bees.\n</about-me>"));
}

#[test]
fn a_line_is_offered_with_its_source_until_it_is_taken_refused_or_walled_off() {
    let app = Setup::window(4096).start();
    let lunches = stating(&app, "School lunches", ALLERGY);
    let line = offered(&app).remove(0);
    assert_eq!([&line["text"], &line["title"], &line["session"]], [ALLERGY, "School lunches", &lunches.id]);
    assert_eq!(line["citation"]["entry"], lunches.timeline()[0].id);
    for private in [true, false] {
        lunches.set_wall("private", private);
        assert_eq!(offered(&app).is_empty(), private);
    }
    app.ask("remember", json!({"text": ALLERGY}));
    assert!(offered(&app).is_empty());

    let bees = stating(&app, "Bees", "I keep bees.");
    bees.ask("dismiss_suggestion", json!({"fact": offered(&app)[0]["fact"]}));
    stating(&app, "More bees", "I keep bees!");
    stating(&app, "Deleted", "I am learning Welsh.").shelve("trash");
    assert!(offered(&app).is_empty());
}
