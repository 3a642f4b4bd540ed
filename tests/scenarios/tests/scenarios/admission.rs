//! Reopening a chat, or changing its model.

use crate::prelude::*;

fn warnings(events: &[Event]) -> Vec<u32> {
    let set_aside = |event: &Event| match event {
        Event::ResumeContextReduced { reduced, .. } => Some(reduced.set_aside),
        _ => None,
    };
    events.iter().filter_map(set_aside).collect()
}

fn reopens_with_a_slice(tokens: usize, each: usize, window: u32) {
    let app = Setup::window(window).model("large", 2_000_000).start();
    let texts = history(tokens, each);
    assert_eq!(texts.iter().map(|text| o200k(text)).sum::<usize>(), tokens);
    let chat = app.import(&texts);
    app.restart();

    let opened = chat.open();
    assert_eq!(opened["outcome"], "reduced");
    assert_eq!(opened["window"], window);
    let share = f64::from(number(&opened["used_tokens"])) / f64::from(number(&opened["usable_tokens"]));
    assert!((0.58..=0.72).contains(&share), "the slice takes {share} of what is usable");
    let set_aside = chat.tags(SetAside);
    assert_eq!(warnings(&app.events()), [set_aside.len() as u32]);
    assert_eq!(warnings(&app.replayed_events()), [set_aside.len() as u32]);
    assert_eq!(chat.view()["reduced"]["would_fit"]["model"], "test/large");

    app.restart();
    assert_eq!(chat.open()["outcome"], "fits");
    assert_eq!(chat.divider_kinds(), [ResumeSlice]);
    assert_eq!(warnings(&app.replayed_events()).len(), 1, "the warning shows until it is dismissed");
    assert!(app.journal().is_empty(), "opening contacted the server");

    assert_eq!(chat.choose_model("test/large")["outcome"], "fits");
    assert_eq!(chat.divider_kinds(), []);
    assert_eq!(chat.view()["states"]["verbatim"], texts.len());
    assert!(warnings(&app.replayed_events()).is_empty());
    assert_eq!(chat.choose_model("test/strict")["outcome"], "reduced");

    let reply = chat.send("What now?");
    assert_eq!(app.requests().len(), 1);
    app.assert_nothing_was_refused();
    let kept: Vec<usize> = (set_aside.len()..texts.len()).collect();
    assert!(tags_in(&app.last_turn().prompt.text()).ends_with(&kept));
    assert!(
        chat.transcript() == [texts, vec!["What now?".into(), reply]].concat(),
        "the transcript is whole"
    );
    assert_eq!(chat.divider_kinds(), [ResumeSlice]);
}

#[test]
fn a_chat_of_965_016_tokens_reopens_in_850_000() {
    reopens_with_a_slice(965_016, 500, 850_000);
}

#[test]
fn a_chat_of_156_000_tokens_reopens_in_120_000() {
    reopens_with_a_slice(156_000, 300, 120_000);
}

#[test]
fn a_chat_of_100_000_tokens_reopens_in_2_048() {
    reopens_with_a_slice(100_000, 50, 2048);
}

#[test]
fn looking_at_a_chat_that_fits_costs_nothing() {
    let app = Setup::window(4096).in_app().set("compaction.prepare_in_background", true).start();
    let chat = chat_filling(&app, 0.85);
    app.new_chat();
    let before = app.sessions();
    app.folder.assert_writes_nothing(|| {
        assert_eq!(chat.open()["outcome"], "fits");
        chat.preview("A draft");
        chat.meter("A draft");
    });
    assert_eq!(app.sessions(), before);
    app.restart();
    assert!(app.requests().is_empty());
}

