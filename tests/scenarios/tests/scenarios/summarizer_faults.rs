//! A summarizer that misbehaves loses nothing, and never makes a loop.

use crate::prelude::*;

fn faults() -> [(&'static str, Reply); 5] {
    let swollen = Reply { ignore_output_limit: true, ..Reply::text("granite ".repeat(4000)) };
    [
        ("empty", Reply::text("")),
        ("reasoning only", Reply { reasoning: Some("Hmm.".into()), ..Reply::text(" ") }),
        ("swollen", swollen),
        ("down", Reply::failing(Fault::ServerDown)),
        ("broken", Reply { break_after: Some(1), ..Reply::text("Half a summary") }),
    ]
}

#[test]
fn a_failed_manual_compaction_changes_nothing() {
    for (fault, reply) in faults() {
        let app = Setup::window(4096).start();
        let chat = chat_filling(&app, 0.6);
        let (timeline, request) = (chat.timeline(), chat.preview_body("Next?"));
        app.script(reply.for_summary().always());
        assert!(chat.try_compact().is_err(), "{fault}");
        assert!(app.passes().len() <= 4, "{fault}: {} passes", app.passes().len());
        assert!(chat.timeline() == timeline && chat.preview_body("Next?") == request, "{fault}");

        app.provider().clear_script();
        chat.try_compact().unwrap_or_else(|failure| panic!("{fault}: a mended summarizer gave {failure:?}"));
    }
}

#[test]
fn a_request_that_still_fits_is_sent_without_the_compaction() {
    for (fault, reply) in faults() {
        let app = Setup::window(4096).start();
        let chat = chat_filling(&app, 0.93);
        let tags = chat.tags(Verbatim);
        app.script(reply.for_summary().always());
        app.script(search_history("giraffe"));
        chat.send("Go on.");
        assert_eq!(tags_in(&app.turns()[0].prompt.text()), tags, "{fault}");
        assert_eq!(chat.divider_kinds(), [], "{fault}");
        assert!(app.passes().len() <= 4, "{fault}: {} passes", app.passes().len());
        assert!(
            app.passes().iter().all(|pass| pass.index < app.turns()[0].index),
            "{fault}: a second was bought"
        );
        assert!(
            app.notices().iter().any(|notice| matches!(notice, Notice::CompactionFailed { .. })),
            "{fault}"
        );
    }
}

#[test]
fn a_request_that_does_not_fit_is_sliced_with_a_warning_and_sent() {
    for (fault, reply) in faults() {
        let app = Setup::window(4096).start();
        let chat = chat_filling(&app, 0.88);
        let transcript = chat.transcript();
        app.script(reply.for_summary().always());
        let message = tagged(999, 700);
        let reply = chat.send(&message);
        assert_eq!(chat.divider_kinds(), [ResumeSlice], "{fault}");
        assert!(app.passes().len() <= 4, "{fault}: {} passes", app.passes().len());
        assert!(app.turns().len() == 1 && app.last_turn().prompt.last_text().ends_with(&message), "{fault}");
        assert!(
            app.events().iter().any(|event| matches!(event, Event::ResumeContextReduced { .. })),
            "{fault}"
        );
        assert_eq!(chat.transcript(), [transcript, vec![message, reply]].concat(), "{fault}");
    }
}

#[test]
fn an_empty_summary_is_asked_for_once_more() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.5);
    app.script(Reply::text("").for_summary());
    app.script(Reply::text("A real summary.").for_summary());
    chat.compact();
    assert_eq!(app.passes().len(), 2);
    assert_eq!(chat.divider_in_force().summary, "A real summary.");
}

#[test]
fn a_cut_off_summary_is_asked_for_again_and_a_second_is_kept_and_marked() {
    for cut_off in [false, true] {
        let app = Setup::window(8192).start();
        let chat = chat_filling(&app, 0.5);
        app.script(Reply::filling(2.0).for_summary());
        app.script(Reply { cut_off, ..Reply::text("The second try") }.for_summary());
        chat.compact();
        let passes = app.passes();
        assert_eq!(passes.len(), 2);
        assert_eq!(passes[0].prompt.tagged("conversation"), passes[1].prompt.tagged("conversation"));
        assert_ne!(passes[0].prompt.text(), passes[1].prompt.text(), "the second asks for less");
        assert!(!passes[1].prompt.text().contains("chapter-note"));
        let divider = chat.divider_in_force();
        assert_eq!((divider.summary.as_str(), divider.cut_off), ("The second try", cut_off));
    }
}

#[test]
fn a_pass_refused_as_too_long_is_split_and_never_trimmed() {
    for protocol in [Protocol::OpenaiChat, Protocol::OpenaiResponses] {
        let app = Setup::window(4096).overriding("context_window", 16_000).protocol(protocol).start();
        let chat = app.import(&history(9000, 100));
        chat.compact();
        assert_eq!(app.passes()[0].verdict, Verdict::Overflow);
        assert_eq!(app.summarized_tags(), chat.tags(Summarized));
        assert!(app.passes().len() <= 12, "{} passes", app.passes().len());
    }
}

#[test]
fn a_summarizer_that_refuses_every_length_is_given_up() {
    let app = Setup::window(4096).start();
    let chat = chat_filling(&app, 0.8);
    app.script(Reply::failing(Fault::OverflowWithoutLimit).for_summary().always());
    assert!(chat.try_compact().is_err());
    assert!(app.passes().len() <= 16, "{} passes", app.passes().len());
    assert!(chat.tags(Summarized).is_empty());
}

#[test]
fn a_refusal_never_replaces_the_summary() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.5);
    app.script(Reply { declines: true, ..Reply::text("Not this one.") }.for_summary().always());
    assert_eq!(chat.try_compact().unwrap_err().code, FailureCode::CompactionFailed);
    app.script(Reply::text("Facts: door code 4417.").for_summary());
    chat.compact();

    chat.send(&tagged(900, 3000));
    chat.send("Go on.");
    app.script(Reply::text("Valitettavasti en voi auttaa.").for_summary().always());
    assert_eq!(chat.try_compact().unwrap_err().code, FailureCode::CompactionFailed);
    assert_eq!(chat.divider_in_force().summary, "Facts: door code 4417.");
}

#[test]
fn a_compaction_that_keeps_failing_pauses_across_restarts_until_one_works() {
    for (fault, reply) in faults().into_iter().take(3) {
        let app = Setup::window(16_384).start();
        let chat = chat_filling(&app, 0.92);
        app.script(reply.clone().for_summary().always());
        if fault == "swollen" {
            app.script(Reply { text: Some("granite ".repeat(12_000)), ..reply }.for_summary().always());
        }
        let mut bought = Vec::new();
        for turn in 0..8 {
            let (before, is_due) = (app.passes().len(), chat.compaction_is_due("Go on."));
            chat.send("Go on.");
            assert_eq!(app.passes().len() > before, is_due, "{fault}, turn {turn}");
            assert_eq!(
                app.notices().iter().any(|it| matches!(it, Notice::CompactionPaused { .. })),
                is_due && turn > 0
            );
            bought.extend(is_due.then_some(turn));
            app.restart();
        }
        assert_eq!(bought, [0, 1, 6], "{fault}");
        assert_eq!(chat.meter("")["compaction_paused"], true);
        app.provider().clear_script();
        chat.compact();
        assert_eq!(chat.meter("")["compaction_paused"], false);
    }
}
