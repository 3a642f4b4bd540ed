//! A chat's instructions beside the general ones.

use crate::prelude::*;

fn app() -> App {
    Setup::window(8192).set("instructions", "Be kind.").start()
}

fn told(app: &App, chat: &Chat) -> String {
    chat.send("Hello.");
    app.last_turn().prompt.system.clone()
}

#[test]
fn a_new_chats_instructions_add_to_the_general_ones_until_it_is_told_to_replace_them() {
    let app = app();
    let chat = app.new_chat();
    let mut options = chat.view()["options"].take();
    options["instructions"] = json!("Rhyme.");
    chat.ask("set_chat_options", json!({"options": options}));
    assert_eq!(told(&app, &chat), "Be kind.\n\nRhyme.");
    options["adds_instructions"] = json!(false);
    chat.ask("set_chat_options", json!({"options": options}));
    assert_eq!(told(&app, &chat), "Rhyme.");
}

#[test]
fn instructions_that_were_stored_or_exported_without_the_choice_still_replace() {
    let app = app();
    let chat = app.new_chat();
    app.folder
        .database()
        .execute(r#"UPDATE sessions SET options = '{"instructions":"Rhyme."}'"#, [])
        .unwrap();
    assert_eq!(told(&app, &chat), "Rhyme.");

    let export = app.cli_text(&["export", &chat.id, "--format", "json"]);
    let choice = r#""adds_instructions":false,"#;
    for (written, expected) in [("", "Rhyme."), (r#""adds_instructions":true,"#, "Be kind.\n\nRhyme.")] {
        let elsewhere = self::app();
        let file = elsewhere.folder.write_outside("chat.json", export.replace(choice, written));
        assert_eq!(told(&elsewhere, &elsewhere.import_file(&file)), expected);
    }
}

#[test]
fn saved_instructions_take_any_name_and_reach_no_chat_that_has_not_chosen_them() {
    let app = app();
    let name = "Dr. \"No\" [é]";
    app.ask("change_setting", json!({"key": ["saved_instructions", name], "value": "Refuse."}));
    app.restart();
    assert_eq!(
        app.ask("read_settings", json!({}))["settings"]["saved_instructions"],
        json!({name: "Refuse."})
    );
    assert_eq!(told(&app, &app.new_chat()), "Be kind.");
}
