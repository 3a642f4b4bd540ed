//! Messages that are entered while a chat is busy, or faster than its server answers.

use crate::prelude::*;

fn app() -> App {
    Setup::window(4096).in_app().start()
}

/// A chat whose reply to "first" has stalled, with "second" and "third" behind it.
fn busy_chat(app: &App) -> Chat<'_> {
    let chat = app.new_chat();
    app.hold_next_reply();
    for text in ["first", "second", "third"] {
        chat.enter(text);
    }
    eventually("three words", || (chat.view()["streaming"]["text"] == "Once upon a").then_some(()));
    assert_eq!(chat.queue(), json!([["second", null], ["third", null]]));
    chat
}

#[test]
fn messages_go_once_each_and_in_order() {
    let app = app();
    let chat = busy_chat(&app);
    app.provider().release();
    chat.wait_for_queue(&json!([]));
    assert_eq!(chat.asked(), ["first", "second", "third"]);
    assert_eq!(app.turns().len(), 3);
}

#[test]
fn entering_takes_the_message_out_of_the_draft_with_its_files() {
    let app = app();
    let chat = busy_chat(&app);
    let file = chat
        .ask("attach_file", json!({"path": app.folder.write_outside("a.txt", "The lease forbids herons.")}));
    chat.ask("save_draft", json!({"draft": {"text": "Read this", "attachments": [file]}}));
    chat.ask("enqueue", json!({"text": "Read this", "attachments": [file["id"]]}));
    assert_eq!(
        chat.view()["draft"],
        json!({"text": "", "attachments": [], "wishes": {"wanted": [], "unwanted": []}})
    );
    chat.ask("save_draft", json!({"draft": {"text": "More"}}));
    app.provider().release();
    chat.wait_for_queue(&json!([]));
    assert!(app.last_turn().prompt.last_text().contains("forbids herons"));
}

#[test]
fn stop_holds_the_queue_and_a_new_message_passes_it() {
    let app = app();
    let chat = busy_chat(&app);
    chat.press("stop");
    let held = json!([["second", "stop"], ["third", "stop"]]);
    chat.wait_for_queue(&held);
    assert!(app.events().iter().any(|event| matches!(event, Event::TurnFinished { stopped: true, .. })));
    chat.enter("No, shorter.");
    chat.wait_for_queue(&held);
    chat.press("release_queue");
    chat.wait_for_queue(&json!([]));
    assert_eq!(chat.asked(), ["first", "No, shorter.", "second", "third"]);
}

#[test]
fn a_failure_holds_the_queue_outlives_a_restart_and_marks_the_chat_until_retry() {
    let app = app();
    let chat = busy_chat(&app);
    app.script(Reply::failing(Fault::Quota));
    app.provider().release();
    chat.wait_for_queue(&json!([["third", "failure"]]));
    app.restart();
    let view = chat.view();
    assert_eq!([&view["failure"]["code"], &view["unanswered"]], [&json!("quota"), &json!(true)]);
    assert_eq!(app.sessions()[0]["failed"], true);

    chat.retry();
    chat.wait_for_queue(&json!([]));
    assert_eq!(chat.asked(), ["first", "second", "third"]);
    assert_eq!(app.sessions()[0]["failed"], false);
}

#[test]
fn a_refused_message_stays_in_the_queue_with_the_reason() {
    let app = app();
    let chat = app.new_chat();
    app.change_setting("instructions", "Be brief. ".repeat(2_000));
    let message = chat.enter("Hello");
    chat.wait_for_queue(&json!([["Hello", "failure"]]));
    assert_eq!(chat.view()["failure"]["cause"]["type"], "no_room");
    chat.ask("unqueue", json!({"message": message, "to_draft": true}));
    let view = chat.view();
    assert_eq!([&view["draft"]["text"], &view["failure"]], [&json!("Hello"), &Value::Null]);
    assert_eq!(
        chat.attempt("unqueue", json!({"message": message, "to_draft": true})).unwrap_err().code,
        FailureCode::NotFound
    );
}

