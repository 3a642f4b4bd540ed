//! Continue, on a reply that was cut off, stopped or interrupted.

use crate::prelude::*;

const BEGUN: &str = "Once upon a time, in a valley far from any road, there lived an extraordi";

fn cut_off(text: &str) -> Reply {
    Reply { cut_off: true, ..Reply::text(text) }
}

fn chat_cut_off_at<'a>(app: &'a App, text: &str) -> Chat<'a> {
    let chat = app.new_chat();
    app.script(cut_off(text));
    chat.send("A story, please.");
    chat
}

fn go_on(chat: &Chat) -> Result<Value, FailureCode> {
    chat.attempt("continue_reply", json!({"wait": true})).map_err(|failure| failure.code)
}

fn streamed(app: &App) -> String {
    let mut shown = String::new();
    for event in app.events() {
        match event {
            Event::ReplyDelta { sequence: 1, text, .. } => shown = text,
            Event::ReplyDelta { text, .. } => shown += &text,
            _ => {}
        }
    }
    shown
}

#[test]
fn on_every_protocol_it_becomes_one_reply_beside_the_old_one() {
    for protocol in Protocol::ALL {
        let app = Setup::window(8192).protocol(protocol).start();
        let chat = app.new_chat();
        app.script(search_history("stories"));
        app.script(cut_off(BEGUN));
        chat.send("A story, please.");
        let old = chat.last_entry();
        assert_eq!(chat.view()["can_continue"], true);
        let rest = Reply::text("from any road, there lived an extraordinary heron.");
        app.script(Reply { reasoning: Some("A bird.".into()), ..rest });
        go_on(&chat).unwrap();

        let prompt = &app.last_turn().prompt;
        assert_eq!(prompt.tagged("last_words").unwrap().trim(), "from any road, there lived an extraordi");
        assert!(prompt.messages[prompt.messages.len() - 2].text.ends_with(BEGUN), "{protocol:?}");
        let whole = format!("{BEGUN}nary heron.");
        assert_eq!(chat.transcript(), ["A story, please.", &whole]);
        assert_eq!(streamed(&app), whole);
        let new = chat.last_entry();
        assert_eq!((new.ending.as_str(), &new.branch["previous"]), ("complete", &json!(old.id)));
        assert_eq!(go_on(&chat), Err(FailureCode::InvalidInput));

        chat.send("Thanks.");
        let sent = app.last_turn().prompt.text();
        assert!(sent.contains(&whole) && !sent.contains("last_words"));
        app.assert_nothing_was_refused();
        chat.ask("reveal_entry", json!({"entry": old.id}));
        assert_eq!(chat.last_entry().text, BEGUN);
    }
}

#[test]
fn the_parts_meet_however_the_model_begins() {
    let app = Setup::window(8192).start();
    let from_the_top = format!("{BEGUN}nary heron.");
    for (begun, said, whole) in [
        ("It was", "It was late.", "It was late."),
        ("It was", "late.", "It was late."),
        ("It was", ", alas, late.", "It was, alas, late."),
        ("It was late.", "It was late.", "It was late."),
        ("1. Eggs\n", "1. Eggs\n2. Milk", "1. Eggs\n2. Milk"),
        ("1. Eggs", "1. Eggs\n2. Milk", "1. Eggs\n2. Milk"),
        ("从前有", "一座山", "从前有一座山"),
        (BEGUN, &from_the_top, &from_the_top),
    ] {
        let chat = chat_cut_off_at(&app, begun);
        app.script(Reply::text(said));
        go_on(&chat).unwrap();
        assert_eq!([chat.last_entry().text, streamed(&app)], [whole, whole]);
    }
}

#[test]
fn it_fits_in_a_full_chat_and_once_the_reply_outgrows_the_window() {
    let app = Setup::window(4096).start();
    let chat = chat_filling(&app, 0.85);
    app.script(cut_off(&tagged(900, 500)));
    chat.send("A story, please.");
    for number in 901..910 {
        app.script(cut_off(&tagged(number, 500)));
        go_on(&chat).unwrap();
        let turn = app.last_turn();
        let sent = turn.prompt.text();
        assert!(turn.fits() && sent.contains("A story, please.") && tags_in(&sent).contains(&900));
        assert_eq!(app.notices().contains(&Notice::ContinuedFromPart), sent.contains("is not shown"));
    }
    assert_eq!(tags_in(&chat.last_entry().text), (900..910).collect::<Vec<_>>());
    assert!(app.notices().contains(&Notice::ContinuedFromPart));
    app.assert_nothing_was_refused();
}

#[test]
fn a_failure_loses_nothing_and_retry_goes_on() {
    let app = Setup::window(8192).in_app().start();
    let chat = chat_cut_off_at(&app, "One two");
    let old = chat.last_entry();
    app.script(Reply::failing(Fault::Quota));
    assert_eq!(go_on(&chat), Err(FailureCode::Quota));
    assert_eq!(chat.last_entry(), old);

    app.script(Reply { break_after: Some(3), ..Reply::text("One two three four") });
    chat.attempt("retry", json!({"wait": true})).unwrap_err();
    assert_eq!(chat.last_entry().text, "One two three");
    app.script(Reply::text("One two three four."));
    assert_eq!(chat.retry(), "One two three four.");
    assert_eq!(app.last_turn().prompt.tagged("last_words").unwrap().trim(), "One two three");
}

#[test]
fn a_crash_keeps_the_old_text_with_whatever_was_added() {
    for (chunks, kept) in [(0, "One two"), (1, "One two three")] {
        let app = Setup::window(8192).start();
        let chat = chat_cut_off_at(&app, "One two");
        app.script(Reply::text("three four").held_after(chunks));
        let host = app.start_host();
        host.attempt("continue_reply", json!({"session": chat.id, "wait": false})).unwrap();
        app.wait_until_held();
        let saved = "SELECT 1 FROM slots WHERE name = 'reply'";
        if chunks > 0 {
            eventually("a save", || app.folder.database().query_row(saved, [], |_| Ok(())).ok());
        }
        host.kill();
        app.restart();
        assert_eq!(chat.transcript(), ["A story, please.", kept]);
        assert_eq!(chat.view()["can_continue"], true);
    }
}

#[test]
fn a_reply_that_is_hidden_or_behind_a_fresh_start_is_not_sent_to_be_continued() {
    let app = Setup::window(8192).start();
    let (hidden, released) = (chat_cut_off_at(&app, BEGUN), chat_cut_off_at(&app, BEGUN));
    hidden.ask("exclude_entry", json!({"entry": hidden.last_entry().id, "excluded": true}));
    released.press("fresh_start");
    for chat in [hidden, released] {
        assert!(chat.view()["can_continue"] == false && go_on(&chat).is_err());
    }
    assert_eq!(app.turns().len(), 2);
}

#[test]
fn a_pin_follows_to_the_whole_reply() {
    let app = Setup::window(8192).start();
    let chat = chat_cut_off_at(&app, "It was");
    chat.ask("pin_entry", json!({"entry": chat.last_entry().id, "pinned": true}));
    app.script(Reply::text("It was late."));
    go_on(&chat).unwrap();
    assert_eq!(
        list(&chat.view()["pins"]).iter().map(|pin| &pin["text"]).collect::<Vec<_>>(),
        ["It was late."]
    );
}
