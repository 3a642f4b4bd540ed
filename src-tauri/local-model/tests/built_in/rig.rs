//! An engine on an empty folder, with a hub of its own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, RefreshKind, System, UpdateKind};
use tempfile::TempDir;
use throughline_context::{Prompt, ProviderError, ReplyEvent, StopReason, ToolCall, Usage};
use throughline_local_pipe::shelf::Shelf;
use throughline_local_pipe::{Embedder, LocalEngine, LocalError, LocalModel};
use tokio_util::sync::CancellationToken;

use crate::hub::Hub;
use crate::parrot::{self, Files};

pub const MODEL: &str = "test/parrot";
pub const CHILD: &str = env!("CARGO_BIN_EXE_built-in-test-child");

pub struct Rig {
    pub engine: LocalEngine,
    pub embedder: Embedder,
    pub hub: Hub,
    pub folder: TempDir,
}

#[derive(Debug, Default)]
pub struct Reply {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    pub reading: Vec<(u32, u32)>,
    pub usage: Usage,
    pub ending: Option<StopReason>,
}

impl Rig {
    pub async fn offering(files: Files) -> Self {
        let (folder, hub) = (tempfile::tempdir().unwrap(), Hub::serving(files).await);
        let engine =
            LocalEngine::new(Some(CHILD.into()), folder.path().join("models")).with_hub(hub.url.clone());
        let embedder =
            Embedder::new(Some(CHILD.into()), &folder.path().join("models")).with_hub(hub.url.clone());
        Self { engine, embedder, hub, folder }
    }

    pub async fn with(files: Files) -> Self {
        let rig = Self::offering(files).await;
        rig.download().await.unwrap();
        rig
    }

    pub async fn download(&self) -> Result<(), LocalError> {
        self.engine.download(MODEL, drop, CancellationToken::new()).await
    }

    pub async fn install_embedder(&self) -> Result<(), LocalError> {
        self.embedder.install(drop, CancellationToken::new()).await
    }

    pub fn models_dir(&self) -> PathBuf {
        self.folder.path().join("models")
    }

    pub fn weights(&self) -> PathBuf {
        Shelf::new(self.models_dir()).slot(MODEL).weights()
    }

    pub fn listed(&self, id: &str) -> Option<LocalModel> {
        self.engine.list().models.into_iter().find(|model| model.id == id)
    }

    pub fn stream(&self, prompt: Prompt) -> BoxStream<'static, Result<ReplyEvent, ProviderError>> {
        self.engine.stream(MODEL, parrot::WINDOW, prompt)
    }

    /// A reply that has begun, and would go on for minutes.
    pub async fn rambling(&self) -> BoxStream<'static, Result<ReplyEvent, ProviderError>> {
        let mut stream = self.stream(ask("Go on", 60_000));
        assert!(matches!(stream.next().await, Some(Ok(ReplyEvent::Text(_)))));
        stream
    }

    /// This rig's children, known by its folder among their arguments.
    pub fn children(&self) -> Vec<Pid> {
        let (system, folder) = (processes(), self.models_dir());
        let ours = system.processes().values().filter(|process| {
            // Wine tells no arguments, but there each test has a process of its own.
            let is_untold =
                cfg!(windows) && process.cmd().is_empty() && process.name() == "built-in-test-child.exe";
            process.parent() == sysinfo::get_current_pid().ok()
                && process.status() != ProcessStatus::Zombie
                && (is_untold
                    || process.cmd().iter().any(|argument| Path::new(argument).starts_with(&folder)))
        });
        ours.map(|process| process.pid()).collect()
    }

    pub fn kill_child(&self) {
        let [child] = self.children()[..] else { panic!("there should be one child") };
        assert!(processes().process(child).unwrap().kill());
    }
}

fn processes() -> System {
    let commands = ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always);
    System::new_with_specifics(RefreshKind::nothing().with_processes(commands)).unwrap()
}

/// The scripted model that says this, as a GGUF file.
pub async fn gguf_saying(text: &str) -> Vec<u8> {
    std::fs::read(Rig::with(parrot::saying(text)).await.weights()).unwrap()
}

pub fn ask(text: &str, max_output_tokens: u32) -> Prompt {
    Prompt::single(String::new(), text.into(), max_output_tokens)
}

pub async fn whole(
    stream: BoxStream<'static, Result<ReplyEvent, ProviderError>>,
) -> Result<Reply, ProviderError> {
    let mut reply = Reply::default();
    for event in stream.try_collect::<Vec<_>>().await? {
        assert_eq!(reply.ending, None, "{event:?} came after the end");
        match event {
            ReplyEvent::Text(text) => reply.text += &text,
            ReplyEvent::Reasoning(text) => reply.reasoning += &text,
            ReplyEvent::ToolCall(call) => reply.calls.push(call),
            ReplyEvent::Reading { done, total } => reply.reading.push((done, total)),
            ReplyEvent::Usage(usage) => reply.usage = usage,
            ReplyEvent::Finished(ending) => reply.ending = Some(ending),
            other => panic!("{other:?}"),
        }
    }
    assert!(reply.ending.is_some());
    Ok(reply)
}

pub fn cosine(one: &[i8], other: &[i8]) -> f64 {
    let dot = |one: &[i8], other: &[i8]| -> f64 {
        one.iter().zip(other).map(|(a, b)| f64::from(*a) * f64::from(*b)).sum()
    };
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt()
}

pub async fn until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "still waiting until {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

#[track_caller]
pub fn assert_fails_saying<T: std::fmt::Debug>(outcome: Result<T, impl ToString>, words: &str) {
    let message = outcome.map_err(|error| error.to_string()).unwrap_err();
    assert!(message.contains(words), "{message}");
}
