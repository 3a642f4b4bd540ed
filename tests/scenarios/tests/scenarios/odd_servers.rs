//! A refusal that names its cause teaches us: the request is changed, sent again, and stays changed.

use strict_provider::Config;

use crate::prelude::*;

fn refused(app: &App) -> usize {
    app.requests().iter().filter(|request| request.verdict != Verdict::Accepted).count()
}

#[test]
fn each_refused_part_costs_one_request_once() {
    let fussy = |config: &mut Config| {
        config.rules.unknown_fields = vec!["/max_tokens".into(), "/stream_options".into()];
        config.rules.no_system_role = true;
    };
    let app = Setup::window(8192).set("instructions", "Answer briefly.").server(fussy).start();
    let chat = chat_filling(&app, 0.5);
    chat.send("Hello");
    app.restart();
    chat.compact();
    let shown = chat.preview_body("Again");
    chat.send("Again");
    let turn = app.last_turn();
    assert_eq!((refused(&app), &turn.body), (3, &shown));
    assert!(
        turn.prompt.messages[0].text.starts_with("Answer briefly.")
            && turn.prompt.max_output_tokens.is_some()
    );
}

#[test]
fn instructions_reach_a_model_with_no_system_role_in_every_protocol() {
    for protocol in Protocol::ALL {
        let setup = Setup::window(8192).protocol(protocol).set("instructions", "Answer briefly.");
        let app = setup.server(|config| config.rules.no_system_role = true).start();
        app.new_chat().send("Hello");
        let said = &app.last_turn().prompt.messages[0].text;
        assert!(said.starts_with("Answer briefly.") && said.ends_with("Hello"), "{protocol:?}: {said}");
    }
}

#[test]
fn a_change_that_did_not_help_is_not_kept() {
    let app = Setup::window(8192).start();
    let chat = app.new_chat();
    let body = json!({"error": "Either max_tokens or max_completion_tokens is wrong."}).to_string();
    app.script(Reply::failing(Fault::Raw { status: 400, body }).always());
    assert_eq!(chat.send_failure("Hello"), FailureCode::Rejected);
    assert_eq!(app.turns().len(), 3);
    app.provider().clear_script();
    chat.retry();
    assert_eq!(app.last_turn().body, app.turns()[0].body);
}

#[test]
fn an_overflow_in_any_language_is_known_by_its_figures() {
    let app = Setup::window(16_384).start();
    let chat = app.import(&history(6000, 60));
    let sent = chat.meter("Go on.")["used_tokens"].take();
    let body = json!({"error": format!("Pyyntö on liian pitkä: {sent}, enintään 4096.")}).to_string();
    app.script(Reply::failing(Fault::Raw { status: 400, body }));
    chat.send("Go on.");
    assert_eq!((chat.divider_kinds(), &chat.view()["model"]["window"]), (vec![Overflow], &json!(4096)));
}

#[test]
fn a_call_goes_back_with_its_signature_or_with_a_placeholder_to_another_model() {
    let app = Setup::window(8192)
        .model("other", 8192)
        .server(|config| config.rules.signs_chat_calls = true)
        .start();
    let chat = app.new_chat();
    app.script(search_history("bridge"));
    chat.send("What did I say of the bridge?");
    app.change_setting("instructions", "What precedes the call is now different.");
    chat.send("And of the river?");
    assert_eq!(refused(&app), 0);
    chat.choose_model("test/other");
    chat.send("And then?");
    assert!(app.last_turn().body.to_string().contains("skip_thought_signature_validator"));
}

#[test]
fn a_gateway_to_deepseek_teaches_its_rule() {
    let app = Setup::window(8192).server(|config| config.rules.demands_reasoning = true).start();
    let chat = app.new_chat();
    for text in ["One", "Two", "Three"] {
        chat.send(text);
    }
    assert_eq!(refused(&app), 1);
}
