//! A chat's choices of how hard the model thinks, and how freely it writes.

use crate::prelude::*;

fn choose(chat: &Chat, thinking: &str, writing: &str) {
    chat.ask("set_chat_options", json!({"options": {"thinking": thinking, "writing": writing}}));
}

#[test]
fn the_choices_hold_for_one_chats_turns_and_not_for_its_summaries() {
    let setup = Setup::window(100_000).protocol(Protocol::Gemini);
    let app = setup
        .server(|config| {
            (config.models[0].reasons, config.models[0].max_output_tokens) = (true, Some(64_000))
        })
        .start();
    let chat = app.import(&history(30_000, 200));
    choose(&chat, "most", "inventive");
    app.restart();
    chat.send("Go on.");
    chat.compact();
    app.new_chat().send("Hello");
    let asked = |request: &strict_provider::Record| {
        let config = &request.body["generationConfig"];
        json!([config["thinkingConfig"]["thinkingLevel"], config["temperature"]])
    };
    assert_eq!(asked(&app.turns()[0]), json!(["HIGH", 1.2]));
    assert_eq!(asked(&app.passes()[0]), json!(["LOW", null]));
    assert_eq!(asked(&app.turns()[1]), json!([null, null]));
    assert!(app.turns()[0].prompt.max_output_tokens > app.turns()[1].prompt.max_output_tokens);
}

#[test]
fn a_choice_that_is_refused_is_said_and_no_longer_offered() {
    let unknown = vec!["/temperature".into(), "/reasoning_effort".into()];
    let app = Setup::window(8192)
        .server(|config| (config.models[0].reasons, config.rules.unknown_fields) = (true, unknown))
        .start();
    let chat = app.new_chat();
    let offered = || json!([chat.view()["model"]["takes_thinking"], chat.view()["model"]["takes_writing"]]);
    assert_eq!(offered(), json!([false, true]));
    chat.send("Hello");
    assert_eq!(offered(), json!([true, true]));
    choose(&chat, "least", "precise");
    chat.send("Again");
    assert_eq!(offered(), json!([false, false]));
    assert!(
        [true, false]
            .iter()
            .all(|&of_thinking| app.notices().contains(&Notice::ChoiceRefused { of_thinking }))
    );
}