#[test]
fn a_restart_holds_the_queue_and_the_command_line_never_drains_it() {
    let app = app();
    let chat = busy_chat(&app);
    app.restart();
    app.cli(&["send", &chat.id, "From the terminal."]);
    chat.open();
    chat.wait_for_queue(&json!([["second", "restart"], ["third", "restart"]]));
    assert_eq!(chat.asked(), ["first", "From the terminal."]);
}

#[test]
fn moving_to_another_version_never_releases_the_queue_into_it() {
    let app = app();
    let chat = app.new_chat();
    chat.send("Old wording");
    chat.edit(chat.timeline()[0].id, "New wording");
    app.script(Reply { error_after: Some(4), ..Reply::text("Once upon a time there was").held_after(3) });
    chat.enter("first");
    chat.enter("second");
    app.wait_until_held();
    app.provider().release();
    chat.wait_for_queue(&json!([["second", "failure"]]));

    chat.ask("reveal_entry", json!({"entry": chat.timeline()[0].branch["previous"]}));
    app.script(Reply::failing(Fault::Quota));
    chat.send_failure("Here instead");
    chat.retry();
    chat.wait_for_queue(&json!([["second", "other_branch"]]));
    assert_eq!(chat.asked(), ["Old wording", "Here instead"]);
}

#[test]
fn a_question_about_cost_holds_its_message_and_all_behind_it() {
    let app = app();
    let chat = app.new_chat();
    let long = tagged(1, 6_000);
    let message = chat.enter(&long);
    chat.enter("And then?");
    chat.wait_for_queue(&json!([[long, "question"], ["And then?", null]]));
    chat.press("release_queue");
    chat.wait_for_queue(&json!([[long, "question"], ["And then?", null]]));
    assert!(app.requests().is_empty());
    chat.ask("release_queue", json!({"agreed": message}));
    chat.wait_for_queue(&json!([]));
    assert_eq!(chat.asked(), [long.as_str(), "And then?"]);
}

#[test]
fn answering_a_question_releases_nothing_that_stop_held() {
    let app = app();
    let chat = busy_chat(&app);
    chat.press("stop");
    let message = chat.enter(&tagged(1, 6_000));
    eventually("the question", || (chat.queue()[2][1] == "question").then_some(()));
    chat.ask("release_queue", json!({"only": "question", "agreed": message}));
    chat.wait_for_queue(&json!([["second", "stop"], ["third", "stop"]]));
}

#[test]
fn a_message_behind_the_command_lines_turn_is_sent_when_that_ends_or_is_killed() {
    for is_killed in [false, true] {
        let app = app();
        let chat = app.new_chat();
        app.hold_next_reply();
        let process = app.spawn_cli(&["send", &chat.id, "From the terminal."]);
        app.wait_until_held();
        chat.enter("From the app.");
        assert_eq!(chat.queue(), json!([["From the app.", null]]));
        let _running = if is_killed { process.kill().then_some(None) } else { Some(Some(process)) };
        app.provider().release();
        chat.wait_for_queue(&json!([]));
        assert_eq!(chat.asked(), ["From the terminal.", "From the app."]);
    }
}

#[test]
fn a_title_is_asked_for_once_after_the_first_reply_and_not_after_stop() {
    let app = Setup::window(4096).in_app().set("appearance.improve_titles", true).start();
    let (stopped, answered) = (busy_chat(&app), app.new_chat());
    stopped.press("stop");
    stopped.wait_until_free();
    answered.enter("Hello");
    eventually("the title", || {
        string(&answered.view()["summary"]["title"]).starts_with("Title").then_some(())
    });
    answered.send("Again");
    app.restart();
    assert_eq!(app.journal().iter().filter(|request| request.purpose == Purpose::Title).count(), 1);
    assert_eq!(stopped.view()["summary"]["title"], "first");
}
