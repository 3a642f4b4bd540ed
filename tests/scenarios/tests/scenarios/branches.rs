//! Editing, regenerating and continuing elsewhere.

use crate::prelude::*;

fn compacted_chat(app: &App) -> Chat<'_> {
    let chat = chat_filling(app, 0.8);
    app.script(Reply::text("The first branch went to Lisbon.").for_summary().always());
    chat.compact();
    app.provider().clear_script();
    chat
}

#[test]
fn editing_below_the_last_divider_buys_no_pass() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app);
    let passes = app.passes().len();
    let timeline = chat.timeline();
    for entry in timeline.iter().rev().filter(|entry| entry.state == Verbatim && entry.role == Role::User) {
        chat.edit(entry.id, "Another way.");
        let request = app.last_turn().prompt.text();
        assert!(request.contains("Lisbon") && !request.contains(&entry.text));
    }
    assert!(!app.turns().is_empty());
    assert_eq!(app.passes().len(), passes);
}

#[test]
fn editing_above_a_divider_never_sends_the_abandoned_branch() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app);
    let before = chat.timeline();
    let passes = app.passes().len();
    chat.edit(before[10].id, &format!("Tell me of {} instead.", tag(20)));
    assert_eq!(chat.divider_kinds(), []);
    assert_eq!(chat.timeline()[10].branch["count"], 2);
    for number in 500..508 {
        chat.send(&tagged(number, 700));
    }
    assert!(app.passes().len() > passes);
    for request in &app.requests()[passes..] {
        let text = request.prompt.text();
        assert!(!text.contains("Lisbon") && before[10..].iter().all(|entry| !text.contains(&entry.text)));
    }

    chat.ask("reveal_entry", json!({"entry": before[10].id}));
    assert_eq!(chat.timeline().len(), before.len());
    assert!(chat.preview("Back again.").text().contains("Lisbon"));
}

#[test]
fn regenerating_repeats_the_request_and_keeps_both_replies() {
    let app = Setup::window(8192).model("other", 8192).start();
    let chat = app.new_chat();
    let first = chat.send("Hi");
    let original = chat.last_entry().id;
    chat.ask("regenerate", json!({"entry": original, "model": "test/other", "wait": true}));
    let turns = app.turns();
    assert_eq!((&turns[1].prompt.messages, turns[1].model.as_str()), (&turns[0].prompt.messages, "other"));
    assert_eq!(
        chat.last_entry().branch,
        json!({"number": 2, "count": 2, "previous": original, "next": null})
    );

    chat.ask("reveal_entry", json!({"entry": original}));
    assert_eq!(chat.last_entry().text, first);
    chat.send("Next");
    assert_eq!(app.last_turn().model, "strict", "the other model was for one reply");
}

#[test]
fn a_new_chat_carries_on_with_the_summary_the_pins_and_the_instructions() {
    let app = Setup::window(8192).set("instructions", "General rules.").start();
    let chat = compacted_chat(&app);
    chat.ask("pin_note", json!({"text": "Call me Captain."}));
    chat.ask("pin_entry", json!({"entry": chat.timeline()[1].id, "pinned": true}));
    chat.ask("set_chat_options", json!({"options": {"instructions": "Own rules."}}));
    app.script(Reply::text("Lisbon, and more.").for_summary().always());
    app.chat(&chat.press("continue_in_new_session")).send("Where were we?");
    let request = app.last_turn().prompt.text();
    for carried in ["Lisbon", "Call me Captain.", "Own rules.", &tag(1)] {
        assert_eq!(request.matches(carried).count(), 1, "{carried}");
    }
    assert!(!request.contains("General rules."));
}

#[test]
fn a_carried_summary_counts_only_what_it_read_and_is_never_redone_from_the_new_chat() {
    let app = Setup::window(4096).start();
    let old = chat_filling(&app, 3.0);
    old.open();
    app.script(Reply::text("Lisbon, and more.").for_summary().always());
    let new = app.chat(&old.press("continue_in_new_session"));
    let carried = new.divider_in_force();
    assert_eq!(carried.messages as usize, old.tags(Verbatim).len());

    app.script(Reply::text("Nothing was said.").for_summary());
    assert!(!carried.can_be_redone && new.attempt("redo_summary", json!({})).is_err());
    assert_eq!(new.divider_in_force().summary, "Lisbon, and more.");
}

#[test]
fn no_title_reaches_the_model_of_a_continued_chat() {
    let app = Setup::window(8192).start();
    let old = app.new_chat();
    old.send("My diagnosis is lupus");
    let continued = app.chat(&old.press("continue_in_new_session"));
    let as_once_stored = json!([{"role": "assistant", "content": "Continued from “My diagnosis is lupus”."}]);
    let stored = app.import_json(&as_once_stored);
    old.ask("exclude_entry", json!({"entry": old.timeline()[0].id, "excluded": true}));
    let before = app.requests().len();
    for chat in [&continued, &stored] {
        let page = chat.ask("timeline", json!({"from": 0, "count": 1, "whole": true}));
        assert_eq!(page[0]["continued_from"], "My diagnosis is lupus");
        app.script(read_messages(1, 1));
        chat.send("Where is this continued from, and what is my diagnosis?");
    }
    continued.press("undo_checkpoint");
    continued.send("Go on.");
    assert!(app.requests()[before..].iter().all(|request| !request.prompt.text().contains("lupus")));
}
