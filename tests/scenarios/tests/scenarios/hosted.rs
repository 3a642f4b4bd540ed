//! What the hosted services demand of a free or cheap key, and of models newer than the catalog.

use strict_provider::Model;

use crate::prelude::*;

fn limits(app: &App) -> Vec<u32> {
    app.turns().iter().map(|turn| turn.prompt.max_output_tokens.unwrap()).collect()
}

fn groq() -> App {
    Setup::window(131_072).preset("groq").server(|config| config.tokens_per_minute = Some(8000)).start()
}

#[test]
fn a_cap_on_the_minute_lowers_the_output_limit_for_every_chat_and_nothing_else() {
    let app = groq();
    app.new_chat().send("Hello");
    assert_eq!(app.turns().len(), 2);
    assert!(matches!(app.notices()[..], [Notice::ReplyCapped { by_balance: false, .. }]));

    app.restart();
    let chat = app.import(&history(4000, 60));
    let shown = chat.preview_body("Go on.");
    chat.send("Go on.");
    assert_eq!((app.turns().len(), &app.last_turn().body), (3, &shown));
    assert!(chat.dividers().is_empty() && chat.view()["options"]["memory_limit"].is_null());
}

#[test]
fn a_prompt_over_the_cap_is_left_to_the_person_and_its_summary_keeps_under_it() {
    let app = groq();
    let chat = app.import(&history(30_000, 100));
    assert_eq!(chat.send_failure("Go on."), FailureCode::PerMinuteCap);
    assert!(app.turns().len() == 1 && chat.dividers().is_empty());
    chat.compact();
    assert!(app.passes().iter().all(|pass| pass.verdict == Verdict::Accepted));
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
}

#[test]
fn a_small_balance_buys_a_shorter_reply_and_is_not_remembered() {
    let setup = Setup::window(200_000).preset("openrouter");
    let app = setup.server(|config| config.rules.affordable_output = Some(3919)).start();
    let chat = app.new_chat();
    chat.send("Hello");
    assert_eq!(app.notices(), [Notice::ReplyCapped { tokens: 3519, by_balance: true }]);
    app.provider().configure(|config| config.rules.affordable_output = None);
    chat.send("I have topped up.");
    app.provider().configure(|config| config.rules.affordable_output = Some(40));
    assert_eq!(chat.send_failure("And now?"), FailureCode::Quota);
    assert_eq!(limits(&app), [8192, 3519, 8192, 8192]);
}

#[test]
fn a_model_outside_the_plan_is_not_waited_for_and_another_is_named() {
    let app =
        Setup::window(32_000).preset("mistral").server(|config| config.models[0].in_plan = false).start();
    let failure = app.new_chat().try_send("Hello").unwrap_err();
    assert!(
        failure.message.contains("plan") && failure.message.contains("ministral-14b-latest"),
        "{failure}"
    );
    assert_eq!(app.turns().len(), 1);
}

#[test]
fn a_key_that_spans_workspaces_gets_advice() {
    let setup = Setup::window(32_000).protocol(Protocol::Anthropic).preset("anthropic");
    let app = setup.server(|config| config.rules.key_spans_workspaces = true).start();
    let failure = app.new_chat().try_send("Hello").unwrap_err();
    assert!(failure.code == FailureCode::Key && failure.message.contains("one workspace"), "{failure}");
}

#[test]
fn deepseek_gets_every_replys_reasoning_back_and_the_meter_counts_it() {
    let app = Setup::window(64_000)
        .preset("deepseek")
        .server(|config| config.rules.demands_reasoning = true)
        .start();
    let chat = app.import(&history(200, 60));
    let thought = tagged(900, 2000);
    app.script(Reply { reasoning: Some(thought.clone()), ..search_history("giraffe") });
    chat.send("Look it up.");
    let expected = f64::from(number(&chat.meter("And then?")["used_tokens"]));
    chat.send("And then?");
    app.assert_nothing_was_refused();
    let turn = app.last_turn();
    assert!(turn.prompt.messages.iter().any(|message| message.reasoning == thought));
    assert!(
        (expected / f64::from(turn.input_tokens) - 1.0).abs() < 0.1,
        "{expected} for {}",
        turn.input_tokens
    );
}

