//! The built-in model, as the rest of the app sees it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use futures::StreamExt;
use futures::stream::{self, BoxStream};
use throughline_context::{LocalCause, ModelFlaw, Prompt, ProviderError, ReplyEvent};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_util::sync::CancellationToken;

use crate::child::Child;
use crate::computer::{Memory, has_fit_processor, threads};
use crate::protocol::{Order, Outcome, ReplyOrder, Report, Trace};
use crate::seat::{Load, Seat};
use crate::shelf::Shelf;
use crate::{DownloadProgress, LocalModels, short_list};

/// Long enough to read a reply and think; after it, the whole context must be read again.
const IDLE: Duration = Duration::from_secs(10 * 60);
const HUB: &str = "https://huggingface.co";

#[derive(Clone)]
pub struct LocalEngine {
    program: Option<PathBuf>,
    shelf: Shelf,
    hub: String,
    idle: Duration,
    replier: Seat,
    /// A child of its own, so that the meter never waits for a reply.
    counter: Seat,
    closing: CancellationToken,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LocalFacts {
    pub label: String,
    pub window: u32,
    pub tools: bool,
    pub reasons: bool,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LocalError {
    #[error("The download was cancelled.")]
    Cancelled,
    #[error(transparent)]
    Failed(#[from] LocalCause),
}

/// What a seated child says about one order.
enum Heard {
    Event(ReplyEvent),
    Ended(Result<Outcome, LocalCause>),
}

impl LocalEngine {
    /// `program` must call `serve_if_child` first thing. Nothing is started yet.
    pub fn new(program: Option<PathBuf>, models_dir: PathBuf) -> Self {
        let mirror = std::env::var("HF_ENDPOINT").ok().filter(|mirror| !mirror.is_empty());
        Self {
            program,
            shelf: Shelf::new(models_dir),
            hub: mirror.unwrap_or_else(|| HUB.into()),
            idle: IDLE,
            replier: Seat::default(),
            counter: Seat::default(),
            closing: CancellationToken::new(),
        }
    }

    pub fn with_hub(self, hub: String) -> Self {
        Self { hub, ..self }
    }

    pub fn unloading_after(self, idle: Duration) -> Self {
        Self { idle, ..self }
    }

    pub fn list(&self) -> LocalModels {
        let models = short_list::models(&self.shelf, Memory::now(), threads());
        LocalModels { models, unavailable: self.program().err() }
    }

    /// `None` unless the model is installed.
    pub fn known(&self, id: &str) -> Option<LocalFacts> {
        let installed = self.shelf.slot(id).installed()?;
        let label = short_list::label(id);
        Some(LocalFacts { label, window: installed.window, tools: false, reasons: installed.reasons })
    }

    /// Replies take turns. Dropping the stream stops its reply.
    pub fn stream(
        &self,
        id: &str,
        window: u32,
        prompt: Prompt,
    ) -> BoxStream<'static, Result<ReplyEvent, ProviderError>> {
        let order = Order::Reply(ReplyOrder { model: id.into(), window, prompt, traced: false });
        let events = self.ask(&self.replier, id, window, order).filter_map(async |heard| match heard {
            Heard::Event(event) => Some(Ok(event)),
            Heard::Ended(outcome) => outcome.err().map(|cause| Err(cause.into())),
        });
        events.boxed()
    }

    /// The reply that always takes the likeliest token, as token ids.
    pub async fn trace(&self, id: &str, window: u32, prompt: Prompt) -> Result<Trace, LocalCause> {
        let order = Order::Reply(ReplyOrder { model: id.into(), window, prompt, traced: true });
        match outcome(self.ask(&self.replier, id, window, order)).await? {
            Outcome::Traced(trace) => Ok(trace),
            Outcome::Done | Outcome::Counted(_) => Err(LocalCause::ShutDown),
        }
    }

    /// Exactly the tokens that `stream` would read. Only the vocabulary is loaded.
    pub async fn count(&self, id: &str, prompt: &Prompt) -> Option<u32> {
        let order = Order::Count { model: id.into(), prompt: prompt.clone() };
        match outcome(self.ask(&self.counter, id, 0, order)).await.ok()? {
            Outcome::Counted(tokens) => Some(tokens),
            Outcome::Done | Outcome::Traced(_) => None,
        }
    }

    /// Goes on from where an earlier attempt ended. A model that is here already costs no request.
    pub async fn download(
        &self,
        id: &str,
        progress: impl Fn(DownloadProgress) + Send + Sync,
        cancel: CancellationToken,
    ) -> Result<(), LocalError> {
        if self.shelf.slot(id).is_whole() {
            return Ok(());
        }
        self.install(Order::Download { model: id.into(), hub: self.hub.clone() }, progress, cancel).await
    }

    /// Checks a GGUF file and gives its id. The file is used where it lies.
    pub async fn add_file(&self, path: &Path) -> Result<String, LocalError> {
        let unusable = |cause| LocalCause::Unusable { name: path.display().to_string(), cause };
        let path = path.canonicalize().map_err(|error| unusable(error.into()))?;
        path.to_str().ok_or_else(|| unusable(ModelFlaw::PathNotUnicode))?;
        let model = self.shelf.id_for_file(&path);
        self.install(Order::AddFile { model: model.clone(), path }, drop, CancellationToken::new()).await?;
        Ok(model)
    }

    /// Removes a model or its unfinished download. A file that the person picked is only forgotten.
    pub async fn delete(&self, id: &str) -> Result<(), LocalError> {
        self.replier.release(id).await;
        self.counter.release(id).await;
        let slot = self.shelf.slot(id);
        let cleared = tokio::task::spawn_blocking(move || slot.clear()).await;
        cleared.unwrap_or_else(|panic| Err(panic.into())).map_err(|error| {
            LocalError::Failed(match error.kind() {
                io::ErrorKind::WouldBlock => LocalCause::DownloadInProgress,
                _ => LocalCause::NotDeleted { model: short_list::label(id), detail: error.to_string() },
            })
        })
    }

    /// Ends every child, and starts no more.
    pub async fn shut_down(&self) {
        self.closing.cancel();
        self.replier.take().await.vacate().await;
        self.counter.take().await.vacate().await;
    }

    fn program(&self) -> Result<&Path, LocalCause> {
        if !has_fit_processor() {
            return Err(LocalCause::UnfitProcessor);
        }
        self.program.as_deref().ok_or(LocalCause::NotIncluded)
    }

    fn start(&self) -> Result<Child, LocalCause> {
        Child::start(self.program()?, self.shelf.folder())
    }

    /// Each install has a child to itself, so cancelling is ending it.
    async fn install(
        &self,
        order: Order,
        progress: impl Fn(DownloadProgress) + Send + Sync,
        cancel: CancellationToken,
    ) -> Result<(), LocalError> {
        let mut child = self.start()?;
        let hear = |report| {
            if let Report::Download(step) = report {
                progress(step);
            }
        };
        let outcome = child.obey(&order, hear, self.closing_or(cancel.cancelled())).await;
        child.end().await;
        match outcome.ok_or(LocalError::Cancelled)? {
            Ok(_) => Ok(()),
            Err(LocalCause::Crashed { detail }) => Err(LocalCause::SetupCrashed { detail }.into()),
            Err(cause) => Err(cause.into()),
        }
    }

    /// The exchange runs in a task of its own, so that a caller who leaves cannot strand it half way.
    fn ask(&self, seat: &Seat, id: &str, window: u32, order: Order) -> BoxStream<'static, Heard> {
        let (engine, seat, model) = (self.clone(), seat.clone(), id.to_owned());
        let started = async move {
            let (caller, mut heard) = unbounded_channel();
            tokio::spawn(async move {
                let outcome = engine.exchange(&seat, model, window, &order, &caller).await;
                caller.send(Heard::Ended(outcome)).ok();
            });
            stream::poll_fn(move |context| heard.poll_recv(context))
        };
        stream::once(started).flatten().boxed()
    }

    async fn exchange(
        &self,
        seat: &Seat,
        model: String,
        window: u32,
        order: &Order,
        caller: &UnboundedSender<Heard>,
    ) -> Result<Outcome, LocalCause> {
        let mut sitting = tokio::select! {
            biased;
            () = self.closing_or(caller.closed()) => return Err(LocalCause::ShutDown),
            sitting = seat.take() => sitting,
        };
        let installed = self
            .shelf
            .slot(&model)
            .installed()
            .ok_or_else(|| LocalCause::NotInstalled { model: short_list::label(&model) })?;
        let child = sitting.child_for(Load { model, installed, window }, || self.start()).await?;
        let hear = |report| {
            if let Report::Reply(event) = report {
                caller.send(Heard::Event(event)).ok();
            }
        };
        let outcome = child.obey(order, hear, self.closing_or(caller.closed())).await;
        if outcome.is_none() {
            self.closing.run_until_cancelled(child.stop()).await;
        }
        match &outcome {
            // After a failure, what the child holds is not to be trusted.
            Some(Err(cause)) if !matches!(cause, LocalCause::NoRoomForReply { .. }) => sitting.vacate().await,
            _ => sitting.leave(self.idle),
        }
        outcome.unwrap_or(Err(LocalCause::ShutDown))
    }

    async fn closing_or(&self, other: impl Future<Output = ()>) {
        self.closing.run_until_cancelled(other).await;
    }
}

async fn outcome(mut heard: BoxStream<'static, Heard>) -> Result<Outcome, LocalCause> {
    while let Some(next) = heard.next().await {
        if let Heard::Ended(outcome) = next {
            return outcome;
        }
    }
    Err(LocalCause::ShutDown)
}