#[test]
fn a_chat_over_the_trigger_opens_whole_and_compacts_before_its_next_turn() {
    let app = Setup::window(4096).start();
    let chat = chat_filling(&app, 0.96);
    assert_eq!(chat.open()["outcome"], "compaction_required");
    assert!(app.requests().is_empty() && chat.dividers().is_empty());
    assert!(chat.compaction_is_due("Go on."));
    chat.send("Go on.");
    assert!(!chat.compaction_is_due("Go on."));
    assert_eq!(chat.divider_kinds(), [Auto]);
    assert_eq!(app.requests().last().unwrap().purpose, Purpose::Turn);
    assert_eq!(app.turns().len(), 1);
    app.assert_nothing_was_refused();
}

#[test]
fn overhead_that_cannot_fit_refuses_and_writes_nothing() {
    let app = Setup::window(2048).set("instructions", tagged(999, 3000)).start();
    let texts = history(200, 50);
    for chat in [app.new_chat(), app.import(&texts)] {
        let failures = app
            .folder
            .assert_writes_nothing(|| [chat.attempt("open_session", json!({})), chat.try_send("Hi")]);
        for failure in failures.map(Result::unwrap_err) {
            assert_eq!(failure.code, FailureCode::BudgetExceeded);
            let Some(Figures::Budget(BudgetFigures { window, instructions, shortfall, can_compact, .. })) =
                failure.figures.as_deref()
            else {
                panic!("no figures in {failure:?}");
            };
            assert!(*window == 2048 && *instructions >= 3000 && *shortfall >= 3000 - 2048 && !can_compact);
        }
    }
    assert_eq!(app.import(&texts).transcript(), texts, "the timeline stays readable");
    assert!(app.requests().is_empty());
}

#[test]
fn with_compaction_off_a_chat_over_the_window_refuses_until_it_is_compacted() {
    let app = Setup::window(4096).set("compaction.enabled", false).start();
    let texts = history(20_000, 100);
    let chat = app.import(&texts);
    let failures =
        app.folder.assert_writes_nothing(|| [chat.attempt("open_session", json!({})), chat.try_send("Hi")]);
    for failure in failures.map(Result::unwrap_err) {
        assert_eq!(failure.code, FailureCode::BudgetExceeded);
        assert!(matches!(
            failure.figures.as_deref(),
            Some(Figures::Budget(BudgetFigures { can_compact: true, .. }))
        ));
    }
    assert!(app.requests().is_empty());
    assert_eq!(chat.transcript(), texts);

    chat.compact();
    assert_eq!([app.summarized_tags(), chat.tags(Verbatim)].concat(), (0..texts.len()).collect::<Vec<_>>());
    chat.send("Hi");
    app.assert_nothing_was_refused();
}

#[test]
fn with_compaction_off_a_chat_over_the_trigger_is_sent_as_it_is() {
    let app = Setup::window(4096).set("compaction.enabled", false).start();
    let chat = chat_filling(&app, 0.94);
    assert_eq!(chat.open()["outcome"], "compaction_required");
    assert!(!chat.compaction_is_due("Go on."));
    chat.send("Go on.");
    assert!(app.passes().is_empty() && chat.dividers().is_empty());
    let refused = app.folder.assert_writes_nothing(|| chat.send_failure(&tagged(999, 600)));
    assert_eq!(refused, FailureCode::BudgetExceeded);
}

#[test]
fn with_no_model_a_chat_opens_for_reading() {
    let app = Setup::window(2048).start();
    app.folder.write_settings("");
    let texts = history(10_000, 100);
    let chat = app.import(&texts);
    assert_eq!(chat.open()["outcome"], "read_only");
    assert_eq!(chat.send_failure("Hi"), FailureCode::NoModel);
    assert_eq!(chat.transcript(), texts);
    assert_eq!(chat.divider_kinds(), []);
}

#[test]
fn the_warning_ends_when_it_is_dismissed() {
    let app = Setup::window(2048).start();
    let chat = app.import(&history(10_000, 100));
    chat.open();
    chat.press("dismiss_reduced");
    assert!(warnings(&app.replayed_events()).is_empty());
    app.restart();
    chat.open();
    assert!(warnings(&app.events()).is_empty() && chat.view()["reduced"].is_null());
}

