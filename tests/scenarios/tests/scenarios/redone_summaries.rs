//! A summary that is added to, edited or written again still stands for just what the timeline says.

use crate::prelude::*;

fn compacted_chat<'a>(app: &'a App, summary: &str) -> Chat<'a> {
    let chat = chat_filling(app, 0.7);
    app.script(Reply::text(summary).for_summary().always());
    chat.compact();
    app.provider().clear_script();
    chat
}

/// The tags that the passes from `first` on have read.
fn read_since(app: &App, first: usize) -> Vec<usize> {
    app.passes()[first..]
        .iter()
        .flat_map(|pass| tags_in(pass.prompt.tagged("conversation").unwrap()))
        .collect()
}

fn is_called_older(pass: &strict_provider::Record) -> bool {
    pass.prompt.text().contains("older than what the summary")
}

#[test]
fn messages_set_aside_after_a_summary_are_not_said_to_be_older_than_it() {
    let app = Setup::window(16_000).model("small", 2048).start();
    let chat = compacted_chat(&app, "Summary: we meet on Monday.");
    chat.choose_model("test/small");
    let passes = app.passes().len();
    chat.press("summarize_set_aside");
    assert!(app.passes().len() > passes && !app.passes().iter().any(|pass| is_called_older(pass)));
}

#[test]
fn recent_messages_folded_together_with_older_ones_are_not_called_older() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(8000, 100));
    chat.compact();
    chat.send(&tagged(900, 700));
    let (older, passes) = (chat.tags(SetAside), app.passes().len());
    chat.ask("compact", json!({"set_aside": true}));
    assert!(read_since(&app, passes).len() > older.len());
    for pass in &app.passes()[passes..] {
        let read = tags_in(pass.prompt.tagged("conversation").unwrap());
        assert!(read.iter().all(|tag| older.contains(tag) == is_called_older(pass)), "{read:?}");
    }
}

#[test]
fn a_summary_that_a_slice_shows_in_part_is_not_edited_down_to_that_part() {
    let app = Setup::window(32_768).model("small", 2048).start();
    let summary = tagged(900, 2000) + " The end.";
    let chat = compacted_chat(&app, &summary);
    chat.choose_model("test/small");
    let slice = chat.divider_in_force();
    let edit = chat.attempt("edit_summary", json!({"checkpoint": slice.id, "summary": slice.summary + "!"}));
    assert!(!slice.can_be_edited && edit.is_err());
    chat.choose_model("test/strict");
    assert!(chat.preview("Hm").text().contains(&summary));
}

#[test]
fn a_message_that_was_excluded_during_a_fold_comes_back_as_set_aside() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.7);
    let entry = chat.timeline()[3].id;
    chat.ask("exclude_entry", json!({"entry": entry, "excluded": true}));
    chat.compact();
    chat.send(&tagged(900, 1500));
    chat.compact();
    assert!(chat.meter("")["summarizing_set_aside"].is_null());

    chat.ask("exclude_entry", json!({"entry": entry, "excluded": false}));
    assert_eq!(chat.tags(SetAside), [3]);
    chat.press("summarize_set_aside");
    assert!(chat.tags(SetAside).is_empty());
    assert_eq!(sorted(app.summarized_tags()), chat.tags(Summarized));
}

#[test]
fn a_fresh_start_on_another_branch_hides_nothing_from_a_redo() {
    let app = Setup::window(8192).set("compaction.allow_new_context", true).start();
    let chat = compacted_chat(&app, "They went to Lisbon.");
    let edited = chat.timeline()[10].id;
    app.script(Reply::calling("new_context", json!({})));
    chat.edit(edited, "Another subject.");
    chat.ask("reveal_entry", json!({"entry": edited}));

    let passes = app.passes().len();
    chat.press("redo_summary");
    assert_eq!(read_since(&app, passes), chat.tags(Summarized));
}

#[test]
fn a_redo_does_not_cross_a_fresh_start_that_was_undone_on_another_branch() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app, "They went to Lisbon.");
    chat.press("fresh_start");
    let first_after = chat.timeline().len();
    (900..906).for_each(|number| drop(chat.send(&tagged(number, 500))));
    chat.compact();
    let edited = chat.timeline()[first_after].id;
    chat.edit(edited, "Another way.");
    chat.press("undo_checkpoint");
    chat.ask("reveal_entry", json!({"entry": edited}));

    chat.press("redo_summary");
    assert!(!app.passes().pop().unwrap().prompt.text().contains("Lisbon"));
}
