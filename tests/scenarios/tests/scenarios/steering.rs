//! Pins, exclusions and changes to a summary. Each changes the next request, and survives a restart.

use crate::prelude::*;

/// What a restarted app sends next.
fn next_request(app: &App, chat: &Chat, message: &str) -> String {
    let shown = chat.preview_body(message);
    app.restart();
    chat.send(message);
    assert_eq!(app.last_turn().body, shown);
    app.last_turn().prompt.text()
}

fn compacted_chat(app: &App) -> Chat<'_> {
    let chat = chat_filling(app, 0.7);
    app.script(Reply::text("They went to Lisbon.").for_summary());
    chat.compact();
    chat
}

#[test]
fn an_edited_summary_is_sent_and_is_where_the_next_fold_starts() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app);
    chat.ask(
        "edit_summary",
        json!({"checkpoint": chat.divider_in_force().id, "summary": "Summary: they went to Porto."}),
    );
    let request = next_request(&app, &chat, "Hm");
    assert!(request.contains("Porto") && !request.contains("Lisbon"));
    assert!(chat.divider_in_force().edited);
    chat.send(&tagged(500, 1500));
    chat.compact();
    assert_eq!(app.passes()[1].prompt.tagged("summary").map(str::trim), Some("Summary: they went to Porto."));
}

#[test]
fn a_redone_summary_reads_the_same_messages_with_the_focus() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app);
    let summarized = chat.tags(Summarized);
    app.script(Reply::failing(Fault::Quota).for_summary());
    assert!(chat.attempt("redo_summary", json!({})).is_err());
    assert_eq!(chat.divider_in_force().summary, "They went to Lisbon.");

    app.script(Reply::text("Trams cost three euros.").for_summary());
    chat.ask("redo_summary", json!({"focus": "what things cost"}));
    let pass = app.passes().pop().unwrap();
    assert!(pass.prompt.text().contains("what things cost") && !pass.prompt.text().contains("Lisbon"));
    assert_eq!(tags_in(pass.prompt.tagged("conversation").unwrap()), summarized);
    let request = next_request(&app, &chat, "Hm");
    assert!(request.contains("three euros") && !request.contains("Lisbon"));
    assert_eq!(chat.divider_kinds(), [Manual]);
}

#[test]
fn undo_brings_the_messages_back() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app);
    chat.press("undo_checkpoint");
    let request = next_request(&app, &chat, "Hm");
    assert_eq!(tags_in(&request), tags_in(&chat.transcript().join(" ")));
    assert!(!request.contains("Lisbon") && chat.dividers().is_empty());
    assert!(chat.attempt("undo_checkpoint", json!({})).is_err());
}

#[test]
fn a_late_or_repeated_undo_takes_back_no_other_divider() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app);
    let undo = |checkpoint| chat.attempt("undo_checkpoint", json!({"checkpoint": checkpoint}));
    let compaction = chat.divider_in_force().id;
    chat.press("fresh_start");
    let fresh_start = chat.divider_in_force().id;
    assert!(undo(compaction).is_err());
    assert!(undo(fresh_start).is_ok() && undo(fresh_start).is_err());
    assert_eq!(chat.divider_kinds(), [Manual]);
}

#[test]
fn undo_runs_admission_again() {
    let app = Setup::window(8192).start();
    let chat = compacted_chat(&app);
    chat.send(&tagged(500, 2200));
    assert_eq!(chat.divider_kinds(), [Manual]);
    chat.press("undo_checkpoint");
    assert_eq!(chat.divider_kinds(), [ResumeSlice]);
}

#[test]
fn a_pin_is_in_each_request_once_through_compaction_slice_and_fresh_start() {
    let app = Setup::window(8192).model("small", 2048).start();
    let chat = chat_filling(&app, 0.7);
    let timeline = chat.timeline();
    // One that a compaction folds, one that it would keep as an earlier message, and one in its tail.
    let pinned = [3, (timeline.len() - 24) & !1, timeline.len() - 1].map(|position| &timeline[position]);
    for entry in pinned {
        chat.ask("pin_entry", json!({"entry": entry.id, "pinned": true}));
    }
    chat.ask("pin_note", json!({"text": "Call me Captain."}));
    let about_the_pins = pinned.map(|entry| &entry.text[..8]).join(" ");
    let steps: [&dyn Fn() -> Value; 4] =
        [&|| chat.open(), &|| chat.compact(), &|| chat.choose_model("test/small"), &|| {
            chat.press("fresh_start")
        }];
    for step in steps {
        step();
        let request = next_request(&app, &chat, &about_the_pins);
        for text in pinned.map(|entry| entry.text.as_str()).into_iter().chain(["Call me Captain."]) {
            assert_eq!(request.matches(text).count(), 1, "{text:.8} after {:?}", chat.divider_kinds());
        }
    }
    for pin in list(&chat.view()["pins"]) {
        chat.ask("remove_pin", json!({"pin": pin["id"]}));
    }
    let request = next_request(&app, &chat, "Hm");
    assert!(!request.contains("Captain") && !request.contains(&pinned[0].text));
}

