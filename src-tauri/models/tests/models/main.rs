#[path = "../../../providers/tests/adapters/canned.rs"]
mod canned;

mod built_in;
mod connecting;
mod keys;
mod learning;
mod settings;
mod windows;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use futures::StreamExt;
use serde_json::Value;
use strict_provider::{Protocol, StrictProvider};
use tempfile::TempDir;
use throughline_context::{Prompt, ProviderError, ReplyEvent};
use throughline_models::{Connection, KeyPlace, Model, Models, ModelsError, ModelsOptions, ProviderKind};

const MODEL: &str = "home/strict";

/// A data folder, and the app that has it open.
struct App {
    folder: TempDir,
    models: Models,
    changes: mpsc::Receiver<()>,
}

fn open(data_dir: PathBuf, discover: &str, on_change: impl Fn() + Send + Sync + 'static) -> Models {
    Models::open(ModelsOptions { data_dir, program: None, discover: Some(discover.into()) }, on_change)
        .unwrap()
}

impl App {
    fn with(settings: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
        let (changed, changes) = mpsc::channel();
        let models = open(folder.path().into(), "", move || changed.send(()).unwrap_or_default());
        Self { folder, models, changes }
    }

    /// One provider called `home`. `more` continues its table.
    fn at(kind: &str, base_url: &str, more: &str) -> Self {
        Self::with(format!("[providers.home]\nkind = '{kind}'\nbase_url = '{base_url}'\n{more}"))
    }

    fn on(server: &StrictProvider, more: &str) -> Self {
        Self::at("openai-chat", &server.base_url(Protocol::OpenaiChat), more)
    }

    /// As after a restart, or in the command line beside the window.
    fn second(&self) -> Models {
        open(self.folder.path().into(), "", || {})
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.file("settings.toml")).unwrap()
    }

    fn set(&self, key: &str, value: impl Into<Value>) -> Result<(), ModelsError> {
        self.models.change_setting(&key.split(' ').map(String::from).collect::<Vec<_>>(), value.into())
    }

    fn known(&self) -> Model {
        self.models.known(MODEL).unwrap()
    }

    async fn refreshed(&self) -> Model {
        self.models.refreshed(MODEL).await.unwrap()
    }

    fn wait_until(&self, holds: impl Fn(&Models) -> bool) {
        loop {
            self.changes.recv_timeout(Duration::from_secs(60)).expect("no change was announced");
            if holds(&self.models) {
                return;
            }
        }
    }

    /// Makes everything that was learned long past.
    fn let_time_pass(&self) {
        fn age(value: &mut Value) {
            match value {
                Value::Object(fields) => fields.values_mut().for_each(age),
                _ if value.as_u64() > Some(1_000_000_000) => *value = 1.into(),
                _ => {}
            }
        }
        let mut notes: Value =
            serde_json::from_slice(&std::fs::read(self.file("models.json")).unwrap()).unwrap();
        age(&mut notes);
        std::fs::write(self.file("models.json"), notes.to_string()).unwrap();
    }
}

fn connection(base_url: &str, key: Option<&str>, key_place: KeyPlace) -> Connection {
    let key = key.map(String::from);
    Connection {
        provider: None,
        kind: ProviderKind::OpenaiChat,
        preset: None,
        base_url: base_url.into(),
        key,
        key_place,
        model: None,
    }
}

fn hello() -> Prompt {
    Prompt::single(String::new(), "Hello".into(), 100)
}

async fn reply(model: &Model, prompt: Prompt) -> Result<String, ProviderError> {
    let mut text = String::new();
    let mut events = model.stream(prompt);
    while let Some(event) = events.next().await {
        if let ReplyEvent::Text(more) = event? {
            text += &more;
        }
    }
    Ok(text)
}
