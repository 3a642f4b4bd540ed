//! Changing model, silent cuts, counting and money.

use crate::prelude::*;

/// Connects a second vendor, `other`, at the same server.
fn add_vendor(app: &App, protocol: Protocol) {
    app.provider().configure(|config| config.protocols.push(protocol));
    let settings = format!(
        "{}\n[providers.other]\nkind = {}\nbase_url = \"{}\"\n[providers.other.models.strict]\ncontext_window = 8192\ntools = true\n",
        app.folder.settings(),
        json!(protocol),
        app.provider().base_url(protocol)
    );
    app.restart();
    app.folder.write_settings(&settings);
}

#[test]
fn a_chat_with_signed_reasoning_and_tool_calls_moves_between_any_two_vendors() {
    for from in Protocol::ALL {
        for to in Protocol::ALL {
            let app =
                Setup::window(8192).protocol(from).server(|config| config.models[0].reasons = true).start();
            add_vendor(&app, to);
            let chat = app.new_chat();
            app.script(search_history("giraffe"));
            chat.send("First question.");
            chat.choose_model("other/strict");
            app.script(search_history("giraffe"));
            chat.send("Second question.");
            let moved = &app.turns()[2];
            assert!(moved.protocol == to && moved.prompt.text().contains("First question."));
            let signed = |message: &strict_provider::Message| {
                message.signature.as_ref().is_some_and(|signature| signature.len() == 16)
            };
            assert!(!moved.prompt.messages.iter().any(signed), "{from:?} to {to:?}");
            chat.choose_model("test/strict");
            chat.send("Third question.");
            app.assert_nothing_was_refused();
        }
    }
}

#[test]
fn a_model_without_tools_gets_none_even_after_a_tool_round() {
    let setup = Setup::window(8192).model("plain", 8192).set("providers.test.models.plain.tools", false);
    let app = setup.server(|config| config.models[1].tools = false).start();
    let chat = app.import(&history(20_000, 100));
    app.script(search_history("river"));
    chat.send("Look it up.");
    chat.choose_model("test/plain");
    chat.send("Go on.");
    let prompt = &app.last_turn().prompt;
    assert!(prompt.tools.is_empty() && prompt.messages.iter().all(|message| message.tool_calls.is_empty()));
}

#[test]
fn a_chat_keeps_its_model_once_it_has_had_a_turn() {
    let app = Setup::window(8192).model("other", 8192).start();
    let (spoken_in, imported) = (app.new_chat(), app.import(&history(200, 50)));
    spoken_in.send("Hi");
    app.change_setting("model", "test/other");
    spoken_in.send("Again");
    imported.send("Hi");
    assert_eq!(
        app.turns().iter().map(|turn| turn.model.as_str()).collect::<Vec<_>>(),
        ["strict", "strict", "other"]
    );
}

#[test]
fn summaries_can_go_to_another_model_with_a_smaller_window() {
    let app =
        Setup::window(32_000).model("scribe", 2048).set("compaction.summary_model", "test/scribe").start();
    let chat = chat_filling(&app, 0.95);
    app.script(Reply::filling(0.95).for_summary().always());
    chat.send("Go on.");
    assert_eq!(chat.divider_kinds(), [Auto]);
    assert!(app.passes().iter().all(|pass| pass.model == "scribe") && app.last_turn().model == "strict");
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
    app.assert_nothing_was_refused();
}

#[test]
fn ollama_is_told_its_window_and_never_to_cut_on_every_request() {
    let app = Setup::window(4096)
        .protocol(Protocol::Ollama)
        .in_app()
        .set("appearance.improve_titles", true)
        .start();
    let chat = chat_filling(&app, 0.95);
    chat.send("Go on.");
    let untitled = app.new_chat();
    untitled.send("Hi");
    for purpose in [Purpose::Turn, Purpose::Summary, Purpose::Title] {
        app.wait_for_request(|request| request.purpose == purpose);
    }
    for body in app.requests().iter().map(|request| &request.body) {
        assert!(body["options"]["num_ctx"] == 4096 && body["truncate"] == false && body["shift"] == false);
    }
}

fn server_that_cuts_in_silence() -> App {
    Setup::window(4096)
        .overriding("context_window", 32_000)
        .server(|config| config.cut_silently = true)
        .start()
}

#[test]
fn a_silent_cut_lowers_the_window_and_is_told() {
    let app = server_that_cuts_in_silence();
    let chat = app.import(&history(12_000, 100));
    chat.send("Go on.");
    assert!(matches!(app.notices()[..], [Notice::SilentCut { window: 2048..=4096 }]), "{:?}", app.notices());
    assert_eq!(chat.view()["model"]["window_source"], "learned");
    let before = app.requests().len();
    chat.send("And then?");
    assert!(app.requests()[before..].iter().all(|request| request.verdict == Verdict::Accepted));
}

#[test]
fn a_pass_that_was_cut_in_silence_does_not_count_as_read() {
    let app = server_that_cuts_in_silence();
    let chat = app.import(&history(16_000, 100));
    chat.compact();
    assert_eq!(app.summarized_tags(), chat.tags(Summarized));
}

#[test]
fn a_server_that_claims_a_larger_window_than_it_has_is_believed_only_once() {
    let app = Setup::window(4096)
        .as_listed()
        .server(|config| config.models[0].advertised_window = Some(32_000))
        .start();
    for tokens in [6000, 7000] {
        app.import(&history(tokens, 100)).send("Go on.");
        app.restart();
    }
    assert_eq!(app.requests().iter().filter(|request| request.verdict == Verdict::Overflow).count(), 1);
}

