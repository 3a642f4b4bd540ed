//! Connectors, against `mock-connector`, mocks on loopback, and the real servers of `scripts/real-servers`.

mod calling;
mod fitting;
mod pasting;
#[cfg(unix)]
mod processes;
mod real_servers;
mod remote;
mod service;

use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use throughline_connectors::{ConnectorError, ConnectorView, Connectors, NewConnector, Output, read_pasted};
use throughline_models::{KeyPlace, Models, ModelsOptions};

const NAME: &str = "shed";
const CHILD: &str = "THROUGHLINE_TEST_CHILD";

struct App {
    connectors: Connectors,
    models: Models,
    changes: Arc<AtomicUsize>,
    folder: Arc<TempDir>,
}

impl App {
    fn new() -> Self {
        Self::open(Arc::new(TempDir::new().unwrap()))
    }

    fn open(folder: Arc<TempDir>) -> Self {
        let options =
            ModelsOptions { data_dir: folder.path().into(), program: None, discover: Some(String::new()) };
        let models = Models::open(options, || {}).unwrap();
        let changes = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&changes);
        let connectors = Connectors::new(models.clone(), folder.path(), move || {
            counted.fetch_add(1, Ordering::SeqCst);
        });
        Self { connectors, models, changes, folder }
    }

    fn with_mock(config: Value) -> Self {
        let app = Self::new();
        app.set(NAME, app.mock(config));
        app
    }

    /// The settings of a `mock-connector` that writes to this app's log.
    fn mock(&self, mut config: Value) -> Value {
        config["log"] = json!(self.folder.path().join("log"));
        json!({ "command": built("mock-connector"), "args": [config.to_string()] })
    }

    fn set(&self, name: &str, settings: Value) {
        self.models.change_setting(&["connectors".into(), name.into()], settings).unwrap();
    }

    /// Adds `entry` as a person would who pasted it, and filled its blanks in order.
    async fn paste(&self, entry: Value, fillings: &[&str]) -> Result<String, ConnectorError> {
        let draft = read_pasted(&json!({ NAME: entry }).to_string())?.remove(0);
        let filled = draft
            .blanks
            .iter()
            .zip(fillings)
            .map(|(blank, text)| (blank.text.clone(), text.to_string()))
            .collect();
        let key_place = KeyPlace::UntilClose;
        self.connectors
            .add(NewConnector { draft, filled, client_id: None, client_secret: None, key_place })
            .await
    }

    fn assert_no_file_holds(&self, secret: &str) {
        for file in std::fs::read_dir(self.folder.path()).unwrap() {
            let path = file.unwrap().path();
            assert!(
                !std::fs::read_to_string(&path).unwrap_or_default().contains(secret),
                "{path:?} holds it"
            );
        }
    }

    fn logged(&self, event: &str) -> Vec<Value> {
        let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        let events = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.filter(|logged| logged["event"] == event).collect()
    }

    fn view(&self) -> ConnectorView {
        self.connectors.views().remove(0)
    }

    async fn call(&self, tool: &str, arguments: Value) -> Result<Output, ConnectorError> {
        self.connectors.call(NAME, tool, serde_json::from_value(arguments).unwrap()).await
    }
}

fn built(name: &str) -> PathBuf {
    // A test's executable is in `deps`, one folder below the programs.
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join(name);
    assert!(path.exists(), "run `cargo build --workspace --all-targets` first");
    path
}

async fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// This program, set to run the calling test alone, with a keychain that leads nowhere.
fn this_test(folder: &TempDir) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", std::thread::current().name().unwrap(), "--nocapture"])
        .env(CHILD, folder.path());
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", folder.path().display()));
    command
}

/// Runs the calling test in a process with its own environment, and says so. False in that process.
fn ran_apart(prepare: impl FnOnce(&mut Command, &TempDir)) -> bool {
    if std::env::var_os(CHILD).is_some() {
        return false;
    }
    let folder = TempDir::new().unwrap();
    let mut command = this_test(&folder);
    prepare(&mut command, &folder);
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("ok. 1 passed"), "{printed}{}", String::from_utf8_lossy(&output.stderr));
    true
}
