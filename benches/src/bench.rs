//! The real engine in a data folder of its own, talking to the strict provider.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::Value;
use strict_provider::{Config, Protocol, Reply, StrictProvider};
use tempfile::TempDir;
use throughline_context::recall::Wishes;
use throughline_engine::api::{Request, SessionId};
use throughline_engine::{Engine, EngineOptions};

use crate::Outcome;

pub struct Bench {
    pub engine: Engine,
    pub provider: StrictProvider,
    pub folder: TempDir,
}

impl Bench {
    /// The model has no tools, and its summaries fill their budget with unrelated text.
    pub fn start(window: u32, max_output_tokens: u32) -> Outcome<Self> {
        let provider =
            StrictProvider::start(Config { count_endpoints: false, ..Config::with_window(window) });
        provider.script(Reply::filling(0.98).for_summary().always());
        let folder = tempfile::tempdir()?;
        let settings = format!(
            "model = 'bench/strict'\n[appearance]\nimprove_titles = false\n[providers.bench]\nkind = 'openai-chat'\nbase_url = '{}'\n\
             [providers.bench.models.strict]\ncontext_window = {window}\nmax_output_tokens = {max_output_tokens}\ntools = false\n",
            provider.base_url(Protocol::OpenaiChat)
        );
        std::fs::write(folder.path().join("settings.toml"), settings)?;
        let options = EngineOptions {
            data_dir: folder.path().into(),
            program: Some(std::env::current_exe()?),
            discover: Some(String::new()),
            in_app: true,
        };
        Ok(Self { engine: Engine::open(options)?, provider, folder })
    }

    pub fn file(&self, content: &Value) -> Outcome<PathBuf> {
        let path = self.folder.path().join("export.json");
        std::fs::write(&path, content.to_string())?;
        Ok(path)
    }

    pub async fn import(&self, path: PathBuf) -> Outcome<SessionId> {
        let report = self.engine.handle(Request::Import { path }).await?;
        Ok(serde_json::from_value(report["sessions"][0]["id"].clone())?)
    }

    pub async fn new_chat(&self) -> Outcome<SessionId> {
        let id = self.engine.handle(Request::NewSession { project: None, temporary: false }).await?;
        Ok(serde_json::from_value(id)?)
    }

    pub async fn set(&self, key: &[&str], value: impl Into<Value>) -> Outcome {
        let (key, value) = (key.iter().map(|name| (*name).to_owned()).collect(), value.into());
        Ok(self.engine.handle(Request::ChangeSetting { key, value }).await.map(drop)?)
    }

    pub async fn preview(&self, session: &SessionId, text: &str) -> Outcome<Value> {
        let (session, text, wishes) = (session.clone(), text.to_owned(), Wishes::default());
        Ok(self.engine.handle(Request::Preview { session, text, attachments: Vec::new(), wishes }).await?)
    }

    pub async fn send(&self, session: &SessionId, text: String) -> Outcome {
        let send = Request::Send {
            session: session.clone(),
            text,
            attachments: Vec::new(),
            replacing: None,
            read_all: false,
            wait: true,
        };
        Ok(self.engine.handle(send).await.map(drop)?)
    }
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn report_ratio(work: &str, measured: f64, baseline_name: &str, baseline: f64, most: f64) {
    let ratio = measured / baseline;
    let verdict = if ratio <= most { "met" } else { "MISSED" };
    println!(
        "{work}: {measured:.1} ms; {baseline_name}: {baseline:.1} ms; ratio {ratio:.2}, at most {most}: {verdict}"
    );
}

pub fn report_share(what: &str, share: f64, least: f64) {
    println!("{what}: {share:.3}, at least {least}: {}", if share >= least { "met" } else { "MISSED" });
}
