//! First launch: finding, connecting and listing.

use strict_provider::{Config, Model, Protocol, Purpose, StrictProvider};
use throughline_context::ErrorClass;
use throughline_models::{Connection, KeyPlace, ModelsError, ProviderKind, WindowSource};

use crate::{App, connection, hello, open, reply};

fn keyless(address: &str) -> Connection {
    connection(address, None, KeyPlace::Keychain)
}

#[tokio::test]
async fn a_found_server_is_one_step_from_a_reply() {
    let only =
        |protocol| Config { protocols: vec![protocol], llama_server: true, ..Config::with_window(4096) };
    let (ollama, llama) =
        (StrictProvider::start(only(Protocol::Ollama)), StrictProvider::start(only(Protocol::OpenaiChat)));
    let (first, second) = (ollama.address(), llama.address());
    let app = App::with("");
    assert_eq!(app.models.discover().await, []);

    let places =
        format!("ollama={first}, ollama={first}/, lm-studio={first}/v1, nonsense, llama-server={second}/v1");
    let found = open(app.folder.path().into(), &places, || {}).discover().await;
    let summary: Vec<_> = found
        .iter()
        .map(|server| (server.label.0.as_deref().unwrap(), server.kind, server.models.len()))
        .collect();
    assert_eq!(summary, [("Ollama", ProviderKind::Ollama, 1), ("llama-server", ProviderKind::OpenaiChat, 1)]);

    for server in found {
        let connection =
            Connection { kind: server.kind, preset: Some(server.preset), ..keyless(&server.base_url) };
        app.models.connect(connection).await.unwrap();
    }
    let model = app.models.known(app.models.settings().model.as_ref().unwrap()).unwrap();
    assert_eq!(
        (model.view.provider.name.as_str(), model.view.window_source),
        ("ollama", WindowSource::Chosen)
    );
    assert!(reply(&model, hello()).await.unwrap().starts_with("Reply"));
}

#[tokio::test]
async fn one_server_is_one_provider_however_its_address_is_typed() {
    let (server, other) =
        (StrictProvider::start(Config::default()), StrictProvider::start(Config::default()));
    let app = App::with("");
    let bare = server.address().trim_start_matches("http://");
    let name = app.models.connect(keyless(bare)).await.unwrap().provider;
    app.set(&format!("providers {name} models strict tools"), false).unwrap();
    for address in
        [format!(" http://{bare}/v1/chat/completions "), bare.into(), bare.replace("127.0.0.1", "localhost")]
    {
        assert_eq!(app.models.connect(keyless(&address)).await.unwrap().provider, name);
    }
    assert!(!app.models.known(&format!("{name}/strict")).unwrap().view.tools);
    assert_eq!(app.models.connect(keyless(other.address())).await.unwrap().provider, format!("{name}-2"));
    assert_eq!(app.models.settings().model, Some(format!("{name}/strict")));
}

#[tokio::test]
async fn a_failed_test_saves_nothing() {
    let server = StrictProvider::start(Config { api_key: Some("the-right-key".into()), ..Config::default() });
    let app = App::with("");
    for (key, words) in [(None, "needs an API key"), (Some("a-wrong-key"), "did not accept the API key")] {
        let refused = app.models.connect(connection(server.address(), key, KeyPlace::UntilClose)).await;
        let Err(ModelsError::Provider { error }) = refused else { panic!("{refused:?}") };
        assert!(error.class == ErrorClass::Key && error.to_string().contains(words), "{error:?}");
    }
    assert!(matches!(app.models.connect(keyless("")).await, Err(ModelsError::Settings { .. })));
    assert_eq!(app.text(), "");
}

#[tokio::test]
async fn lists_are_remembered_and_offer_a_model_that_would_fit() {
    let models = vec![Model::new("small", 4096), Model::new("large", 100_000)];
    let server = StrictProvider::start(Config { models, ..Config::default() });
    let app = App::on(&server, "");
    assert_eq!((app.models.list(false).await[0].models.len(), app.models.with_window(2048).len()), (0, 0));
    let listed = app.models.list(true).await.remove(0);
    assert_eq!((listed.models.len(), &listed.problem), (2, &None));

    server.configure(|config| config.protocols.clear());
    let later = app.second().list(true).await.remove(0);
    assert!(later.models == listed.models && later.problem.is_some());
    assert_eq!(app.models.with_window(5000)[0].model, "home/large");
    assert_eq!(app.models.with_window(100_001), []);
}

#[tokio::test]
async fn disconnecting_removes_the_default_model_and_leaves_the_summary_model_named() {
    let providers = "[providers.a]\nkind = 'ollama'\n[providers.ab]\nkind = 'ollama'\n";
    let app = App::with(format!("model = 'ab/m'\n[compaction]\nsummary_model = 'a/m'\n{providers}"));
    app.models.disconnect("a").await.unwrap();
    let settings = app.models.settings();
    assert_eq!(
        (settings.model.as_deref(), &settings.compaction.summary_model, settings.providers.len()),
        (Some("ab/m"), &Some("a/m".to_owned()), 1)
    );
    app.models.disconnect("ab").await.unwrap();
    assert_eq!(app.models.settings().model, None);
    assert!(matches!(app.models.disconnect("ab").await, Err(ModelsError::NoModel { .. })));
}

