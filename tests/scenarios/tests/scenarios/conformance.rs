//! One suite for all five protocols. Its public parts need no script, so they also run on real servers.

use crate::prelude::*;

fn streamed_text(app: &App, chat: &Chat) -> String {
    let text = |event| match event {
        Event::ReplyDelta { session, text, .. } if session.0 == chat.id => Some(text),
        _ => None,
    };
    app.events().into_iter().filter_map(text).collect()
}

pub fn streams(app: &App) {
    let chat = app.new_chat();
    let reply = chat.send("Say hello.");
    assert!(!reply.trim().is_empty());
    assert_eq!(streamed_text(app, &chat).trim(), reply.trim());
    assert_eq!(chat.transcript(), ["Say hello.".into(), reply]);
    assert_eq!(app.last_turn().prompt.last_text(), "Say hello.");
}

pub fn stops(app: &App) {
    let chat = app.new_chat();
    app.hold_next_reply();
    chat.send_without_waiting("Tell me a long story.");
    let seen =
        eventually("a word", || Some(streamed_text(app, &chat)).filter(|text| !text.trim().is_empty()));
    chat.press("stop");
    chat.wait_until_free();
    let partial = chat.last_entry();
    assert!(partial.ending == "stopped" && partial.text.contains(seen.trim()), "{partial:?}");
    chat.send("Thank you.");
    assert!(app.last_turn().prompt.text().contains(partial.text.trim()));
}

/// How far the meter was from the server's own count of the same request.
pub fn meter_error(app: &App, chat: &Chat, message: &str) -> f64 {
    let shown = number(&chat.meter(message)["used_tokens"]);
    chat.send(message);
    f64::from(shown) / f64::from(app.last_turn().usage.input) - 1.0
}

pub fn learns_from_usage(app: &App, message_tokens: usize) {
    let chat = app.new_chat();
    let errors: Vec<f64> =
        (0..4).map(|turn| meter_error(app, &chat, &tagged(turn, message_tokens))).collect();
    assert!(errors[2..].iter().all(|error| error.abs() <= 0.05), "{errors:?}");
}

pub fn compacts(app: &App) {
    let chat = app.import(&history(600, 60));
    let result = chat.compact();
    assert!(number(&result["tokens_after"]) < number(&result["tokens_before"]));
    chat.send("Go on.");
    assert!(app.last_turn().prompt.text().contains(chat.divider_in_force().summary.trim()));
    assert!(!tags_in(&app.last_turn().prompt.text()).contains(&1));
}

pub fn reopens(app: &App) {
    let texts = history(10_000, 100);
    let chat = app.import(&texts);
    app.restart();
    let requests = app.requests().len();
    assert_eq!(chat.open()["outcome"], "reduced");
    chat.send("Go on.");
    assert_eq!(app.requests().len(), requests + 1);
    assert_eq!(chat.transcript()[..texts.len()], texts);
}

/// For a chat that the app takes to fit, and the server does not.
pub fn recovers_once(app: &App, chat: &Chat) {
    assert_eq!(chat.open()["outcome"], "fits");
    let before = app.turns().len();
    chat.send("Go on.");
    let verdicts: Vec<Verdict> = app.turns()[before..].iter().map(|turn| turn.verdict).collect();
    assert_eq!(verdicts, [Verdict::Overflow, Verdict::Accepted]);
    assert_eq!(chat.divider_kinds(), [Overflow]);
    assert!(app.last_turn().prompt.last_text().ends_with("Go on."));
}

fn reasoning_model(protocol: Protocol) -> App {
    Setup::window(8192).protocol(protocol).server(|config| config.models[0].reasons = true).start()
}

fn calls_tools(protocol: Protocol) {
    let app = reasoning_model(protocol);
    let chat = app.import(&history(20_000, 100));
    let mut two_calls = search_history(&tag(7));
    two_calls.tool_calls.extend(search_history(&tag(21)).tool_calls);
    app.script(Reply { text: Some("Let me look.".into()), ..two_calls });
    app.script(search_history("giraffe"));
    app.script(Reply::text("Found them."));
    assert!(chat.send("Look it up.").ends_with("Found them."));

    let turns = app.turns();
    assert_eq!(turns.len(), 3);
    let [.., calls, first, second] = &turns[1].prompt.messages[..] else { panic!("no tool round") };
    assert!(first.text.contains(&tag(7)) && second.text.contains(&tag(21)));
    let signs = !matches!(protocol, Protocol::OpenaiChat | Protocol::Ollama);
    assert_eq!(calls.signature.is_some(), signs, "signed reasoning goes back with its call");
    assert_eq!(chat.last_entry().reasoning, "Let me think.");
    chat.send("Thanks.");
    app.assert_nothing_was_refused();
}

