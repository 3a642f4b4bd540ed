//! The model that was chosen to write summaries is gone.

use crate::prelude::*;

fn setup() -> Setup {
    Setup::window(8192).set("compaction.summary_model", "gone/scribe")
}

#[test]
fn the_app_asks_and_meanwhile_spends_and_sets_aside_nothing() {
    let app = setup().in_app().start();
    let chat = chat_filling(&app, 0.85);
    for request in ["compact", "continue_in_new_session"] {
        let failure = chat.attempt(request, json!({"set_aside": false})).unwrap_err();
        assert_eq!(failure.code, FailureCode::SummaryModelGone);
    }
    for message in [tagged(900, 1500), "Hello?".into()] {
        assert_eq!(chat.send_failure(&message), FailureCode::SummaryModelGone);
    }
    app.restart();
    assert_eq!(chat.open()["outcome"], "compaction_required");
    assert!(app.requests().is_empty() && chat.dividers().is_empty() && app.sessions().len() <= 2);

    app.change_setting("compaction.summary_model", Value::Null);
    chat.retry();
    assert_eq!((chat.divider_kinds(), app.summarized_tags()), (vec![Auto], chat.tags(Summarized)));
}

#[test]
fn the_app_asks_too_where_only_the_server_knows_that_it_is_gone() {
    let app = setup().model("scribe", 8192).set("compaction.summary_model", "test/scribe").in_app().start();
    let chat = chat_filling(&app, 0.85);
    app.script(Reply::failing(Fault::UnknownModel).for_summary());
    assert_eq!(chat.send_failure(&tagged(900, 1500)), FailureCode::SummaryModelGone);
    assert!(app.turns().is_empty() && chat.dividers().is_empty());
}

#[test]
fn nothing_is_prepared_or_estimated_with_another_model() {
    let app = setup().set("compaction.prepare_in_background", true).in_app().start();
    chat_filling(&app, 0.78).send("Go on.");
    let sliced = app.import(&history(20_000, 100));
    sliced.open();
    assert!(sliced.view()["reduced"].is_object() && sliced.view()["reduced"]["summarizing"].is_null());
    let memory = sliced.meter(&document(0..300));
    assert!(memory["summarizing_set_aside"].is_null() && memory["reading_in_parts"].is_null());

    let chat = app.new_chat();
    chat.enter(&document(0..300));
    chat.wait_for_queue(&json!([[document(0..300), "failure"]]));
    assert_eq!(chat.view()["failure"]["code"], "summary_model_gone");
    assert!(app.passes().is_empty());
}

#[test]
fn the_command_line_goes_on_with_a_warning() {
    let app = setup().start();
    let chat = chat_filling(&app, 0.7);
    let output = app.command(&["compact", &chat.id]).output().unwrap();
    let warning = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && warning.contains("gone/scribe") && warning.contains("test/strict"));
    assert_eq!((chat.divider_kinds(), app.passes()[0].model.as_str()), (vec![Manual], "strict"));
}
