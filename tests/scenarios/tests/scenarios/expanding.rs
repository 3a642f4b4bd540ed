//! A larger model gets the messages back.

use crate::prelude::*;

const MESSAGES: usize = 200;

/// The chat of `long_chat` fits only `large`. Nothing is recalled, so a tag in a request is a message in the context.
fn three_models() -> App {
    Setup::window(4096)
        .model("medium", 16_000)
        .model("large", 64_000)
        .set("compaction.recall_max_tokens", 0)
        .start()
}

fn long_chat(app: &App) -> Chat<'_> {
    app.import(&history(MESSAGES * 100, 100))
}

/// Summarized whole on the small model, and then moved to this one.
fn summarized_on<'a>(app: &'a App, model: &str) -> Chat<'a> {
    let chat = long_chat(app);
    chat.choose_model("test/strict");
    chat.ask("compact", json!({"set_aside": true}));
    chat.choose_model(model);
    chat
}

fn expand(chat: &Chat) -> usize {
    number(&chat.press("expand")["messages"]) as usize
}

/// The messages that the last request held whole, in order.
fn sent(app: &App) -> Vec<usize> {
    let mut text = app.last_turn().prompt.text();
    for block in ["summary", "earlier"] {
        if let Some(held) = app.last_turn().prompt.tagged(block) {
            text = text.replacen(held, "", 1);
        }
    }
    tags_in(&text)
}

fn from(first: usize) -> Vec<usize> {
    (first..MESSAGES).collect()
}

#[test]
fn everything_comes_back_stays_after_a_restart_and_can_be_undone() {
    let app = three_models();
    let chat = summarized_on(&app, "test/large");
    let (before, out) = (chat.timeline(), chat.tags(Summarized).len());
    let offer = app.folder.assert_writes_nothing(|| chat.press("offer_expansion"));
    assert_eq!(
        [&offer["messages"], &offer["everything"], &offer["is_news"]],
        [&json!(out), &json!(true), &json!(true)]
    );

    let asked = app.requests().len();
    assert_eq!(app.cli(&["expand", &chat.id]), json!({"messages": out}));
    assert_eq!(app.cli(&["expand", &chat.id]), json!({"messages": 0}));
    app.restart();
    assert_eq!(chat.open()["outcome"], "fits");
    assert_eq!(app.requests().len(), asked, "it asked a model");
    assert!(chat.dividers().is_empty() && chat.press("offer_expansion").is_null());
    assert_eq!(chat.tags(Verbatim), from(0));
    chat.assert_each_message_has_one_state();
    chat.send("And now?");
    assert_eq!(sent(&app), from(0));
    assert_eq!(app.last_turn().prompt.tagged("summary"), None);

    app.cli(&["undo", &chat.id]);
    assert_eq!(chat.timeline()[..MESSAGES], before);
    assert_eq!(chat.press("offer_expansion")["is_news"], false);
    assert!(chat.attempt("undo_expansion", json!({})).is_err());
    chat.send("And now?");
    assert_eq!(sent(&app), from(out));
    app.assert_nothing_was_refused();
}

#[test]
fn where_only_part_fits_it_stands_beside_the_summary_and_is_folded_again() {
    let app = three_models();
    let chat = summarized_on(&app, "test/medium");
    chat.ask(
        "edit_summary",
        json!({"checkpoint": chat.divider_in_force().id, "summary": "Summary as corrected."}),
    );
    let out = chat.tags(Summarized).len();
    assert_eq!(chat.press("offer_expansion")["everything"], false);
    let cut = out - expand(&chat);
    assert!(chat.press("offer_expansion").is_null());

    let opened = chat.open();
    let share = f64::from(number(&opened["used_tokens"])) / f64::from(number(&opened["usable_tokens"]));
    assert!(opened["outcome"] == "fits" && (0.75..0.9).contains(&share), "{opened}");
    assert_eq!(chat.tags(Verbatim), from(cut));
    assert!(chat.timeline()[cut - 1].dividers[0].in_force && chat.dividers().len() == 1);
    assert!(chat.attempt("redo_summary", json!({})).is_err() && !chat.divider_in_force().can_be_redone);
    chat.assert_each_message_has_one_state();
    chat.send("And now?");
    assert_eq!(sent(&app), from(cut));
    assert_eq!(app.last_turn().prompt.tagged("summary").map(str::trim), Some("Summary as corrected."));

    let (read_before, passes) = (app.summarized_tags().len(), app.passes().len());
    chat.compact();
    assert!(app.passes()[passes].prompt.text().contains("Summary as corrected."));
    assert_eq!([&app.summarized_tags()[read_before..], &chat.tags(Verbatim)].concat(), from(cut));
    chat.assert_each_message_has_one_state();
    chat.press("undo_checkpoint");
    assert_eq!(chat.tags(Verbatim), from(cut));

    chat.choose_model("test/large");
    assert_eq!(expand(&chat), cut);
    chat.send("And now?");
    assert_eq!(sent(&app), from(0));
    chat.press("undo_expansion");
    assert_eq!(chat.tags(Verbatim), from(cut));
    app.assert_nothing_was_refused();
}

#[test]
fn a_later_compaction_reads_every_message_of_its_head() {
    let app = three_models();
    let chat = summarized_on(&app, "test/large");
    expand(&chat);
    let read_before = app.summarized_tags().len();
    chat.compact();
    assert_eq!([&app.summarized_tags()[read_before..], &chat.tags(Verbatim)].concat(), from(0));
    assert_eq!(chat.divider_kinds(), [Manual]);
    chat.send("And now?");
    assert_eq!(sent(&app), chat.tags(Verbatim));
}