#[test]
fn a_slice_stands_once_a_turn_follows_it() {
    let app = Setup::window(2048).model("large", 100_000).start();
    let chat = app.import(&history(10_000, 100));
    chat.send("Go on.");
    assert_eq!(chat.choose_model("test/large")["outcome"], "fits");
    assert_eq!(chat.divider_kinds(), [ResumeSlice]);
}

#[test]
fn a_provisional_slice_follows_a_window_changed_in_the_settings() {
    let app = Setup::window(8192).overriding("context_window", 2048).start();
    let chat = app.import(&history(10_000, 100));
    chat.open();
    let kept = chat.tags(Verbatim).len();
    app.change_setting("providers.test.models.strict.context_window", 8192);
    assert_eq!(chat.open()["outcome"], "reduced");
    assert_eq!(chat.divider_kinds(), [ResumeSlice]);
    assert!(chat.tags(Verbatim).len() > 3 * kept);
}

#[test]
fn a_slice_carries_the_previous_summary_forward() {
    let app = Setup::window(32_000).model("small", 2048).start();
    let chat = app.import(&history(20_000, 100));
    app.script(
        Reply::text(format!("The cat is called Biscuit. {}", document(900..930))).for_summary().always(),
    );
    chat.compact();
    assert_eq!(chat.choose_model("test/small")["outcome"], "reduced");
    chat.send("Go on.");
    assert!(app.last_turn().prompt.messages[0].text.contains("Biscuit"));
    assert_eq!(app.last_turn().model, "small");
    app.assert_nothing_was_refused();
    assert!(!chat.tags(Summarized).is_empty() && !chat.tags(SetAside).is_empty());
    chat.assert_each_message_has_one_state();
}

#[test]
fn a_newest_message_that_is_too_large_leaves_the_note_alone() {
    let app = Setup::window(2048).start();
    let chat = app.import(&[tagged(0, 20), tagged(1, 5000)]);
    assert_eq!(chat.open()["outcome"], "reduced");
    assert_eq!(chat.tags(SetAside), [0, 1]);
    chat.send("Go on.");
    assert_eq!(app.requests().len(), 1);
    app.assert_nothing_was_refused();
}

#[test]
fn set_aside_messages_are_summarized_only_when_asked_and_then_once() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(20_000, 100));
    chat.open();
    let set_aside = chat.tags(SetAside);
    chat.compact();
    assert_eq!(chat.tags(SetAside), set_aside);
    assert!(app.summarized_tags().iter().all(|tag| !set_aside.contains(tag)));

    let (recent, summary, passes) =
        (chat.tags(Verbatim), chat.divider_in_force().summary, app.passes().len());
    let estimate = number(&chat.meter("")["summarizing_set_aside"]["steps"]);
    let steps = number(&chat.press("summarize_set_aside")["passes"]);
    assert!(estimate.abs_diff(steps) <= 1 + steps / 4, "{estimate} steps were announced, and {steps} taken");
    let first = &app.passes()[passes].prompt;
    assert_eq!(first.tagged("summary").map(str::trim), Some(summary.as_str()));
    assert!(first.text().contains("older"), "the fold is told that these come first");
    assert_eq!(chat.tags(Verbatim), recent);
    assert!(chat.tags(SetAside).is_empty() && chat.view()["reduced"].is_null());
    assert_eq!(sorted(app.summarized_tags()), chat.tags(Summarized));
    app.assert_nothing_was_refused();
}

#[test]
fn a_greeting_that_is_mostly_tool_definitions_does_not_skew_the_count_of_a_long_chat() {
    let app = Setup::window(8192).start();
    app.import(&history(10, 5)).send("Hello");
    let chat = app.import(&history(4000, 80));
    let counted = number(&chat.open()["used_tokens"]);
    chat.send("Hm");
    assert!(counted.abs_diff(app.last_turn().input_tokens) < counted * 3 / 100, "{counted}");
}
