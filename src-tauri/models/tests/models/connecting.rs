//! First launch: finding, connecting and listing.

use strict_provider::{Config, Model, Protocol, StrictProvider};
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
