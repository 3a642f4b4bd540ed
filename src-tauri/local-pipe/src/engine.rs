//! The built-in model, as the rest of the app sees it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use futures::StreamExt;
use futures::stream::BoxStream;
use throughline_context::{ErrorClass, LocalCause, ModelFlaw, Prompt, ProviderError, ReplyEvent};
use tokio_util::sync::CancellationToken;

use crate::computer::{Memory, threads};
use crate::protocol::{Order, Outcome, ReplyOrder, Trace};
use crate::runner::{Heard, LocalError, Runner, outcome};
use crate::seat::Seat;
use crate::templates::Templates;
use crate::{DownloadProgress, LocalModels, short_list};

/// Long enough to read a reply and think; after it, the whole context must be read again.
const IDLE: Duration = Duration::from_secs(10 * 60);

#[derive(Clone)]
pub struct LocalEngine {
    runner: Runner,
    replier: Seat,
    /// A child of its own, so that the meter never waits for a reply.
    counter: Seat,
    templates: Templates,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LocalFacts {
    pub label: String,
    pub file_bytes: u64,
    pub window: u32,
    pub tools: bool,
    pub reasons: bool,
}

impl LocalEngine {
    /// `program` must call `serve_if_child` first thing. Nothing is started yet.
    pub fn new(program: Option<PathBuf>, models_dir: PathBuf) -> Self {
        Self {
            runner: Runner::new(program, models_dir, IDLE),
            replier: Seat::default(),
            counter: Seat::default(),
            templates: Templates::default(),
        }
    }

    pub fn with_hub(self, hub: String) -> Self {
        Self { runner: Runner { hub, ..self.runner }, ..self }
    }

    pub fn unloading_after(self, idle: Duration) -> Self {
        Self { runner: Runner { idle, ..self.runner }, ..self }
    }

    pub fn list(&self) -> LocalModels {
        let models = short_list::models(&self.runner.shelf, Memory::now(), threads());
        LocalModels { models, unavailable: self.runner.program().err() }
    }

    /// `None` unless the model is installed.
    pub fn known(&self, id: &str) -> Option<LocalFacts> {
        let slot = self.runner.shelf.slot(id);
        let installed = slot.installed()?;
        // A file that cannot be read gives no reply either, and that failure names the cause.
        let tools =
            self.templates.has_tools(&installed.picked.unwrap_or_else(|| slot.weights())).unwrap_or(false);
        let label = short_list::label(id);
        Some(LocalFacts {
            label,
            file_bytes: installed.file_bytes,
            window: installed.window,
            tools,
            reasons: installed.reasons,
        })
    }

    /// Replies take turns. Dropping the stream stops its reply.
    pub fn stream(
        &self,
        id: &str,
        window: u32,
        prompt: Prompt,
    ) -> BoxStream<'static, Result<ReplyEvent, ProviderError>> {
        let offers_tools = !prompt.tools.is_empty();
        let order = Order::Reply(ReplyOrder { model: id.into(), window, prompt, traced: false });
        let events = self.runner.ask(&self.replier, id, window, order).filter_map(move |heard| {
            std::future::ready(match heard {
                Heard::Event(event) => Some(Ok(event)),
                // As when a server refuses tools, the request is then made without them.
                Heard::Ended(Err(cause @ LocalCause::TemplateRefused { .. })) if offers_tools => {
                    Some(Err(ProviderError { class: ErrorClass::ToolsUnsupported, ..cause.into() }))
                }
                Heard::Ended(outcome) => outcome.err().map(|cause| Err(cause.into())),
            })
        });
        events.boxed()
    }

    /// The reply that always takes the likeliest token, as token ids.
    pub async fn trace(&self, id: &str, window: u32, prompt: Prompt) -> Result<Trace, LocalCause> {
        let order = Order::Reply(ReplyOrder { model: id.into(), window, prompt, traced: true });
        match outcome(self.runner.ask(&self.replier, id, window, order)).await? {
            Outcome::Traced(trace) => Ok(trace),
            _ => Err(LocalCause::ShutDown),
        }
    }

    /// Exactly the tokens that `stream` would read. Only the vocabulary is loaded.
    pub async fn count(&self, id: &str, prompt: &Prompt) -> Option<u32> {
        let order = Order::Count { model: id.into(), prompt: prompt.clone() };
        match outcome(self.runner.ask(&self.counter, id, 0, order)).await.ok()? {
            Outcome::Counted(tokens) => Some(tokens),
            _ => None,
        }
    }

    /// Goes on from where an earlier attempt ended. A model that is here already costs no request.
    pub async fn download(
        &self,
        id: &str,
        progress: impl Fn(DownloadProgress) + Send + Sync,
        cancel: CancellationToken,
    ) -> Result<(), LocalError> {
        if self.runner.shelf.slot(id).is_whole() {
            return Ok(());
        }
        self.runner
            .install(Order::Download { model: id.into(), hub: self.runner.hub.clone() }, progress, cancel)
            .await
    }

    /// Checks a GGUF file and gives its id. The file is used where it lies.
    pub async fn add_file(&self, path: &Path) -> Result<String, LocalError> {
        let unusable = |cause| LocalCause::Unusable { name: path.display().to_string(), cause };
        let path = path.canonicalize().map_err(|error| unusable(error.into()))?;
        path.to_str().ok_or_else(|| unusable(ModelFlaw::PathNotUnicode))?;
        let model = self.runner.shelf.id_for_file(&path);
        self.runner
            .install(Order::AddFile { model: model.clone(), path }, drop, CancellationToken::new())
            .await?;
        Ok(model)
    }

    /// Removes a model or its unfinished download. A file that the person picked is only forgotten.
    pub async fn delete(&self, id: &str) -> Result<(), LocalError> {
        self.replier.release(id).await;
        self.counter.release(id).await;
        self.runner.clear(id).await
    }

    /// Ends every child, and starts no more.
    pub async fn shut_down(&self) {
        self.runner.closing.cancel();
        self.replier.take().await.vacate().await;
        self.counter.take().await.vacate().await;
    }
}
