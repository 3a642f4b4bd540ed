//! The cut, the fold and what replaces the head.

use strict_provider::Role as Speaker;

use crate::prelude::*;

#[test]
fn every_head_message_reaches_the_summarizer_exactly_once() {
    let app = Setup::window(200_000).set("instructions", "Always answer in rhyme.").start();
    let mut texts = history(100_000, 250);
    texts[101] = document(1000..1600);
    assert!(texts[101].len() > 2 * 80_000);
    let chat = app.import(&texts);
    let result = chat.compact();

    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
    assert_eq!([app.summarized_tags(), chat.tags(Verbatim)].concat(), tags_in(&texts.join(" ")));
    let passes = app.passes();
    assert_eq!(result["passes"], passes.len());
    assert!(number(&result["tokens_after"]) < number(&result["tokens_before"]));
    let read: Vec<&str> = passes.iter().map(|pass| pass.prompt.tagged("conversation").unwrap()).collect();
    assert!(read.iter().all(|chunk| chunk.chars().count() <= 80_000));
    for entry in chat.timeline().iter().filter(|entry| entry.state == Summarized && entry.text.len() < 80_000)
    {
        assert!(read.iter().any(|chunk| chunk.contains(&entry.text)), "{:.8} was not read whole", entry.text);
    }
    for chunk in read.iter().map(|chunk| tags_in(chunk)).filter(|tags| tags.iter().any(|&tag| tag >= 1000)) {
        assert!(chunk.iter().all(|&tag| tag >= 1000), "a message larger than a chunk goes alone");
    }
    for pair in passes.windows(2) {
        assert_eq!(pair[1].prompt.tagged("summary").map(str::trim), Some(pair[0].reply.as_str()));
    }
    assert!(passes.iter().all(|pass| pass.prompt.tools.is_empty() && !pass.prompt.text().contains("rhyme")));
    assert_eq!(chat.divider_in_force().summary, passes.last().unwrap().reply);
    assert_eq!(chat.divider_in_force().messages as usize, texts.len() - chat.tags(Verbatim).len());
    app.assert_nothing_was_refused();
}

#[test]
fn the_head_becomes_the_persons_earlier_messages_and_then_the_summary() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.8);
    app.script(Reply::text("They spoke of harbours.").for_summary().always());
    chat.compact();
    chat.send("Next?");

    let prompt = &app.last_turn().prompt;
    assert_eq!(prompt.messages[0].role, Speaker::User);
    let (before_summary, _) =
        prompt.messages[0].text.split_once("They spoke of harbours.").expect("the summary");
    let earlier = tags_in(before_summary);
    let from_person: Vec<usize> = chat.tags(Summarized).into_iter().filter(|tag| tag % 2 == 0).collect();
    assert!(earlier.len() > 3 && from_person.ends_with(&earlier), "{earlier:?} are not the newest, in order");
    assert!(earlier.len() * 60 <= 8192 * 15 / 100);
    let tail = chat.tags(Verbatim);
    assert!(!tail.is_empty() && tail.len() * 60 <= 8192 * 20 / 100);
    assert_eq!(tags_in(&prompt.text()), [earlier, tail].concat());
    assert_eq!(prompt.last_text(), "Next?");
}

#[test]
fn a_second_compaction_starts_from_the_summary_and_reads_only_what_is_new() {
    let app = Setup::window(4096).start();
    let chat = chat_filling(&app, 0.7);
    chat.compact();
    let (summary, passes) = (chat.divider_in_force().summary, app.passes().len());
    for number in 500..505 {
        chat.send(&tagged(number, 150));
    }
    chat.ask("compact", json!({"focus": "the price of lemons", "set_aside": false}));
    let pass = &app.passes()[passes].prompt;
    assert_eq!(pass.tagged("summary").map(str::trim), Some(summary.as_str()));
    assert!(pass.text().contains("the price of lemons"));
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
    assert_eq!(chat.divider_kinds(), [Manual, Manual]);
}