#[test]
fn only_stop_ends_a_gemini_reply_or_summary_well() {
    let app = Setup::window(8192).protocol(Protocol::Gemini).start();
    let chat = chat_filling(&app, 0.4);
    for reason in ["OTHER", "TOO_MANY_TOOL_CALLS", "IMAGE_SAFETY", "MALFORMED_RESPONSE", "NOVEL"] {
        app.script(Reply::ending("The steps are, first", reason));
        assert!(chat.try_send("Go on.").is_err(), "{reason}");
        assert_eq!(chat.last_entry().ending, "interrupted", "{reason}");
        app.script(Reply::ending("They spoke of", reason).for_summary());
        assert!(chat.try_compact().is_err() && chat.dividers().is_empty(), "{reason}");
    }
}

#[test]
fn a_new_claude_model_is_known_to_think_and_shows_a_summary_of_it() {
    let setup = Setup::window(200_000).protocol(Protocol::Anthropic).preset("anthropic").as_listed();
    let app =
        setup.server(|config| (config.models[0].reasons, config.models[0].vision) = (true, false)).start();
    let model = app.ask("describe_model", json!({"model": "test/strict"}));
    assert_eq!(
        json!([model["reasons"], model["vision"], model["max_output_tokens"], model["price"]]),
        json!([true, false, 16_384, null])
    );
    app.new_chat().send("Hello");
    assert_eq!(app.last_turn().body["thinking"], json!({"type": "adaptive", "display": "summarized"}));
}

fn new_at_openai(id: &str) -> Setup {
    let model = Model { advertised_window: Some(0), caches_at_breakpoints: true, ..Model::new(id, 128_000) };
    let setup = Setup::window(128_000).protocol(Protocol::OpenaiResponses).preset("openai").as_listed();
    setup.set("model", format!("test/{id}")).server(|config| config.models = vec![model])
}

#[test]
fn a_new_openai_model_gets_a_large_window_and_does_without_summaries_that_are_refused() {
    let app = new_at_openai("gpt-9").server(|config| config.rules.unverified_organization = true).start();
    let chat = app.new_chat();
    chat.send("Hello");
    chat.send("Again");
    assert_eq!((&chat.view()["model"]["window"], limits(&app)), (&json!(128_000), vec![16_384; 3]));
    let summaries: Vec<bool> =
        app.turns().iter().map(|turn| turn.body["reasoning"]["summary"] == "auto").collect();
    assert_eq!(summaries, [true, false, false]);
}

#[test]
fn recall_does_not_cost_openais_cache() {
    let app = new_at_openai("gpt-9").start();
    let mut texts = vec!["The giraffe is called Olive.".to_owned(), "Noted.".to_owned()];
    texts.extend(history(40_000, 200));
    let chat = app.import(&texts);
    chat.compact();
    for question in ["What is the giraffe called?", "Is the giraffe Olive?", "Who is Olive the giraffe?"] {
        chat.send(question);
    }
    let turn = app.last_turn();
    assert!(turn.usage.cache_read > turn.input_tokens / 2, "{:?}", turn.usage);
    assert_eq!(turn.body["prompt_cache_key"], chat.id);
    app.assert_nothing_was_refused();
}

#[test]
fn anthropics_cache_is_kept_for_an_hour_once_the_person_pauses() {
    let app = Setup::window(32_000).protocol(Protocol::Anthropic).start();
    for (minutes, lasts_an_hour) in [(1, false), (20, true), (600, false)] {
        let chat = app.new_chat();
        chat.send("Hello");
        let earlier = "UPDATE entries SET created_at = created_at - ?1";
        let database = app.folder.database();
        database.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
        database.execute(earlier, [minutes * 60_000]).unwrap();
        chat.send("I am back.");
        assert_eq!(
            app.last_turn().body.to_string().contains(r#""ttl":"1h""#),
            lasts_an_hour,
            "{minutes} minutes"
        );
    }
}
