//! A chat that goes on from another.

use crate::about_me::stating;
use crate::across_chats::{ALLERGY, knows_allergy};
use crate::prelude::*;

fn start() -> App {
    let app = Setup::window(4096).start();
    app.script(Reply::text("Wibble wobble.").for_summary().always());
    app
}

fn continued<'a>(app: &'a App, chat: &Chat) -> Chat<'a> {
    app.chat(&app.cli(&["continue", &chat.id])["id"])
}

#[test]
fn it_recalls_from_its_parents_also_what_they_set_aside_and_each_links_to_the_other() {
    let app = start();
    let mut texts = history(8_000, 100);
    texts[4] = ALLERGY.into();
    let first = app.import(&texts);
    first.open();
    assert_eq!(first.timeline()[4].state, SetAside);
    let second = continued(&app, &first);
    second.send("On we go.");
    let third = continued(&app, &second);
    assert!(knows_allergy(&second) && knows_allergy(&third));
    let ties = second.view()["ties"].take();
    assert_eq!([&ties["parent"]["id"], &ties["continuations"][0]["id"]], [&first.id, &third.id]);
    let chapters = tags_in(&third.preview("Summarize everything so far").text());
    assert!(chapters.iter().any(|&tag| tag < 10) && chapters.iter().any(|&tag| tag > 70), "{chapters:?}");

    let elsewhere = start();
    assert!(knows_allergy(&elsewhere.import_json(&app.cli(&["export", "--format", "json"]))));

    assert!(!knows_allergy(&app.new_chat()));
    third.press("fresh_start");
    assert!(!knows_allergy(&third));
    third.set_wall("past_fresh_start", true);
    assert!(knows_allergy(&third));
    first.shelve("trash");
    assert!(!knows_allergy(&second));
    app.ask("empty_trash", json!({}));
    assert_eq!(second.view()["ties"]["parent_is_gone"], true);
}

#[test]
fn a_carried_fact_holds_as_long_as_it_does_where_it_was_said() {
    let app = start();
    let parent = stating(&app, "Habits", "Never use semicolons.");
    let heir = continued(&app, &continued(&app, &parent));
    let is_sent = || heir.preview("Which planet has the longest day?").text().contains("semicolons");
    assert!(is_sent());
    let entry = parent.timeline()[0].id;
    for excluded in [true, false] {
        parent.ask("exclude_entry", json!({"entry": entry, "excluded": excluded}));
        assert_eq!(is_sent(), !excluded);
    }
    parent.shelve("trash");
    assert!(!is_sent());
    app.ask("empty_trash", json!({}));
    assert!(!is_sent() && app.folder.files_holding("", "semicolons").is_empty());
}