#[test]
fn a_short_chat_compacts_by_shortening_its_tail() {
    let app = Setup::window(100_000).start();
    let texts: Vec<String> =
        (0..8).map(|number| tagged(number, if number % 2 == 0 { 20 } else { 400 })).collect();
    let chat = app.import(&texts);
    let result = chat.compact();
    assert!(number(&result["tokens_after"]) < number(&result["tokens_before"]));
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
}

#[test]
fn where_nothing_could_be_gained_no_model_is_called() {
    let app = Setup::window(8192).start();
    for chat in [app.new_chat(), app.import(&["Hi".into(), "Hello!".into()])] {
        let failure = app.folder.assert_writes_nothing(|| chat.try_compact().unwrap_err());
        assert_eq!(failure.code, FailureCode::NothingToCompact);
    }
    assert!(app.requests().is_empty());
}

#[test]
fn with_no_tail_the_unanswered_message_still_comes_last() {
    let app = Setup::window(4096).set("compaction.tail_max_tokens", 0).start();
    let chat = chat_filling(&app, 0.95);
    chat.send("Is it done?");
    assert!(chat.tags(Verbatim).is_empty());
    assert!(app.last_turn().prompt.last_text().ends_with("Is it done?"));
    assert_eq!(app.last_turn().prompt.text().matches("Is it done?").count(), 1);
    app.assert_nothing_was_refused();
}

#[test]
fn a_cut_never_parts_a_tool_call_from_its_result() {
    for result_tokens in [30, 170, 420, 900] {
        let app = Setup::window(4096).start();
        let exchange = |round: usize| {
            let ids = [format!("a{round}"), format!("b{round}")];
            let calls = ids.each_ref().map(
                |id| json!({"id": id, "type": "function", "function": {"name": "look", "arguments": "{}"}}),
            );
            [
                json!({"role": "user", "content": tagged(4 * round, 20)}),
                json!({"role": "assistant", "content": null, "tool_calls": calls}),
                json!({"role": "tool", "tool_call_id": ids[0], "content": tagged(4 * round + 1, result_tokens)}),
                json!({"role": "tool", "tool_call_id": ids[1], "content": tagged(4 * round + 2, 40)}),
                json!({"role": "assistant", "content": tagged(4 * round + 3, 20)}),
            ]
        };
        let chat = app.import_json(&(0..40).flat_map(exchange).collect());
        chat.send("After the slice.");
        chat.compact();
        chat.send("After the summary.");
        app.assert_nothing_was_refused();
        assert_eq!(app.summarized_tags(), chat.tags(Summarized));
        for pair in chat.timeline().windows(2).filter(|pair| pair[1].role == Role::Tool) {
            assert_eq!(pair[0].state, pair[1].state);
        }
    }
}

#[test]
fn a_tool_round_that_crosses_the_trigger_compacts_within_the_turn() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(20_000, 60));
    chat.open();
    while number(&chat.meter("")["percent"]) < 84 {
        chat.send(&tagged(900, 60));
    }
    let before = app.requests().len();
    assert!(app.passes().is_empty());
    app.script(read_messages(1, 50));
    app.script(Reply::text("Found it."));
    assert_eq!(chat.send("Look it up."), "Found it.");

    let mut purposes: Vec<Purpose> = app.requests()[before..].iter().map(|request| request.purpose).collect();
    purposes.dedup();
    assert_eq!(purposes, [Purpose::Turn, Purpose::Summary, Purpose::Turn]);
    assert_eq!(chat.divider_kinds(), [ResumeSlice, Auto]);
    assert!(app.last_turn().prompt.text().contains("Look it up."), "the question is still in view");
    app.assert_nothing_was_refused();
}