#[test]
fn it_stops_at_a_fresh_start_and_leaves_out_what_is_excluded() {
    let app = three_models();
    let chat = app.import(&[tagged(900, 20), tagged(901, 20)]);
    chat.press("fresh_start");
    for number in 0..8 {
        chat.send(&tagged(number, 700));
    }
    assert!(chat.tags(Summarized).contains(&1));
    chat.ask("exclude_entry", json!({"entry": chat.timeline()[4].id, "excluded": true}));
    chat.choose_model("test/large");
    assert!(expand(&chat) > 0);
    assert_eq!(chat.divider_kinds(), [FreshStart]);
    assert_eq!(expand(&chat), 0);
    chat.send("And now?");
    assert_eq!(tags_in(&app.last_turn().prompt.text()), [0, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_summary_from_another_chat_stays() {
    let app = three_models();
    app.script(Reply { purpose: Purpose::Summary, ..Reply::text("The old chat was about otters.") });
    let old = app.import(&history(400, 100));
    let chat = app.chat(&old.press("continue_in_new_session"));
    assert_eq!(expand(&chat), 0);
    for number in 10..16 {
        chat.send(&tagged(number, 700));
    }
    chat.choose_model("test/large");
    assert!(expand(&chat) > 0);
    chat.send("And now?");
    assert_eq!(sent(&app), (10..16).collect::<Vec<_>>());
    assert!(app.last_turn().prompt.tagged("summary").unwrap().contains("otters"));
}

#[test]
fn older_branches_keep_their_summary_and_a_regenerated_reply_sees_everything() {
    let app = three_models();
    let chat = summarized_on(&app, "test/large");
    let out = chat.tags(Summarized).len();
    chat.send("One way.");
    let old_branch = chat.last_entry().id;
    chat.edit(chat.timeline()[MESSAGES].id, "Another way.");
    expand(&chat);
    chat.regenerate(chat.last_entry().id, None);
    assert_eq!(sent(&app), from(0));
    let new_branch = chat.last_entry().id;

    for copy in [false, true] {
        let other = three_models();
        let (app, chat) = if copy {
            (&other, other.import_json(&app.cli(&["export", &chat.id])))
        } else {
            (&app, app.chat(&json!(chat.id)))
        };
        chat.send("Go on.");
        assert_eq!(sent(app), from(0));
        let versions = &chat.timeline()[MESSAGES].branch;
        chat.ask(
            "reveal_entry",
            json!({"entry": if copy { versions["previous"].clone() } else { json!(old_branch) }}),
        );
        chat.send("Go on.");
        assert_eq!(sent(app), from(out));
        if !copy {
            chat.ask("reveal_entry", json!({"entry": new_branch}));
        }
    }
}

#[test]
fn back_on_a_small_model_the_summary_returns_but_one_reply_from_it_changes_nothing() {
    let app = three_models();
    let chat = summarized_on(&app, "test/large");
    let (dividers, out) = (chat.dividers(), expand(&chat));
    chat.send("And now?");
    chat.regenerate(chat.last_entry().id, Some("test/strict"));
    chat.send("Go on.");
    assert_eq!(sent(&app), from(0));

    let passes = app.passes().len();
    assert_eq!(chat.choose_model("test/strict")["outcome"], "fits");
    assert!(app.notices().contains(&Notice::ExpansionWithdrawn { messages: out as u32 }));
    assert_eq!(chat.dividers(), dividers);
    chat.send("Go on.");
    assert_eq!((sent(&app), app.passes().len()), (from(out), passes));
    chat.choose_model("test/large");
    assert_eq!(chat.press("offer_expansion")["is_news"], true);
    app.assert_nothing_was_refused();
}

#[test]
fn the_warning_speaks_of_the_present_model_and_offers_only_one_that_holds_it_all() {
    let app = three_models();
    let chat = long_chat(&app);
    chat.send("Hello.");
    // A second slice, which by itself would fit `medium`.
    app.change_setting("providers.test.models.strict.context_window", 2048);
    assert_eq!(chat.open()["outcome"], "reduced");
    assert_eq!(chat.view()["reduced"]["would_fit"]["model"], "test/large");

    chat.choose_model("test/medium");
    assert_eq!(chat.view()["reduced"]["model_label"], "medium");
    expand(&chat);
    assert_eq!(chat.view()["reduced"]["set_aside"], chat.tags(SetAside).len());

    chat.choose_model("test/large");
    assert!(chat.view()["reduced"].is_null());
    assert!(!app.replayed_events().iter().any(|event| matches!(event, Event::ResumeContextReduced { .. })));
    assert_eq!(chat.press("expand")["everything"], true);
    chat.send("And now?");
    assert_eq!(sent(&app), from(0));
    app.assert_nothing_was_refused();
}

#[test]
fn a_model_whose_window_holds_the_chat_only_over_its_trigger_is_not_offered() {
    let app = Setup::window(4096).model("tight", 26_000).start();
    let chat = long_chat(&app);
    assert_eq!(chat.open()["outcome"], "reduced");
    assert!(chat.view()["reduced"]["would_fit"].is_null());
    assert_ne!(chat.choose_model("test/tight")["outcome"], "fits");
}

#[test]
fn a_summary_that_tells_of_a_message_does_not_follow_an_edit_of_it() {
    let app = three_models();
    app.script(Reply { purpose: Purpose::Summary, ..Reply::text("Of the old branch.").always() });
    let chat = summarized_on(&app, "test/medium");
    let last_summarized = chat.tags(Summarized).len() - 1;
    expand(&chat);
    chat.compact();
    let edited = last_summarized / 2 * 2;
    assert!(chat.tags(Verbatim).contains(&edited), "the new cut is above the old one");
    chat.edit(chat.timeline()[edited].id, "Something else.");
    assert!(!app.last_turn().prompt.text().contains("Of the old branch."));
    app.assert_nothing_was_refused();
}
