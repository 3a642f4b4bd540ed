//! What refusals and usage teach.

use std::time::Duration;

use strict_provider::{Config, Fault, Reply, StrictProvider};
use throughline_context::{Calibration, ErrorClass, ProviderCause, ProviderError, Tally, Usage};
use throughline_models::WindowSource;

use crate::{App, MODEL, hello, reply};

const SECOND: Duration = Duration::from_secs(1);

fn app(preset: &str) -> App {
    let more = format!("preset = '{preset}'\n[providers.home.models.strict]\ncontext_window = 32000");
    App::at("openai-chat", "http://localhost:1", &more)
}

fn refusal(class: ErrorClass, limit: Option<u32>) -> ProviderError {
    ProviderError {
        context_limit: limit,
        output_limit: limit,
        ..ProviderError::new(class, ProviderCause::BrokeOff)
    }
}

fn read(input_tokens: u32) -> Usage {
    Usage { input_tokens, ..Usage::default() }
}

#[test]
fn a_stated_limit_is_believed_only_if_it_explains_the_refusal() {
    for (stated, refused, learned) in [
        (Some(8000), 20_000, 8000),
        (None, 20_000, 15_000),
        (Some(3), 20_000, 15_000),
        (Some(32_000), 20_000, 15_000),
        (None, 90_000, 24_000),
        (None, 40, 1024),
    ] {
        let app = app("other");
        app.models.learn_refusal(&app.known(), &refusal(ErrorClass::Overflow, stated), refused);
        let model = app.second().known(MODEL).unwrap();
        assert_eq!((model.view.window, model.view.window_source), (learned, WindowSource::Learned));
        assert_eq!(model.calibration, Calibration::default());
    }
}

#[test]
fn a_learned_window_ends_with_time_or_with_a_new_override() {
    let endings: [fn(&App); 2] =
        [App::let_time_pass, |app| app.set("providers home models strict context_window", 31_000).unwrap()];
    for end in endings {
        let app = app("other");
        let before = app.known();
        app.models.learn_refusal(&before, &refusal(ErrorClass::Overflow, Some(8000)), 20_000);
        app.models.learn_refusal(&before, &refusal(ErrorClass::Overflow, None), 20_000);
        assert_eq!(app.known().view.window, 8000);
        end(&app);
        assert_eq!(app.known().view.window_source, WindowSource::Override);
    }
}

#[test]
fn other_refusals_leave_the_window_alone() {
    let app = app("other");
    for class in [
        ErrorClass::PerMinuteCap,
        ErrorClass::RateLimit,
        ErrorClass::ToolsUnsupported,
        ErrorClass::OutputLimitTooHigh,
    ] {
        app.models.learn_refusal(&app.known(), &refusal(class, Some(3000)), 20_000);
    }
    let model = app.known();
    assert_eq!((model.view.window, model.view.tools), (32_000, false));
    assert_eq!((model.view.max_output_tokens, model.own_output_limit), (3000, Some(3000)));
    app.models.learn_refusal(&model, &refusal(ErrorClass::OutputLimitTooHigh, None), 20_000);
    assert_eq!(app.known().view.max_output_tokens, 1500);
}

#[tokio::test]
async fn a_model_that_refuses_a_picture_is_shown_no_more() {
    let server = StrictProvider::start(Config::default());
    server.script(Reply::failing(Fault::Invalid("This model does not support image input.".into())));
    let app = App::on(&server, "");
    assert!(app.known().view.vision && reply(&app.known(), hello()).await.is_err());
    assert!(!app.known().view.vision);
}

#[test]
fn usage_calibrates_and_times_only_what_was_not_cached() {
    let (app, sent) = (app("other"), Tally::plain(2000));
    let usage = Usage { cache_read_tokens: 2000, ..read(3000) };
    assert_eq!(app.models.learn_usage(&app.known(), sent, usage, 10 * SECOND), None);
    let model = app.second().known(MODEL).unwrap();
    assert!(model.calibration.count_request(sent).abs_diff(3000) < 30);
    assert_eq!(model.reading_tokens_per_second, Some(100.0));
}

#[test]
fn one_slow_read_does_not_set_the_speed_and_two_do() {
    let app = app("other");
    let speed_after = |seconds: u32| {
        app.models.learn_usage(&app.known(), Tally::plain(3000), read(3000), seconds * SECOND);
        (app.known().reading_tokens_per_second, app.known().timed_once)
    };
    assert_eq!(speed_after(300), (Some(10.0), true));
    assert_eq!(speed_after(1), (Some(3000.0), false));
    assert_eq!(speed_after(30), (Some(100.0), false));
}

#[test]
fn a_silent_cut_lowers_the_window_only_where_one_can_happen() {
    for (preset, reported, lowered) in [
        ("lm-studio", 4000, Some(4000)),
        ("other", 500, Some(2048)),
        ("other", 10, None),
        ("other", 19_000, None),
        ("openai", 4000, None),
        ("llama-server", 4000, None),
    ] {
        let app = app(preset);
        assert_eq!(
            app.models.learn_usage(&app.known(), Tally::plain(20_000), read(reported), SECOND),
            lowered
        );
        assert_eq!(app.known().view.window, lowered.unwrap_or(32_000));
        assert_eq!(app.known().calibration == Calibration::default(), reported < 10_000);
    }
}

#[test]
fn a_server_that_undercounts_short_requests_is_not_accused_of_cutting_long_ones() {
    let app = app("other");
    for sent in [600, 20_000] {
        assert_eq!(app.models.learn_usage(&app.known(), Tally::plain(sent), read(sent / 3), SECOND), None);
    }
}

#[test]
fn two_processes_lose_none_of_each_others_notes() {
    let app = app("other");
    let names = |writer| (0..15).map(move |number| format!("home/m{writer}-{number}"));
    std::thread::scope(|scope| {
        for (writer, models) in [app.second(), app.second()].into_iter().enumerate() {
            scope.spawn(move || {
                names(writer).for_each(|name| {
                    models.learn_count(&models.known(&name).unwrap(), Tally::plain(500), 700)
                });
            });
        }
    });
    assert!(
        names(0)
            .chain(names(1))
            .all(|name| app.models.known(&name).unwrap().calibration != Calibration::default())
    );
}