#[test]
fn a_pin_that_would_leave_no_room_is_refused() {
    let app = Setup::window(4096).start();
    let chat = app.import(&[tagged(0, 2800), "Yes.".into()]);
    let entry = chat.timeline()[0].id;
    for (kind, fields) in [
        ("pin_entry", json!({"entry": entry, "pinned": true})),
        ("pin_note", json!({"text": tagged(1, 2800)})),
    ] {
        let failure = app.folder.assert_writes_nothing(|| chat.attempt(kind, fields)).unwrap_err();
        assert_eq!(failure.code, FailureCode::PinTooLarge);
    }
}

#[test]
fn an_excluded_message_reaches_no_request_fold_or_tool() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.7);
    let timeline = chat.timeline();
    let hidden = [0, 5, (timeline.len() - 24) & !1, timeline.len() - 1].map(|position| &timeline[position]);
    for entry in hidden {
        assert_eq!(
            chat.ask("exclude_entry", json!({"entry": entry.id, "excluded": true}))["held_by_summary"],
            false
        );
    }
    next_request(&app, &chat, "Hm");
    chat.compact();
    app.script(search_history(&tag(5)));
    app.script(read_messages(1, 8));
    chat.send(&format!("What of {} and {}?", tag(5), tag(4)));
    assert!(app.last_turn().prompt.text().contains(&timeline[4].text));
    for request in app.requests() {
        assert!(
            hidden.iter().all(|entry| !request.prompt.text().contains(&entry.text[9..])),
            "request {}",
            request.index
        );
    }
    assert_eq!(chat.tags(Excluded).len(), hidden.len());
    chat.assert_each_message_has_one_state();

    assert_eq!(
        chat.ask("exclude_entry", json!({"entry": timeline[2].id, "excluded": true}))["held_by_summary"],
        true
    );
    chat.ask("exclude_entry", json!({"entry": hidden[3].id, "excluded": false}));
    assert!(next_request(&app, &chat, "Hm").contains(&hidden[3].text));
}

#[test]
fn the_memory_panels_parts_add_up() {
    let app = Setup::window(8192).set("instructions", "Be kind.").start();
    let chat = compacted_chat(&app);
    let memory = chat.meter(&tagged(500, 100));
    let tokens: Vec<u32> = list(&memory["parts"]).iter().map(|part| number(&part["tokens"])).collect();
    let empty = list(&memory["parts"]).iter().filter(|part| part["tokens"] == 0).map(|part| &part["kind"]);
    assert_eq!((tokens.len(), empty.collect::<Vec<_>>()), (7, vec![&json!("facts")]), "{memory}");
    assert_eq!(tokens.iter().sum::<u32>(), number(&memory["used_tokens"]));
    let free = number(&memory["trigger_tokens"]) - number(&memory["used_tokens"]);
    assert!((free / 128..=free / 32).contains(&number(&memory["messages_left"])), "{memory}");
}

#[test]
fn an_excluded_message_takes_the_tool_results_that_quote_it_along_and_brings_them_back() {
    let app = Setup::window(8192).start();
    let texts = history(20_000, 100);
    let chat = app.import(&texts);
    app.script(read_messages(6, 1));
    chat.send("Look it up.");
    assert!(app.last_turn().prompt.text().contains(&texts[5]));
    chat.ask("exclude_entry", json!({"entry": chat.timeline()[5].id, "excluded": true}));
    assert!(!next_request(&app, &chat, "Hm").contains(&texts[5]));

    chat.ask("exclude_entry", json!({"entry": chat.timeline()[5].id, "excluded": false}));
    next_request(&app, &chat, "Hm");
    let sent = app.last_turn();
    assert!(
        sent.prompt
            .messages
            .iter()
            .any(|message| message.answers.is_some() && message.text.contains(&texts[5]))
    );
}

#[test]
fn an_excluded_paste_that_was_read_in_parts_leaves_the_request() {
    let app = Setup::window(4096).start();
    let chat = app.new_chat();
    chat.send(&document(0..200));
    chat.ask("exclude_entry", json!({"entry": chat.timeline()[0].id, "excluded": true}));
    assert!(tags_in(&next_request(&app, &chat, "Hm")).is_empty());
}