#[test]
fn cancelling_changes_no_context_and_the_next_attempt_goes_on_from_there() {
    let app = Setup::window(4096).set("compaction.enabled", false).start();
    let chat = app.import(&history(12_000, 100));
    app.script(Reply::text("Summary after one pass.").for_summary());
    app.script(Reply::text("Never finished.").for_summary().held_after(1));
    let compacting = chat.begin_compacting();
    let held = app.wait_until_held();
    app.wait_for_event(|event| {
        matches!(
            event,
            Event::ActivityChanged { activity: Some(Activity::Compacting { step: 2, steps: 4.. }), .. }
        )
    });
    assert_eq!(chat.send_failure("Too soon."), FailureCode::Busy);
    chat.press("stop");
    assert_eq!(compacting.finish().unwrap_err().code, FailureCode::Cancelled);
    app.wait_for_request(|record| record.progress == Progress::Abandoned);
    assert_eq!(chat.divider_kinds(), []);

    chat.compact();
    assert_eq!(app.passes()[2].body, held.body);
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
}

#[test]
fn killed_during_pass_3_the_fold_goes_on_from_pass_3() {
    let app = Setup::window(200_000).start();
    let chat = app.import(&history(100_000, 250));
    app.restart();
    app.script(Reply::text("Summary after one pass.").for_summary());
    app.script(Reply::text("Summary after two passes.").for_summary());
    app.script(Reply::text("Never finished.").for_summary().held_after(1));
    let process = app.spawn_cli(&["compact", &chat.id]);
    let third = app.wait_until_held();
    process.kill();
    assert_eq!(app.passes().len(), 3);
    assert_eq!(chat.divider_kinds(), []);

    app.cli(&["compact", &chat.id]);
    assert_eq!(third.prompt.tagged("summary").map(str::trim), Some("Summary after two passes."));
    assert!(app.passes()[3].body == third.body, "the fold went on from pass 3");
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
}

#[test]
fn a_paste_ten_times_the_window_is_read_in_parts_and_answered() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(600, 60));
    let question = "Which paragraph names a giraffe?";
    let paste = format!("{question}\n\n{}", document(1000..1820));
    assert!(o200k(&paste) > 10 * 4096);
    let estimate = number(&chat.meter(&paste)["reading_in_parts"]["steps"]) as usize;
    assert!(app.requests().is_empty());
    app.script(Reply::filling(0.9).for_summary().always());
    app.script(Reply::text("None does."));
    assert_eq!(chat.send(&paste), "None does.");

    app.assert_nothing_was_refused();
    let read: Vec<usize> = app.summarized_tags().into_iter().filter(|&tag| tag >= 1000).collect();
    assert_eq!(read, (1000..1820).collect::<Vec<_>>());
    let passes = app.passes();
    assert!(estimate.abs_diff(passes.len()) <= 1 + passes.len() / 4, "{estimate} for {}", passes.len());
    assert!(
        passes[1..].iter().all(|pass| pass.prompt.text().contains(question)),
        "the question stays in view"
    );
    let request = app.last_turn().prompt.text();
    assert!(request.contains(question) && request.contains(&passes.last().unwrap().reply));
    assert!(chat.transcript()[10] == paste, "it is stored whole");
    assert_eq!(list(&app.ask("search", json!({"query": tag(1500)}))).len(), 1);
    assert!(chat.preview(&format!("What follows {}?", tag(1500))).text().contains(&tagged(1500, 49)));
}

#[test]
fn pastes_that_are_hard_to_split_are_read_whole() {
    let pastes =
        ["龍".repeat(6000), "7".repeat(20_000), "🙂".repeat(5000), format!("a{}b", " ".repeat(1_000_000))];
    for paste in pastes {
        let app = Setup::window(4096).start();
        let chat = app.new_chat();
        chat.send(&paste);
        assert!(chat.transcript()[0] == paste);
        let character = paste.chars().next().unwrap();
        let mut passes = app.passes();
        passes.retain(|pass| pass.verdict == Verdict::Accepted);
        let read: usize = passes
            .iter()
            .map(|pass| pass.prompt.tagged("conversation").unwrap().matches(character).count())
            .sum();
        assert!(read >= paste.matches(character).count(), "{read} of {character} were read");
    }
}
