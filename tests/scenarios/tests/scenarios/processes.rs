//! The app and the command line on one data folder, and several chats at once.

use crate::prelude::*;

#[test]
fn a_chat_that_the_app_is_replying_in_is_busy_for_the_command_line() {
    let app = Setup::window(8192).start();
    let (chat, other) = (chat_filling(&app, 0.5), app.new_chat());
    app.hold_next_reply();
    chat.send_without_waiting("Tell me a story.");
    app.wait_until_held();
    for arguments in [&["send", &chat.id, "Me too."][..], &["compact", &chat.id]] {
        assert_eq!(app.cli_error(arguments)["code"], "busy");
    }
    app.cli(&["open", &chat.id]);
    app.cli(&["timeline", &chat.id]);
    app.cli(&["send", &other.id, "Another chat is free."]);

    app.provider().release();
    chat.wait_until_free();
    assert!(chat.transcript().ends_with(&["Tell me a story.".into(), "Once upon a time there was".into()]));
    assert_eq!(chat.last_entry().ending, "complete");
    app.cli(&["send", &chat.id, "Me too."]);
}

#[test]
fn the_lock_dies_with_its_holder() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    app.hold_next_reply();
    let process = app.spawn_cli(&["send", &chat.id, "Tell me a story."]);
    app.wait_until_held();
    assert_eq!(chat.send_failure("Me too."), FailureCode::Busy);
    process.kill();
    chat.send("Me too.");
    assert_eq!(chat.transcript()[0], "Tell me a story.");
    assert_eq!(chat.transcript().iter().filter(|text| *text == "Me too.").count(), 1);
}

#[test]
fn the_app_learns_of_the_command_lines_writes() {
    let app = Setup::window(8192).in_app().start();
    let chat = app.new_chat();
    let seen = app.events().len();
    app.cli(&["send", &chat.id, "From the terminal."]);
    eventually("the change", || {
        app.events()[seen..].iter().find(|event| matches!(event, Event::SessionChanged { .. })).cloned()
    });
    chat.send("From the window.");
    assert!(app.last_turn().prompt.text().contains("From the terminal."));
}

#[test]
fn several_programs_can_start_on_a_new_folder_at_once() {
    let app = Setup::window(8192).start();
    let starts: Vec<_> =
        (0..6).map(|_| app.command(&["new"]).stdout(std::process::Stdio::null()).spawn().unwrap()).collect();
    assert!(starts.into_iter().all(|mut process| process.wait().unwrap().success()));
    assert_eq!(app.sessions().len(), 6);
}

#[test]
fn several_chats_reply_at_once_and_stop_ends_only_one() {
    let app = Setup::window(8192).start();
    let chats = [app.new_chat(), app.new_chat()];
    for chat in &chats {
        app.hold_next_reply();
        chat.send_without_waiting("Tell me a story.");
        eventually("three words", || (chat.view()["streaming"]["text"] == "Once upon a").then_some(()));
    }
    chats[0].press("stop");
    chats[0].wait_until_free();
    app.provider().release();
    chats[1].wait_until_free();
    assert_eq!(chats.map(|chat| chat.last_entry().text), ["Once upon a", "Once upon a time there was"]);
}

#[test]
fn closing_the_app_in_mid_reply_keeps_what_had_come() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    app.hold_next_reply();
    chat.send_without_waiting("Tell me a story.");
    eventually("three words", || (chat.view()["streaming"]["text"] == "Once upon a").then_some(()));
    chat.ask("save_draft", json!({"draft": {"text": "Half a thought"}}));
    app.restart();
    assert_eq!(chat.transcript(), ["Tell me a story.", "Once upon a"]);
    assert_eq!(chat.view()["draft"]["text"], "Half a thought");
}
