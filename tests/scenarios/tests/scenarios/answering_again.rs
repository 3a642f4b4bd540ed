//! Retry and Regenerate, where a divider has since passed the question or another model answers it.

use crate::prelude::*;

fn last_message_sent(app: &App) -> String {
    app.last_turn().prompt.messages.last().unwrap().text.clone()
}

#[test]
fn regenerating_just_below_a_divider_keeps_its_summary_and_asks_the_question() {
    let app = Setup::window(8192).start();
    let question = tagged(900, 600);
    let chat =
        app.import(&[history(3000, 300)[..8].to_vec(), vec![question.clone(), tagged(901, 1000)]].concat());
    chat.compact();
    assert_eq!(chat.tags(Verbatim), [901]);
    chat.ask("edit_summary", json!({"checkpoint": chat.divider_in_force().id, "summary": "My own words."}));

    chat.regenerate(chat.last_entry().id, None);
    let sent = last_message_sent(&app);
    assert!(sent.contains("My own words.") && sent.ends_with(&question), "{sent}");
    assert_eq!((chat.divider_in_force().summary.as_str(), app.passes().len()), ("My own words.", 1));
}

#[test]
fn a_paste_that_was_summarized_is_still_what_retry_answers() {
    let app = Setup::window(4096).start();
    let chat = app.import(&[document(0..300) + "\nWhich tram goes to the castle?"]);
    chat.open();
    app.script(Reply::text("It lists trams.").for_summary().always());
    chat.compact();
    let passes = app.passes().len();

    chat.retry();
    let sent = last_message_sent(&app);
    assert!(sent.contains("It lists trams.") && sent.ends_with("Which tram goes to the castle?"), "{sent}");
    assert!(app.passes().len() == passes && chat.tags(SetAside).is_empty());
}

#[test]
fn a_smaller_model_is_asked_the_question_even_where_the_tools_results_fill_it() {
    let app = Setup::window(65_536).model("small", 4096).start();
    let chat = app.import(&history(12_000, 300));
    app.script(read_messages(1, 30));
    chat.send("What did we say at first?");
    chat.regenerate(chat.last_entry().id, Some("test/small"));
    assert!(last_message_sent(&app).ends_with("What did we say at first?"));
    app.assert_nothing_was_refused();
}

#[test]
fn one_reply_from_a_smaller_model_takes_nothing_from_the_chats_own() {
    // The question fits beside the slice, crosses the trigger, or is larger than the window.
    for question_tokens in [10, 900, 5000] {
        let app = Setup::window(32_768).model("small", 4096).start();
        let chat = chat_filling(&app, 0.5);
        chat.send(&tagged(900, question_tokens));
        let all = chat.tags(Verbatim);
        chat.regenerate(chat.last_entry().id, Some("test/small"));
        let sent = tags_in(&app.last_turn().prompt.text());
        assert!(sent.len() < all.len() && sent.contains(&900));
        assert_eq!(chat.view()["reduced"]["model_label"], "small");

        chat.send("Go on.");
        assert_eq!(tags_in(&app.last_turn().prompt.text()), all);
        assert!(chat.dividers().is_empty() && chat.view()["reduced"].is_null());
    }
}

#[test]
fn after_a_fresh_start_a_broken_reply_is_not_offered_again() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    app.script(Reply { break_after: Some(2), ..Reply::text("one two three four") });
    assert_eq!(chat.send_failure("Hi"), FailureCode::BrokenStream);
    chat.press("fresh_start");
    assert!(chat.view()["unanswered"] == false && chat.attempt("retry", json!({"wait": true})).is_err());
    assert_eq!(chat.divider_kinds(), [FreshStart]);
}