#[tokio::test]
async fn a_built_in_model_that_is_not_here_is_named_and_changes_no_setting() {
    let app = App::with("[providers.local]\nkind = 'built-in'\n");
    let before = app.text();
    assert_eq!(app.models.view().providers[0].label, None);
    assert!(
        app.models
            .known("local/org/tiny")
            .err()
            .unwrap()
            .to_string()
            .contains("org/tiny is not on this computer")
    );
    assert!(matches!(
        app.models.add_model_file(&app.file("none.gguf")).await,
        Err(ModelsError::LocalModel { .. })
    ));
    assert_eq!(app.text(), before);
}

fn hosted(server: &StrictProvider, preset: &str) -> Connection {
    let address = server.base_url(Protocol::OpenaiChat);
    Connection {
        preset: Some(preset.into()),
        ..connection(&address, Some("a-free-key"), KeyPlace::UntilClose)
    }
}

fn trials(server: &StrictProvider) -> Vec<(String, u32)> {
    let trials = server.journal().into_iter().filter(|record| record.purpose == Purpose::Trial);
    trials.map(|trial| (trial.model.clone(), trial.prompt.max_output_tokens.unwrap())).collect()
}

#[tokio::test]
async fn connecting_passes_over_a_model_outside_the_plan_for_one_that_answers() {
    let outside = |id| Model { in_plan: false, ..Model::new(id, 128_000) };
    let models = vec![
        outside("mistral-medium-latest"),
        outside("mistral-small-latest"),
        Model::new("ministral-14b-latest", 128_000),
    ];
    let server = StrictProvider::start(Config { models, ..Config::default() });
    let app = App::with("");
    let passed_over = app.models.connect(hosted(&server, "mistral")).await.unwrap().passed_over.unwrap();
    assert_eq!(passed_over.refused, "mistral-medium-latest");
    assert_eq!(app.models.settings().model.as_deref(), Some("mistral/ministral-14b-latest"));
    assert_eq!(trials(&server).len(), 2);
}

#[tokio::test]
async fn connecting_asks_for_the_real_output_limit_and_learns_from_the_answer() {
    let server =
        StrictProvider::start(Config { tokens_per_minute: Some(8000), ..Config::with_window(128_000) });
    let app = App::with("");
    app.models.connect(hosted(&server, "groq")).await.unwrap();
    assert_eq!(trials(&server)[0].1, 8192);
    assert_eq!(app.models.known("groq/strict").unwrap().largest_request(), 8000);

    server.configure(|config| config.rules.affordable_output = Some(0));
    let empty = App::with("");
    let refused = empty.models.connect(hosted(&server, "groq")).await;
    assert!(
        matches!(&refused, Err(ModelsError::Provider { error }) if error.class == ErrorClass::Quota),
        "{refused:?}"
    );
    assert_eq!(empty.text(), "");
}

#[tokio::test]
async fn a_server_with_no_list_is_connected_by_a_models_name() {
    let server = StrictProvider::start(Config { lists_models: false, ..Config::default() });
    let app = App::with("model = 'other/one'\n[providers.other]\nkind = 'built-in'\n");
    let named = |model: &str| Connection { model: Some(model.into()), ..keyless(server.address()) };
    assert!(app.models.connect(named(" ")).await.is_err());
    let misspelt = app.models.connect(named("stritc")).await;
    assert!(
        matches!(&misspelt, Err(ModelsError::Provider { error }) if error.class == ErrorClass::UnknownModel)
    );
    assert_eq!(app.models.connect(named("strict ")).await.unwrap().models[0].model, "server/strict");
    let listed = app.second().list(true).await.remove(1);
    assert_eq!((listed.models.len(), listed.problem), (1, None));
    assert!(reply(&app.models.known("server/strict").unwrap(), hello()).await.is_ok());
}

#[tokio::test]
async fn models_that_cannot_chat_are_not_offered_and_retiring_ones_come_last() {
    let retiring = Model { shutdown_date: Some("2031-02-03".into()), ..Model::new("grok-4", 8192) };
    let others = ["grok-4:batch", "grok-4-multi-agent", "plain"].map(|id| Model::new(id, 8192));
    let server =
        StrictProvider::start(Config { models: [&[retiring][..], &others].concat(), ..Config::default() });
    let offered = App::with("").models.connect(hosted(&server, "xai")).await.unwrap().models;
    let offered: Vec<_> = offered.iter().map(|choice| (choice.label.as_str(), choice.retires_at)).collect();
    assert_eq!(offered, [("plain", None), ("grok-4", Some(1_927_886_400_000))]);
}