#[test]
fn a_window_that_nobody_states_is_shown_as_a_guess() {
    let app = Setup::window(100_000)
        .as_listed()
        .server(|config| config.models[0].advertised_window = Some(0))
        .start();
    assert_eq!(app.ask("describe_model", json!({"model": "test/strict"}))["window_source"], "guess");
}

#[test]
fn a_count_endpoint_saves_a_refusal_when_the_language_changes_near_the_trigger() {
    for protocol in [Protocol::OpenaiChat, Protocol::OpenaiResponses, Protocol::Anthropic, Protocol::Gemini] {
        let app = Setup::window(8192).protocol(protocol).server(|config| {
            config.llama_server = protocol == Protocol::OpenaiChat;
            config.models[0].token_scale = 1.3;
        });
        let app = app.start();
        app.ask("describe_model", json!({"model": "test/strict"}));
        chat_filling(&app, 0.85).send("Go on.");
        app.assert_nothing_was_refused();
    }
}

const PAID_MODEL: &str = "gpt-4o-mini";

/// The preset says that this is OpenAI, wherever it is reached.
pub fn paid_service() -> Setup {
    let setup = Setup::window(8192).model(PAID_MODEL, 16_000).protocol(Protocol::OpenaiResponses);
    setup.set("model", format!("test/{PAID_MODEL}")).set("providers.test.preset", "openai")
}

#[test]
fn a_long_chat_is_priced_at_the_rate_for_long_prompts_and_offered_a_limit_below_it() {
    const MODEL: &str = "claude-haiku-5-5";
    let setup = Setup::window(8192).model(MODEL, 1_000_000).protocol(Protocol::Anthropic);
    let app = setup.set("model", format!("test/{MODEL}")).set("providers.test.preset", "anthropic").start();
    let (short, long) = (app.import(&history(20_000, 2_000)), app.import(&history(550_000, 2_000)));
    let model = long.view()["model"].take();
    let rate = |price: &Value| price["input"].as_f64().expect("a price") / 1e6;
    let (usual, dearer) = (rate(&model["price"]), rate(&model["long_price"]["price"]));
    assert!(dearer >= 2.0 * usual, "{model}");

    for (chat, rate) in [(&short, usual), (&long, dearer)] {
        let meter = chat.meter("Go on.");
        let reading = rate * f64::from(number(&meter["used_tokens"]));
        assert!((1.0..1.2).contains(&(meter["next_cost"].as_f64().unwrap() / reading)), "{meter}");
    }
    assert_eq!(long.meter("Go on.")["suggested_memory_limit"], model["long_price"]["above_tokens"]);
    long.send("Go on.");
    let reading = dearer * f64::from(app.requests().last().unwrap().usage.input);
    assert!((1.0..1.3).contains(&(long.view()["chat_cost"].as_f64().unwrap() / reading)));
}

#[test]
fn costs_add_up_what_the_provider_reported_with_summaries_included() {
    let app = paid_service().start();
    let (chat, other) = (chat_filling(&app, 0.6), app.new_chat());
    let price = chat.view()["model"]["price"].take();
    let spent = |requests: &[std::sync::Arc<strict_provider::Record>]| -> f64 {
        let cost = |tokens: u32, kind: &str| f64::from(tokens) * price[kind].as_f64().expect("a price") / 1e6;
        let usages = requests.iter().map(|request| request.usage);
        usages
            .map(|usage| {
                cost(usage.input - usage.cache_read, "input")
                    + cost(usage.cache_read, "cache_read")
                    + cost(usage.output, "output")
            })
            .sum()
    };
    let estimate = chat.meter("Go on.")["next_cost"].as_f64().expect("an estimate");
    app.script(Reply::filling(0.1).always());
    chat.send("Go on.");
    assert!((0.5..2.0).contains(&(estimate / spent(&app.requests()))), "{estimate} was announced");
    chat.send("And then?");
    chat.compact();
    let in_chat = spent(&app.requests());
    other.send("Hi");

    app.restart();
    let view = chat.view();
    assert!(
        (view["chat_cost"].as_f64().unwrap() - in_chat).abs() < 1e-6,
        "{} for {in_chat}",
        view["chat_cost"]
    );
    assert!((view["month_cost"].as_f64().unwrap() - spent(&app.requests())).abs() < 1e-6);
}

#[test]
fn a_draft_never_goes_to_a_paid_service() {
    let app = paid_service().start();
    let chat = chat_filling(&app, 0.88);
    chat.open();
    chat.meter("A secret draft");
    chat.preview("A secret draft");
    assert!(app.journal().iter().all(|record| record.purpose == Purpose::Listing));
}

#[test]
fn the_catalog_is_never_used_for_a_model_on_this_computer() {
    let setup =
        Setup::window(8192).model(PAID_MODEL, 4096).as_listed().set("model", format!("test/{PAID_MODEL}"));
    let app = setup.server(|config| config.models[1].advertised_window = Some(0)).start();
    let model = app.ask("describe_model", json!({"model": format!("test/{PAID_MODEL}")}));
    assert!(model["window_source"] == "guess" && model["price"].is_null(), "{model}");
}
