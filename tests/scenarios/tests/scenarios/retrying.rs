//! In the app, Retry repeats what failed.

use crate::prelude::*;

fn app() -> App {
    Setup::window(8192).model("other", 8192).in_app().start()
}

fn two_exchanges(app: &App) -> Chat<'_> {
    app.import(&["First?", "One.", "Second?", "Two."].map(String::from))
}

#[track_caller]
fn fail_to_regenerate(chat: &Chat, position: usize, model: Option<&str>) {
    let entry = chat.timeline()[position].id;
    chat.attempt("regenerate", json!({"entry": entry, "model": model, "wait": true})).unwrap_err();
}

#[test]
fn a_failed_regeneration_is_repeated_with_its_model_after_a_restart() {
    let app = app();
    let chat = two_exchanges(&app);
    app.script(Reply::failing(Fault::Quota));
    fail_to_regenerate(&chat, 1, Some("test/other"));
    app.restart();
    let attempt = json!({"provider": "test", "other_model": "test/other", "can_retry": true});
    assert_eq!((&chat.view()["attempt"], chat.transcript().len()), (&attempt, 4));
    assert_eq!(app.cli_error(&["retry", &chat.id])["code"], "invalid_input");

    app.script(Reply::failing(Fault::Key));
    chat.attempt("retry", json!({"wait": true})).unwrap_err();
    let reply = chat.retry();
    let turn = app.last_turn();
    assert_eq!((turn.model.as_str(), turn.prompt.last_text()), ("other", "First?"));
    assert_eq!(chat.transcript(), ["First?", &reply]);
    assert!(chat.view()["attempt"].is_null());
    chat.send("And now?");
    assert_eq!(app.last_turn().model, "strict");
}

#[test]
fn another_models_broken_reply_is_retried_by_it_but_from_the_command_line_by_the_chats_own() {
    for (in_app, model) in [(true, "other"), (false, "strict")] {
        let app = app();
        let chat = two_exchanges(&app);
        app.script(Reply { break_after: Some(2), ..Reply::text("one two three four") });
        fail_to_regenerate(&chat, 3, Some("test/other"));
        if in_app {
            chat.retry();
        } else {
            app.cli(&["retry", &chat.id]);
        }
        let turn = app.last_turn();
        assert_eq!((turn.model.as_str(), turn.prompt.last_text()), (model, "Second?"));
    }
}

#[test]
fn choosing_another_model_for_the_chat_is_a_remedy() {
    let app = app();
    let chat = two_exchanges(&app);
    app.script(Reply::failing(Fault::Quota));
    fail_to_regenerate(&chat, 3, None);
    chat.choose_model("test/other");
    chat.retry();
    assert_eq!(app.last_turn().model, "other");
}

#[test]
fn what_was_entered_during_a_failed_regeneration_goes_into_no_branch_by_itself() {
    let app = app();
    let chat = two_exchanges(&app);
    app.script(Reply::text("").held_after(0));
    chat.ask("regenerate", json!({"entry": chat.timeline()[1].id, "wait": false}));
    app.wait_until_held();
    chat.enter("Why?");
    app.provider().release();
    let held = json!([["Why?", "other_branch"]]);
    chat.wait_for_queue(&held);
    assert_eq!(chat.asked(), ["First?", "Second?"]);
    chat.retry();
    chat.wait_for_queue(&held);
    assert_eq!(chat.asked(), ["First?"]);
}

#[test]
fn retry_brings_nothing_back_across_a_fresh_start() {
    let app = app();
    let chat = two_exchanges(&app);
    app.script(Reply::failing(Fault::Quota));
    fail_to_regenerate(&chat, 3, None);
    chat.press("fresh_start");
    assert!(chat.view()["attempt"]["can_retry"] != true);
    assert!(chat.attempt("retry", json!({"wait": true})).is_err() && app.turns().len() == 1);
}
