//! The server and the settings that a scenario starts from.

use serde_json::{Value, json};
use strict_provider::{Config, Model, Protocol, StrictProvider};

use crate::app::Server;
use crate::tap::Tap;
use crate::{App, Folder, RealServer};

/// One provider, `test`, whose default model is `test/strict`. Windows are set in the settings, and
/// nothing folds in the background.
pub struct Setup {
    config: Config,
    protocol: Protocol,
    settings: Value,
    in_app: bool,
    depth: usize,
}

impl Setup {
    pub fn window(window: u32) -> Self {
        let config = Config { models: Vec::new(), ..Config::default() };
        let settings = json!({"model": "test/strict", "compaction": {"prepare_in_background": false}, "appearance": {"improve_titles": false}});
        Self { config, protocol: Protocol::OpenaiChat, settings, in_app: false, depth: 1 }
            .model("strict", window)
    }

    /// Adds the model `test/<id>`.
    pub fn model(mut self, id: &str, window: u32) -> Self {
        self.config.models.push(Model::new(id, window));
        self.settings["providers"]["test"]["models"][id] =
            json!({"context_window": window, "tools": true, "vision": true});
        self
    }

    pub fn protocol(self, protocol: Protocol) -> Self {
        Self { protocol, ..self }
    }

    /// The server stands for that hosted service. Any variable that is set serves as its key.
    pub fn preset(self, id: &str) -> Self {
        self.set("providers.test.preset", id).set("providers.test.api_key_env", "CARGO_PKG_NAME")
    }

    /// Sets a dotted key of the settings.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        *key.split('.').fold(&mut self.settings, |table, name| &mut table[name]) = value.into();
        self
    }

    /// Sets one of the default model's overrides.
    pub fn overriding(self, key: &str, value: impl Into<Value>) -> Self {
        self.set(&format!("providers.test.models.strict.{key}"), value)
    }

    /// Drops every override, so that the app knows only what the server tells it.
    pub fn as_listed(self) -> Self {
        self.set("providers.test.models", json!({}))
    }

    pub fn server(mut self, change: impl FnOnce(&mut Config)) -> Self {
        change(&mut self.config);
        self
    }

    /// Runs the engine as the app does, and not as the command line does.
    pub fn in_app(self) -> Self {
        Self { in_app: true, ..self }
    }

    /// The data folder's path is longer than the 260 characters that Windows takes as a matter of course.
    pub fn in_a_deep_folder(self) -> Self {
        Self { depth: 18, ..self }
    }

    pub fn start(mut self) -> App {
        self.config.protocols = vec![self.protocol];
        let provider = StrictProvider::start(self.config.clone());
        let base_url = provider.base_url(self.protocol);
        self.open(Server::Strict(provider), base_url)
    }

    /// A real server's model must be named `strict` too.
    pub fn start_on(self, server: &RealServer) -> App {
        let tap = Tap::start(server.address(), self.protocol);
        let base_url = self.protocol.base_url(tap.address());
        self.open(Server::Real(tap), base_url)
    }

    fn open(self, server: Server, base_url: String) -> App {
        let kind = json!(self.protocol);
        let setup = self.set("providers.test.kind", kind).set("providers.test.base_url", base_url);
        let settings = toml_edit::ser::to_string_pretty(&setup.settings).unwrap();
        App::new(server, setup.protocol, &settings, setup.in_app, Folder::new(setup.depth))
    }
}
