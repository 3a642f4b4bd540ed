//! An epoch with an empty context, begun by the person or by the model.

use crate::prelude::*;

fn new_context() -> Reply {
    Reply::calling("new_context", json!({}))
}

#[test]
fn a_fresh_start_keeps_only_the_pins_and_can_be_undone() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.7);
    chat.compact();
    chat.ask("pin_entry", json!({"entry": chat.timeline()[3].id, "pinned": true}));
    let (before, passes, summary) =
        (chat.preview_body("Hm"), app.passes().len(), chat.divider_in_force().summary);
    chat.press("fresh_start");
    assert!(chat.timeline().iter().all(|entry| entry.state == Released));
    let request = chat.preview("Tell me about the river, the garden and the harbor.").text();
    assert_eq!(tags_in(&request), [3]);
    assert!(!request.contains(&summary));

    chat.press("undo_checkpoint");
    assert_eq!(chat.preview_body("Hm"), before);
    assert_eq!(app.passes().len(), passes);
}

#[test]
fn nothing_crosses_a_fresh_start() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(10_000, 100));
    chat.open();
    chat.press("fresh_start");
    for number in 500..520 {
        chat.send(&tagged(number, 200));
    }
    app.script(search_history("river garden"));
    app.script(read_messages(1, 50));
    app.script(read_messages(90, 50));
    chat.send("Tell me about the river and the garden.");
    chat.ask("compact", json!({"set_aside": true}));
    chat.press("redo_summary");
    assert!(app.turns().iter().any(|turn| turn.prompt.tagged("recalled").is_some()));
    assert!(
        app.requests().iter().all(|request| tags_in(&request.prompt.text()).iter().all(|&tag| tag >= 500))
    );
    assert_eq!(chat.tags(Released), (0..100).collect::<Vec<_>>());
}

#[test]
fn new_context_is_neither_offered_nor_obeyed_unless_it_is_allowed() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.3);
    app.script(new_context());
    chat.send("Start over.");
    assert!(!app.turns()[0].prompt.tools.contains(&"new_context".into()));
    assert_eq!(chat.divider_kinds(), []);
}

#[test]
fn new_context_keeps_the_turn_in_progress_and_offers_undo() {
    for protocol in Protocol::ALL {
        let setup = Setup::window(8192).protocol(protocol).set("compaction.allow_new_context", true);
        let app = setup.server(|config| config.models[0].reasons = true).start();
        let chat = chat_filling(&app, 0.3);
        let tags = chat.tags(Verbatim);
        app.script(new_context());
        chat.send("Start over.");
        assert!(app.turns()[0].prompt.tools.contains(&"new_context".into()));
        let request = app.last_turn().prompt.text();
        assert!(request.contains("Start over.") && tags_in(&request).is_empty());
        assert_eq!(chat.divider_kinds(), [FreshStart]);
        let checkpoint = throughline_engine::api::CheckpointId(chat.divider_in_force().id);
        assert_eq!(app.notices(), [Notice::ModelStartedFresh { checkpoint }]);

        chat.press("undo_checkpoint");
        chat.send("That was a mistake.");
        assert_eq!(tags_in(&app.last_turn().prompt.text()), tags);
    }
}

#[test]
fn new_context_wins_over_a_compaction_in_the_same_round() {
    let app = Setup::window(8192).set("compaction.allow_new_context", true).start();
    let chat = chat_filling(&app, 0.85);
    app.script(Reply { text: Some(tagged(999, 600)), ..new_context() });
    chat.send("Start over.");
    assert_eq!(chat.divider_kinds(), [FreshStart]);
    assert!(app.passes().is_empty());
}

#[test]
fn a_compaction_on_another_branch_does_not_reach_across_a_fresh_start() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.6);
    let last_question = chat.timeline().iter().rev().nth(1).unwrap().id;
    chat.press("fresh_start");
    chat.send("A new subject.");
    chat.edit(last_question, "Back to the old subject.");
    chat.compact();

    chat.ask("reveal_entry", json!({"entry": last_question}));
    let request = chat.preview("Hm").text();
    assert!(request.contains("A new subject.") && tags_in(&request).is_empty());
}

#[test]
fn a_message_that_failed_stays_behind_with_its_failure() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    for number in 0..2 {
        app.script(Reply::failing(Fault::Quota));
        chat.send_failure(&tagged(number, 20));
        chat.press("fresh_start");
        assert!(chat.view()["failure"].is_null() && chat.view()["unanswered"] == false);
        chat.send("A new subject.");
        assert!(tags_in(&app.last_turn().prompt.text()).is_empty());
    }
}
