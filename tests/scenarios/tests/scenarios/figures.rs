//! The figures and parts that describe memory are those of the request as it now is.

use crate::prelude::*;
use crate::summary_versions::newest_divider;

#[test]
fn a_fold_that_was_begun_quotes_only_what_is_left() {
    let app = Setup::window(4096).start();
    let chat = app.import(&history(40_000, 100));
    chat.open();
    let steps = || number(&chat.meter("")["summarizing_set_aside"]["steps"]);
    for _ in 0..8 {
        app.script(Reply::text("Summary so far.").for_summary());
    }
    app.script(Reply::text("").for_summary().always());
    assert!(chat.attempt("summarize_set_aside", json!({})).is_err());
    let left = steps();
    assert_eq!(chat.view()["reduced"]["summarizing"]["steps"], left);

    // Without the first message, the passes that read it no longer hold.
    let hide =
        |excluded| chat.ask("exclude_entry", json!({"entry": chat.timeline()[0].id, "excluded": excluded}));
    hide(true);
    assert!(steps() >= left + 7, "{} in all, {left} left", steps());
    hide(false);

    app.provider().clear_script();
    let before = app.passes().len();
    chat.press("summarize_set_aside");
    let taken = (app.passes().len() - before) as u32;
    assert!(left.abs_diff(taken) <= 3, "quoted {left}, took {taken}");
    assert_eq!(newest_divider(&chat)["read_set_aside"], true);
}

#[test]
fn a_divider_counts_its_summary_as_edited_or_written_again() {
    let app = Setup::window(8192).start();
    let chat = chat_filling(&app, 0.7);
    chat.compact();
    let first = newest_divider(&chat);
    let assert_is_current = || {
        let (divider, used) = (newest_divider(&chat), number(&chat.meter("")["used_tokens"]));
        assert!(number(&divider["tokens_after"]).abs_diff(used) < 30, "{divider} of {used}");
        assert_eq!(divider["tokens_before"], first["tokens_before"]);
    };
    chat.ask("edit_summary", json!({"checkpoint": first["id"], "summary": tagged(900, 1500)}));
    assert_is_current();
    chat.press("redo_summary");
    assert_is_current();
}

#[test]
fn a_memory_limit_is_not_blamed_on_the_model() {
    let app = Setup::window(32_000).start();
    let chat = app.import(&history(10_000, 100));
    let mut options = chat.view()["options"].take();
    options["memory_limit"] = json!(4096);
    chat.ask("set_chat_options", json!({"options": options}));
    assert_eq!(chat.view()["reduced"]["memory_limit"], 4096);
    let warning = app.command(&["open", &chat.id]).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&warning).contains("its memory limit of 4096"));

    let long = tagged(0, 4000);
    let pin = chat.attempt("pin_note", json!({"text": long}));
    let edit =
        chat.attempt("edit_summary", json!({"checkpoint": chat.divider_in_force().id, "summary": long}));
    app.change_setting("instructions", long);
    for refused in [pin, edit, chat.try_send("Hello")] {
        let message = refused.unwrap_err().message;
        assert!(message.contains("memory limit") && !message.contains("model"), "{message}");
    }
}

#[test]
fn the_parts_are_the_request_and_recall_is_counted() {
    let app = Setup::window(8192).set("instructions", "Be brief.").start();
    let chat = chat_filling(&app, 0.8);
    chat.compact();
    chat.ask("pin_note", json!({"text": "I am vegetarian."}));
    let draft = format!("What was {}?", tag(1));
    let preview = chat.ask("preview", json!({"text": draft, "attachments": []}));
    let parts = list(&preview["parts"]);
    let mut kinds: Vec<_> = parts.iter().map(|part| string(&part["kind"])).collect();
    kinds.dedup();
    assert_eq!(
        kinds,
        ["instructions", "pins", "tools", "earlier", "summary", "message", "recalled", "message"]
    );
    assert!(string(&parts[4]["text"]).contains(string(&chat.meter("")["summary"])));

    let printed = app.cli(&["preview", &chat.id, &draft]);
    assert_eq!(printed["sent_tokens"], preview["sent_tokens"]);
    assert!(number(&printed["sent_tokens"]) > number(&printed["used_tokens"]));

    chat.send(&draft);
    let sent = app.last_turn();
    let shown = parts
        .iter()
        .filter(|part| part["kind"] != "tools")
        .flat_map(|part| string(&part["text"]).split_whitespace());
    let messages = list(&sent.body["messages"])
        .iter()
        .flat_map(|message| string(&message["content"]).split_whitespace());
    assert_eq!(shown.collect::<Vec<_>>(), messages.collect::<Vec<_>>());
}

#[test]
fn an_empty_draft_puts_no_words_in_the_persons_mouth() {
    for protocol in Protocol::ALL {
        let app = Setup::window(8192).protocol(protocol).start();
        for chat in [app.new_chat(), app.import(&history(200, 100))] {
            let preview = chat.ask("preview", json!({"text": "", "attachments": []}));
            assert!(!preview.to_string().contains("Please continue"), "{preview}");
        }
    }
}
