//! A later export of a chat that has been steered here, or where it came from.

use std::path::PathBuf;

use crate::prelude::*;

fn exported(app: &App, chat: &Chat) -> PathBuf {
    let path = app.folder.outside("export.json");
    chat.ask("export", json!({"format": "json", "path": path}));
    path
}

#[test]
fn the_sources_summary_does_not_reach_across_a_fresh_start_made_here() {
    let (there, here) = (Setup::window(8192).start(), Setup::window(8192).start());
    let source = there.import(&["My zeppelin password is 4711.".into(), "Noted.".into()]);
    here.import_file(&exported(&there, &source)).press("fresh_start");
    (900..906).for_each(|number| drop(source.send(&tagged(number, 500))));
    source.compact();

    let chat = here.import_file(&exported(&there, &source));
    assert_eq!((chat.divider_kinds(), chat.tags(Verbatim).len()), (vec![FreshStart], 6));
    assert!(!chat.preview("What is my zeppelin password?").text().contains("4711"));
}

#[test]
fn new_pins_and_exclusions_arrive_but_overrule_none_that_was_taken_back_here() {
    let (there, here) = (Setup::window(8192).start(), Setup::window(8192).start());
    let source = chat_filling(&there, 0.7);
    source.compact();
    here.import_file(&exported(&there, &source));
    let entries = source.timeline();
    source.ask("exclude_entry", json!({"entry": entries[1].id, "excluded": true}));
    source.ask("pin_entry", json!({"entry": entries[3].id, "pinned": true}));
    source.ask("pin_note", json!({"text": "Call me Captain."}));
    source.press("redo_summary");

    let chat = here.import_file(&exported(&there, &source));
    let request = chat.preview("Hm").text();
    assert!(chat.tags(Excluded) == [1] && request.contains(&tag(3)) && request.contains("Captain"));
    chat.press("redo_summary");

    chat.ask("exclude_entry", json!({"entry": chat.timeline()[1].id, "excluded": false}));
    for pin in chat.view()["pins"].as_array().unwrap() {
        chat.ask("remove_pin", json!({"pin": pin["id"]}));
    }
    here.import_file(&exported(&there, &source));
    assert!(chat.tags(Excluded).is_empty() && chat.view()["pins"] == json!([]));
}

#[test]
fn a_slice_that_nothing_was_built_on_gives_way_to_a_larger_model_elsewhere() {
    let (there, here) = (Setup::window(2048).start(), Setup::window(32_768).start());
    let source = there.import(&history(10_000, 100));
    assert_eq!(source.open()["outcome"], "reduced");
    let chat = here.import_file(&exported(&there, &source));
    assert!(chat.open()["outcome"] == "fits" && chat.dividers().is_empty());
}

#[test]
fn a_report_that_was_missing_reaches_the_model_above_what_was_said_here() {
    let app = Setup::window(8192).start();
    let export = |state: Value| {
        let node = |parent: &str, role: &str, text: &str| {
            let metadata =
                json!({"chatgpt_sdk": {"widget_state": if role == "tool" { &state } else { &Value::Null }}});
            json!({"parent": parent, "message": {"author": {"role": role}, "content": {"parts": [text]}, "metadata": metadata}})
        };
        let mapping = json!({"a": node("", "user", "Research pumps."), "b": node("a", "tool", "")});
        app.folder.write_outside("export.json", json!({"id": "c", "mapping": mapping}).to_string())
    };
    let chat = app.import_file(&export(Value::Null));
    let answer = chat.send("Well?");

    let path = export(json!({"report_message": {"content": {"parts": ["They pay back in nine years."]}}}));
    assert_eq!(app.cli(&["import", path.to_str().unwrap()])["sessions"][0]["mended"], true);
    assert_eq!(chat.transcript(), ["Research pumps.", "They pay back in nine years.", "Well?", &answer]);
    assert!(chat.preview("How long?").text().contains("nine years"));
    let again = app.folder.assert_writes_nothing(|| app.ask("import", json!({"path": path})));
    assert_eq!((&again["sessions"][0]["mended"], app.sessions().len()), (&json!(false), 1));
    app.folder.assert_database_is_sound();
}
