//! A message that is larger than the room, whose reading in parts was cancelled.

use crate::prelude::*;

/// Four short messages, and a long one of which two passes have been read.
fn cancelled_chat(app: &App) -> Chat<'_> {
    let chat = app.import(&history(40, 10));
    app.script(Reply::text("Summary of one.").for_summary());
    app.script(Reply::text("Summary of two.").for_summary());
    app.script(Reply::text("Never finished.").for_summary().held_after(0));
    chat.send_without_waiting(&document(100..400));
    app.wait_until_held();
    chat.press("stop");
    chat.wait_until_free();
    app.restart();
    chat
}

#[test]
fn it_sets_nothing_aside_and_retry_goes_on_from_the_last_pass() {
    let app = Setup::window(4096).start();
    let chat = cancelled_chat(&app);
    assert_eq!(chat.open()["outcome"], "compaction_required");
    assert!(chat.dividers().is_empty() && chat.view()["unanswered"] == true);
    let memory = chat.meter("");
    assert!(memory["waiting_messages"] == 1 && number(&memory["percent"]) < 20, "{memory}");
    assert!(chat.meter("Never mind.")["reading_in_parts"].is_object(), "another message asks first");

    chat.retry();
    assert_eq!(app.passes()[3].prompt.tagged("summary").map(str::trim), Some("Summary of two."));
    assert_eq!(app.summarized_tags(), (0..4).chain(100..400).collect::<Vec<_>>());
    app.assert_nothing_was_refused();
}

#[test]
fn once_it_is_hidden_or_left_behind_it_is_not_read() {
    for (request, sent) in [("exclude_entry", vec![0, 1, 2, 3]), ("fresh_start", vec![])] {
        let app = Setup::window(4096).start();
        let chat = cancelled_chat(&app);
        chat.open();
        chat.ask(request, json!({"entry": chat.last_entry().id, "excluded": true}));
        chat.send("Never mind.");
        assert_eq!((tags_in(&app.last_turn().prompt.text()), app.passes().len()), (sent, 3));
    }
}

#[test]
fn a_history_that_is_too_long_by_itself_is_sliced_once_and_keeps_its_end() {
    let app = Setup::window(4096).start();
    let chat = app.import(&[history(10_000, 100), vec![document(100..400)]].concat());
    assert_eq!(chat.open()["outcome"], "reduced");
    chat.open();
    assert!(chat.divider_kinds() == [ResumeSlice] && chat.tags(Verbatim).contains(&99));
}
