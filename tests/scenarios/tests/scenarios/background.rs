//! Folding ahead of need, so that a compaction adds no wait.

use crate::prelude::*;

fn start() -> App {
    Setup::window(8192).in_app().set("compaction.prepare_in_background", true).start()
}

fn wait_for_a_prepared_summary(app: &App, chat: &Chat) {
    app.wait_for_request(|record| {
        record.purpose == Purpose::Summary && record.progress == Progress::Finished
    });
    // Nothing tells of work that is meant to go unnoticed, but it has to be saved.
    eventually("the summary to be saved", || app.folder.files_holding("", "Prepared ahead.").pop());
    assert_eq!(chat.divider_kinds(), [], "nothing changes before the trigger");
}

fn prepared_chat(app: &App) -> Chat<'_> {
    let chat = chat_filling(app, 0.78);
    app.script(Reply::text("Prepared ahead.<chapter-note>The river.</chapter-note>").for_summary());
    chat.send("Go on.");
    wait_for_a_prepared_summary(app, &chat);
    chat
}

fn talk_until_it_compacts(chat: &Chat) {
    let crossed = (500..520).any(|number| {
        chat.send(&tagged(number, 150));
        !chat.dividers().is_empty()
    });
    assert!(crossed);
}

#[test]
fn the_trigger_commits_the_prepared_summary_and_buys_no_pass() {
    let app = start();
    let chat = prepared_chat(&app);
    app.script(Reply::text("Never finished.").for_summary().held_after(0).always());
    talk_until_it_compacts(&chat);
    assert_eq!(chat.divider_in_force().summary, "Prepared ahead.");
    assert_eq!(chat.press("list_chapters")[0]["note"], "The river.");
    assert_eq!(app.passes().len(), 1);
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
    app.assert_nothing_was_refused();
}

#[test]
fn a_change_to_what_was_folded_discards_the_work() {
    let app = start();
    let chat = prepared_chat(&app);
    chat.ask("exclude_entry", json!({"entry": chat.timeline()[1].id, "excluded": true}));
    talk_until_it_compacts(&chat);
    assert_ne!(chat.divider_in_force().summary, "Prepared ahead.");
    assert!(app.passes()[1..].iter().all(|pass| !pass.prompt.text().contains("Prepared ahead.")));
}

#[test]
fn the_persons_turn_goes_first_on_a_local_server() {
    for in_another_chat in [false, true] {
        let app = start();
        let (chat, other) = (chat_filling(&app, 0.78), app.new_chat());
        let speaker = if in_another_chat { &other } else { &chat };
        app.script(Reply::text("Slow work.").for_summary().held_after(1));
        chat.send("Go on.");
        let pass = app.wait_until_held();
        speaker.send("Quick question.");
        app.wait_for_request(|record| record.index == pass.index && record.progress == Progress::Abandoned);
    }
}

#[test]
fn nothing_is_prepared_early_or_where_it_is_switched_off() {
    for (share, prepare, enabled) in [(0.5, true, true), (0.8, false, true), (0.8, true, false)] {
        let setup = Setup::window(8192).in_app().set("compaction.prepare_in_background", prepare);
        let app = setup.set("compaction.enabled", enabled).start();
        let chat = chat_filling(&app, share);
        chat.send("Go on.");
        // A whole process starts and ends, which is ample time for a pass to begin.
        app.cli(&["open", &chat.id]);
        assert!(app.passes().is_empty(), "{share} {prepare} {enabled}");
    }
}
