//! Starts children for one shelf of models, and sees their orders through.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use futures::StreamExt;
use futures::stream::{self, BoxStream};
use throughline_context::{LocalCause, ReplyEvent};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_util::sync::CancellationToken;

use crate::child::{Child, Priority};
use crate::computer::has_fit_processor;
use crate::protocol::{Order, Outcome, Report};
use crate::seat::{Load, Seat};
use crate::shelf::Shelf;
use crate::{DownloadProgress, short_list};

const HUB: &str = "https://huggingface.co";

#[derive(Clone)]
pub(crate) struct Runner {
    pub program: Option<PathBuf>,
    pub shelf: Shelf,
    pub hub: String,
    /// How long a seated child outlasts its last order.
    pub idle: Duration,
    pub closing: CancellationToken,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LocalError {
    #[error("The download was cancelled.")]
    Cancelled,
    #[error(transparent)]
    Failed(#[from] LocalCause),
}

/// What a seated child says about one order.
pub(crate) enum Heard {
    Event(ReplyEvent),
    Ended(Result<Outcome, LocalCause>),
}

impl Runner {
    pub fn new(program: Option<PathBuf>, folder: PathBuf, idle: Duration) -> Self {
        let mirror = std::env::var("HF_ENDPOINT").ok().filter(|mirror| !mirror.is_empty());
        let hub = mirror.unwrap_or_else(|| HUB.into());
        Self { program, shelf: Shelf::new(folder), hub, idle, closing: CancellationToken::new() }
    }

    pub async fn clear(&self, id: &str) -> Result<(), LocalError> {
        let slot = self.shelf.slot(id);
        let cleared = tokio::task::spawn_blocking(move || slot.clear()).await;
        cleared.unwrap_or_else(|panic| Err(panic.into())).map_err(|error| {
            LocalError::Failed(match error.kind() {
                io::ErrorKind::WouldBlock => LocalCause::DownloadInProgress,
                _ => LocalCause::NotDeleted { model: short_list::label(id), detail: error.to_string() },
            })
        })
    }

    pub fn program(&self) -> Result<&Path, LocalCause> {
        if !has_fit_processor() {
            return Err(LocalCause::UnfitProcessor);
        }
        self.program.as_deref().ok_or(LocalCause::NotIncluded)
    }

    fn start(&self, priority: Priority) -> Result<Child, LocalCause> {
        Child::start(self.program()?, self.shelf.folder(), priority)
    }

    /// Each install has a child to itself, so cancelling is ending it.
    pub async fn install(
        &self,
        order: Order,
        progress: impl Fn(DownloadProgress) + Send + Sync,
        cancel: CancellationToken,
    ) -> Result<(), LocalError> {
        let mut child = self.start(Priority::Usual)?;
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
    pub fn ask(&self, seat: &Seat, id: &str, window: u32, order: Order) -> BoxStream<'static, Heard> {
        let (runner, seat, model) = (self.clone(), seat.clone(), id.to_owned());
        let started = async move {
            let (caller, mut heard) = unbounded_channel();
            tokio::spawn(async move {
                let outcome = runner.exchange(&seat, model, window, &order, &caller).await;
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
        let child =
            sitting.child_for(Load { model, installed, window }, || self.start(seat.priority)).await?;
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

pub(crate) async fn outcome(mut heard: BoxStream<'static, Heard>) -> Result<Outcome, LocalCause> {
    while let Some(next) = heard.next().await {
        if let Heard::Ended(outcome) = next {
            return outcome;
        }
    }
    Err(LocalCause::ShutDown)
}