fn drops_signatures_whose_prefix_changed(protocol: Protocol) {
    let app = reasoning_model(protocol);
    let chat = chat_filling(&app, 0.5);
    let changes: [&dyn Fn(); 5] = [
        &|| drop(chat.compact()),
        &|| drop(chat.ask("pin_note", json!({"text": "Be brief."}))),
        &|| app.change_setting("instructions", "Answer in French."),
        &|| {
            drop(chat.ask(
                "exclude_entry",
                json!({"entry": chat.timeline().iter().rev().nth(8).unwrap().id, "excluded": true}),
            ))
        },
        &|| drop(chat.press("undo_checkpoint")),
    ];
    for change in changes {
        app.script(search_history("giraffe"));
        chat.send(&format!("What came after {}?", tag(3)));
        change();
    }
    chat.send("And now?");
    app.assert_nothing_was_refused();
}

fn keeps_a_stable_prefix(protocol: Protocol) {
    let app = Setup::window(16_000).protocol(protocol).set("instructions", "Be kind.").start();
    let chat = chat_filling(&app, 0.6);
    chat.compact();
    for number in [1, 11, 21, 31] {
        chat.send(&format!("What came after {}?", tag(number)));
    }
    for pair in app.turns().windows(2) {
        assert!(pair[0].prompt.tagged("recalled").is_some());
        let last_message = strict_provider::count_tokens(&pair[0].prompt.messages.last().unwrap().as_sent);
        let stable = pair[0].input_tokens - last_message - 10;
        assert!(pair[1].usage.cache_read >= stable, "{} of {stable} were cached", pair[1].usage.cache_read);
    }
}

fn previews_the_exact_request(protocol: Protocol) {
    let app = Setup::window(4096).protocol(protocol).start();
    let chat = app.import(&history(10_000, 100));
    let draft = format!("What came after {}?", tag(5));
    let preview = app.folder.assert_writes_nothing(|| chat.preview_body(&draft));
    assert!(app.requests().is_empty());
    chat.send(&draft);
    assert_eq!(preview, app.last_turn().body);
}

fn finds_the_window_in_the_listing(protocol: Protocol) {
    let app = Setup::window(6000).protocol(protocol).as_listed().start();
    let chat = app.import(&history(10_000, 100));
    chat.send("Go on.");
    assert_eq!(chat.open()["window"], 6000);
    app.assert_nothing_was_refused();
}

macro_rules! suite {
    ($($module:ident: $protocol:ident),*) => {$(
        mod $module {
            use super::*;

            const PROTOCOL: Protocol = Protocol::$protocol;

            fn setup() -> Setup {
                Setup::window(4096).protocol(PROTOCOL)
            }

            #[test]
            fn stream() {
                streams(&setup().start());
            }

            #[test]
            fn tools() {
                calls_tools(PROTOCOL);
            }

            #[test]
            fn stop() {
                let app = setup().start();
                stops(&app);
                app.wait_for_request(|record| record.progress == Progress::Abandoned);
            }

            #[test]
            fn usage() {
                let app = Setup::window(16_000).protocol(PROTOCOL).server(|config| {
                    config.models[0].token_scale = 1.4;
                    config.count_endpoints = false;
                });
                let app = app.start();
                learns_from_usage(&app, 1000);
                assert!(app.last_turn().usage.cache_read > 0, "cached tokens were among those counted");
            }

            #[test]
            fn overflow_and_recovery() {
                let app = setup().overriding("context_window", 6000).overriding("max_output_tokens", 400).start();
                recovers_once(&app, &app.import(&history(4000, 100)));
            }

            #[test]
            fn compaction() {
                let app = setup().start();
                compacts(&app);
                app.assert_nothing_was_refused();
            }

            #[test]
            fn reopening() {
                let app = setup().start();
                reopens(&app);
                app.assert_nothing_was_refused();
            }

            #[test]
            fn signatures() {
                drops_signatures_whose_prefix_changed(PROTOCOL);
            }

            #[test]
            fn stable_prefix() {
                keeps_a_stable_prefix(PROTOCOL);
            }

            #[test]
            fn preview() {
                previews_the_exact_request(PROTOCOL);
            }

            #[test]
            fn listed_window() {
                finds_the_window_in_the_listing(PROTOCOL);
            }
        }
    )*};
}

suite!(chat: OpenaiChat, responses: OpenaiResponses, anthropic: Anthropic, gemini: Gemini, ollama: Ollama);
